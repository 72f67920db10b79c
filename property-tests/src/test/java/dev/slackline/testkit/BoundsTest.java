package dev.slackline.testkit;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.CostBound;
import dev.slackline.internal.bound.LeastTransfer;
import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.tally.CrossRackBytes;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Cluster;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class BoundsTest implements Generated {
    @Property(tries = 200, seed = "1")
    void noBoundIsAboveTheOptimum(@ForAll("tiny") Problem problem) {
        BruteForce all = new BruteForce(problem);
        Expect.about(problem, () -> {
            Bounds bounds = new Bounds(Terms.compile(problem, Generated.allFigures()));
            for (Figure figure : bounds.best.graph.dimensions.figures) {
                all.optimum(Objective.parse(figure.label))
                        .ifPresent(optimum -> expectBelow(bounds, figure, optimum.get(0)));
            }
        });
    }

    /** Heuristics stand in for brute force, to reach bundles and longer paths. */
    @Property(tries = 200, seed = "2")
    void noBoundIsAboveAFeasiblePlacement(@ForAll("any") Problem problem, @ForAll("objectives") Objective objective) {
        Result result = AlgorithmsTest.place(
                problem, Options.iterations(0).withObjective(objective).withThreads(1));
        Expect.about(problem, () -> {
            Bounds bounds = new Bounds(Terms.compile(problem, Generated.allFigures()));
            Outcome truth = ResultAudit.check(problem, result);
            if (result.feasible()) {
                bounds.best.graph.dimensions.figures.stream()
                        .forEach(figure -> expectBelow(bounds, figure, truth.figure(figure.label)));
            }
        });
    }

    /** With its streams as edges, and as bundles. */
    @Property(tries = 400, seed = "5")
    void noPlacementOfACrowdedJobHasLessTrafficThanItsBound(@ForAll long seed) {
        Problem problem = CrowdedJob.draw(seed);
        Graph graph = Terms.compile(problem, Objective.parse("traffic,crossRackTraffic"));
        Evaluation evaluation = new Evaluation(graph);
        Score score = new Score();
        int[] nodeOf = new int[CrowdedJob.INSTANCES];
        int[] stateOf = new int[CrowdedJob.NODES];
        double traffic = Double.POSITIVE_INFINITY;
        double crossRack = Double.POSITIVE_INFINITY;
        for (int code = (int) Math.pow(CrowdedJob.NODES, nodeOf.length) - 1; code >= 0; code--) {
            for (int vertex = 0, rest = code; vertex < nodeOf.length; vertex++, rest /= CrowdedJob.NODES) {
                nodeOf[vertex] = rest % CrowdedJob.NODES;
            }
            if (evaluation.reset(nodeOf, stateOf, graph.vertices).score(score).feasible()) {
                traffic = Math.min(traffic, score.traffic());
                crossRack = Math.min(crossRack, CrossRackBytes.of(graph, nodeOf));
            }
        }
        Assume.that(traffic < Double.POSITIVE_INFINITY);
        Map<Figure, Double> optima = Map.of(Figure.TRAFFIC, traffic, Figure.CROSS_RACK_TRAFFIC, crossRack);
        for (Graph form : List.of(graph, graph.withBundlesOnly())) {
            Bounds bounds = new Bounds(form);
            Expect.about(problem, () -> optima.forEach((figure, optimum) -> expectBelow(bounds, figure, optimum)));
        }
    }

    /** On fleets the bound is within a tenth of the best placements, so a small error in it would show. */
    @Property(tries = 24, seed = "6")
    void noGeneratedProblemIsPlacedWithLessTrafficThanItsBound(@ForAll("families") String family, @ForAll long seed) {
        Problem problem = Generator.of(family).vertices(400).seed(seed).generate();
        Result result = Slackline.place(problem, Options.iterations(2).withObjective(Objective.parse("traffic")));
        Assume.that(result.feasible());
        expectBelow(new Bounds(Terms.compile(problem)), Figure.TRAFFIC, result.traffic());
    }

    @Provide
    Arbitrary<String> families() {
        return Arbitraries.of("tenants", "wide", "fleet", "fleet-acked", "fleet-large", "tiled");
    }

    /** The exact search prunes by these bounds, on its way from nothing placed to everything. */
    @Property(tries = 300, seed = "3")
    void theBoundsOfAPartialPlacementHoldForItsCompletionAndMeetItAtTheEnd(
            @ForAll("tiny") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Random random = new Random(seed);
        int[] nodeOf = Heft.place(graph, Deadline.never()).nodeOf;
        int[] stateOf = new int[graph.nodes.count];
        BestCase best = new BestCase(graph);
        CostBound watts = new CostBound(best, graph.dimensions.power);
        Arrays.setAll(stateOf, watts::restingState);
        Arrays.stream(nodeOf).forEach(node -> stateOf[node] = random.nextInt(graph.nodes.stateCount(node)));
        Evaluation whole = new Evaluation(graph).reset(nodeOf, stateOf, graph.vertices);
        Score score = whole.score(new Score());
        Assume.that(score.feasible());
        double lastFinish = IntStream.range(0, graph.applicationCount)
                .mapToDouble(whole.timeline::latency)
                .max()
                .orElse(0);
        double reached = graph.exclusive ? score.energy : score.power();
        Loads partial = new Loads(graph);
        Expect.about(problem, () -> {
            for (int vertex : graph.vertices) {
                partial.setState(nodeOf[vertex], stateOf[nodeOf[vertex]]);
                partial.place(vertex, nodeOf[vertex]);
                int nodes = new NodeBound(best).of(partial, score.latency);
                double power = watts.of(partial, nodes, lastFinish);
                Expect.that(nodes <= score.nodesUsed(), () -> "the bound of " + nodes + " nodes is too high");
                Expect.that(power <= reached * (1 + Expect.ROUND_OFF), () -> power + " is above " + reached);
                if (vertex == graph.vertexCount - 1) {
                    Expect.close("the bound on a whole placement", reached, power);
                }
            }
        });
    }

    /** Past 64 zones the pairs are no longer looked at one by one. */
    @Property(tries = 100, seed = "4")
    void theLeastDistanceIsThatOfTheNearestNodes(@ForAll("small") Problem given, @ForAll boolean manyZones) {
        Cluster.Builder cluster = given.cluster().toBuilder();
        for (int k = 0; manyZones && k < 70; k++) {
            double bandwidth = 1 + k / 2;
            String rack = "extra" + k % 2;
            cluster.node("extra" + k, node -> node.rack(rack).bandwidth(bandwidth));
        }
        Problem problem = given.toBuilder().cluster(cluster.build()).build();
        Graph graph = Terms.compile(problem);
        Assume.that(graph.nodes.count > 1);
        DoubleSummaryStatistics delays = overPairs(graph, graph.network::latency);
        DoubleSummaryStatistics perByte = overPairs(graph, graph.network::secondsPerByte);
        LeastTransfer distances = new BestCase(graph).distances;
        double nearest = delays.getMin() + 1000 * perByte.getMin();
        Expect.about(problem, () -> {
            Expect.same(
                    "whether all are equally far apart",
                    delays.getMin() == delays.getMax() && perByte.getMin() == perByte.getMax(),
                    distances.areUniform());
            Expect.that(distances.least(1000) <= nearest, () -> distances.least(1000) + " is above " + nearest);
            if (!manyZones) {
                Expect.close("the least transfer", nearest, distances.least(1000));
            }
        });
    }

    private static DoubleSummaryStatistics overPairs(Graph graph, ToDoubleBiFunction<Integer, Integer> figure) {
        int count = graph.nodes.count;
        return IntStream.range(0, count * count)
                .filter(pair -> pair / count != pair % count)
                .mapToDouble(pair -> figure.applyAsDouble(pair / count, pair % count))
                .summaryStatistics();
    }

    private static void expectBelow(Bounds bounds, Figure figure, double reached) {
        double bound =
                Math.max(bounds.of(figure), figure == Figure.LATENCY ? bounds.thoroughLatency(Deadline.never()) : 0);
        Expect.that(
                bound <= reached * (1 + Expect.ROUND_OFF),
                () -> "the bound on " + figure + " is " + bound + ", above " + reached);
        Expect.that(bounds.infeasibility().isEmpty(), () -> "it is feasible, yet: " + bounds.infeasibility());
    }
}
