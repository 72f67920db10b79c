package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.model.Cluster;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each shortcut to a price against its twin: making the change and reading the result. */
class FastPricesTest implements Generated {
    @Property(tries = 150, seed = "1")
    void aRowOfPricesIsThePriceOfEachMove(@ForAll("small") Problem given, @ForAll long seed, @ForAll boolean plain) {
        Problem problem = plain ? separable(given) : given;
        Evaluator evaluator = scattered(problem, seed);
        double[] row = new double[evaluator.nodeCount()];
        Expect.about(problem, () -> {
            for (int vertex = 0; vertex < evaluator.vertexCount(); vertex++) {
                evaluator.latencyAfterMoves(vertex, row);
                for (int node = 0; node < row.length; node++) {
                    Expect.close(
                            "the price in a row", byMoving(evaluator, vertex, node), row[node], evaluator.latency());
                }
            }
        });
    }

    @Property(tries = 200, seed = "2")
    void repeatedPricesOfAVertexStayExactAcrossChanges(@ForAll("small") Problem given, @ForAll long seed) {
        Problem problem = racksOnly(separable(given));
        Evaluator asked = scattered(problem, seed);
        Evaluator twin = scattered(problem, seed);
        Random random = new Random(seed);
        Expect.about(problem, () -> {
            for (int round = 0; round < 3 && asked.vertexCount() > 0; round++) {
                for (int pair = 0; pair < 2 * asked.vertexCount() * asked.nodeCount(); pair++) {
                    int vertex = pair % asked.vertexCount();
                    int node = pair / asked.vertexCount() % asked.nodeCount();
                    Expect.close(
                            "a repeated price",
                            byMoving(twin, vertex, node),
                            asked.latencyAfterMove(vertex, node),
                            asked.latency());
                }
                int moved = random.nextInt(asked.vertexCount());
                asked.move(moved, random.nextInt(asked.nodeCount()));
                twin.move(moved, asked.nodeOf(moved));
            }
        });
    }

    @Property(tries = 200, seed = "3")
    void theLatencyOfAnotherPlacementIsWhatResettingGives(
            @ForAll("any") Problem given, @ForAll long seed, @ForAll boolean plain, @ForAll boolean uniform) {
        Problem timed = plain ? separable(given) : given;
        Problem problem = uniform ? racksOnly(timed) : timed;
        Evaluator evaluator = scattered(problem, seed);
        Random random = new Random(seed);
        Expect.about(problem, () -> {
            for (int round = 0; round < 3; round++) {
                int node = random.nextInt(evaluator.nodeCount());
                evaluator.setState(
                        node,
                        random.nextInt(1 + evaluator.node(node).lowerStates().size()));
                int[] other = random.ints(evaluator.vertexCount(), 0, evaluator.nodeCount())
                        .toArray();
                double before = evaluator.latency();
                double priced = evaluator.latencyOf(other);
                Expect.same("the latency that was to stay", before, evaluator.latency());
                evaluator.reset(other);
                Expect.close("the latency of another placement", evaluator.latency(), priced);
            }
        });
    }

    @Property(tries = 150, seed = "4")
    void pricesFollowAChangeOfStateAndAResetOfStates(@ForAll("small") Problem given, @ForAll long seed) {
        Problem problem = racksOnly(separable(given));
        Graph graph = Terms.compile(problem);
        int[] nodeOf = Generated.randomNodes(graph, seed);
        Solution atFullSpeed = Solution.of(graph, nodeOf, graph.vertices);
        Evaluation asked = new Evaluation(graph).reset(atFullSpeed);
        Expect.about(problem, () -> {
            for (int node = 0; node < graph.nodes.count; node++) {
                asked.setState(node, graph.nodes.stateCount(node) - 1);
                Evaluation fresh = new Evaluation(graph).reset(asked.solution());
                for (int vertex : graph.vertices) {
                    Expect.close("a price", fresh.latencyAfterMove(vertex, 0), asked.latencyAfterMove(vertex, 0));
                }
            }
            Expect.close("the slowed latency", asked.timeline.latency(), asked.latencyOf(nodeOf));
            Expect.close(
                    "the latency at full speed",
                    atFullSpeed.score.latency,
                    asked.reset(atFullSpeed).latencyOf(nodeOf));
        });
    }

    @Property(tries = 100, seed = "5")
    void undoingToAMarkRestoresThePlacementOfThatMoment(@ForAll("small") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Evaluation evaluation = new Evaluation(graph).reset(RoundRobin.place(graph));
        Random random = new Random(seed);
        List<Solution> before = new ArrayList<>();
        for (int vertex : graph.vertices) {
            before.add(evaluation.solution());
            evaluation.move(vertex, random.nextInt(graph.nodes.count));
        }
        Expect.about(problem, () -> {
            for (int mark = before.size() - 1; mark >= 0; mark -= 2) {
                evaluation.undoTo(mark);
                Expect.same("the steps left", mark, evaluation.steps());
                Expect.same("the nodes", true, Arrays.equals(before.get(mark).nodeOf, evaluation.loads.nodeOf));
                Expect.close("the mean latency", before.get(mark).score.meanLatency, evaluation.meanLatency());
            }
        });
    }

    /** A search ranks infeasible placements by these amounts, which no result shows. */
    @Property(tries = 200, seed = "6")
    void aPriceHasTheExcessOfEachRuleThatTheMoveLeaves(@ForAll("small") Problem given, @ForAll long seed) {
        Problem problem = racksOnly(separable(given));
        Evaluation evaluation = scattered(Terms.compile(problem), seed);
        Score priced = new Score();
        Expect.about(problem, () -> {
            for (int vertex : evaluation.graph.vertices) {
                int node = vertex % evaluation.graph.nodes.count;
                priced.copyFrom(evaluation.priceMove(vertex, node, new Score()));
                double scale = 1 + evaluation.score(new Score()).totalExcess();
                evaluation.move(vertex, node);
                Score made = new Evaluation(evaluation.graph)
                        .reset(evaluation.solution())
                        .score(new Score());
                for (Rule rule : evaluation.graph.dimensions.rules) {
                    Expect.close("the excess of " + rule, made.excess[rule.rank], priced.excess[rule.rank], scale);
                }
            }
        });
    }

    @Property(tries = 100, seed = "7")
    void whicheverReadingComesFirstAfterAMoveIsUpToDate(@ForAll("small") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Evaluation evaluation = scattered(graph, seed);
        Expect.about(problem, () -> {
            for (int vertex : graph.vertices) {
                int application = graph.applicationOf[vertex];
                List<Function<Timeline, Object>> readings = List.of(
                        timeline -> timeline.latency(application),
                        timeline -> timeline.time(vertex),
                        timeline -> criticalPath(timeline, application));
                for (Function<Timeline, Object> reading : readings) {
                    evaluation.move(vertex, (evaluation.nodeOf(vertex) + 1) % graph.nodes.count);
                    Object first = reading.apply(evaluation.timeline);
                    evaluation.timeline.slack(vertex);
                    Expect.same("the first reading", reading.apply(evaluation.timeline), first);
                }
            }
        });
    }

    @Example
    void inExclusiveTimingAnEstimateSeesTheGainOfACriticalVertexAlone() {
        Problem problem = Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(
                        "app", app -> app.operator("long", op -> op.work(8)).operator("short", op -> op.work(2)))
                .nodes("slow", 2, node -> node.speed(1))
                .node("fast", node -> node.speed(2))
                .build();
        Evaluator evaluator = scattered(problem, 1);
        evaluator.reset(new int[] {0, 1});
        Expect.close("the estimate for the long task", 4, evaluator.estimateLatencyAfterMove(0, 2));
        Expect.close("the estimate for the short task", 8, evaluator.estimateLatencyAfterMove(1, 2));
    }

    private static Problem separable(Problem problem) {
        return problem.toBuilder().timing(Timing.PIPELINED).contention(false).build();
    }

    /** The same nodes with one bandwidth and no links. */
    private static Problem racksOnly(Problem problem) {
        Cluster cluster = problem.cluster();
        Cluster plain = Cluster.builder()
                .latency(cluster.latency())
                .crossRackLatency(cluster.crossRackLatency())
                .nodes(cluster.nodes().stream()
                        .map(node -> node.toBuilder().bandwidth(1000).build())
                        .toList())
                .build();
        return problem.toBuilder().cluster(plain).build();
    }

    private static Evaluator scattered(Problem problem, long seed) {
        return Slackline.evaluator(
                problem, Walk.scattered(new Expansion(problem), seed).placement());
    }

    private static Evaluation scattered(Graph graph, long seed) {
        return new Evaluation(graph)
                .reset(Generated.randomNodes(graph, seed), new int[graph.nodes.count], graph.vertices);
    }

    private static IntArrayList criticalPath(Timeline timeline, int application) {
        IntArrayList path = new IntArrayList();
        timeline.criticalPath(application, path);
        return path;
    }

    private static double byMoving(Evaluator evaluator, int vertex, int node) {
        evaluator.move(vertex, node);
        double latency = evaluator.latency();
        evaluator.undo();
        return latency;
    }
}
