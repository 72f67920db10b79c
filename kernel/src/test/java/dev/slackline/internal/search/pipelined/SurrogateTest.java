package dev.slackline.internal.search.pipelined;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.exact.TinyProblems;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.state.SpeedClasses;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** The annealer's paths and prices against the evaluator, and against its objective summed from scratch. */
class SurrogateTest {
    @Provide
    Arbitrary<Problem> pipelined() {
        return Arbitraries.oneOf(
                        Arbitraries.longs().map(TinyProblems::any),
                        Arbitraries.longs().map(TinyProblems::bundled))
                .map(problem -> problem.toBuilder().timing(Timing.PIPELINED).build());
    }

    @Property(tries = 500, seed = "1")
    void criticalityHasTheTrueLatencyAndSharesOutAllPaths(@ForAll("pipelined") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem);
        Rng rng = new Rng(seed, 0);
        Evaluation evaluation = scattered(graph, rng);
        Criticality criticality = measured(evaluation.loads, rng);
        for (int application = 0; application < graph.applicationCount; application++) {
            double latency = evaluation.timeline.latency(application);
            assertEquals(latency, criticality.latency[application], 1e-9 * latency);
            int first = graph.firstVertexOf[application];
            int end = graph.firstVertexOf[application + 1];
            double atSources = IntStream.range(first, end)
                    .filter(vertex -> evaluation.firstPosition(vertex) == 0)
                    .mapToDouble(vertex -> criticality.ofVertex[vertex])
                    .sum();
            assertEquals(first == end ? 0 : 1, atSources, 1e-9);
        }
    }

    @Property(tries = 1000, seed = "2")
    void movesAndExchangesChangeTheObjectiveByTheirPrice(@ForAll("pipelined") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem.toBuilder().contention(false).build());
        Assume.that(graph.vertexCount > 0 && graph.bundles.length == 0);
        Rng rng = new Rng(seed, 0);
        Evaluation evaluation = scattered(graph, rng);
        Loads loads = evaluation.loads;
        SurrogateWeights weights =
                new SurrogateWeights(graph, new Goal(Objective.parse("latency,traffic,nodesUsed"), graph));
        weights.calibrate(evaluation.score(new Score()));
        weights.follow(measured(loads, rng), 1);
        SurrogateMoveEvaluator surrogate = new SurrogateMoveEvaluator(loads, weights);
        surrogate.adjust(1e-60, 1, 0); // At a tiny cost scale, the limits cost nothing.
        GroupSums a = new GroupSums(
                loads, Adjacency.of(graph, Adjacency.Side.values()), weights, new SpeedClasses(loads), rng);
        GroupSums b = new GroupSums(
                loads, Adjacency.of(graph, Adjacency.Side.values()), weights, new SpeedClasses(loads), rng);
        for (int step = 0; step < 20; step++) {
            for (GroupSums moving : new GroupSums[] {a, b}) {
                moving.group.grow(rng.below(graph.vertexCount), 0.01 * rng.fraction(), 1 + rng.below(4));
                moving.refresh();
            }
            int home = a.group.home;
            int target = b.group.home;
            if (home != target) {
                double before = objective(loads, weights);
                boolean exchange = rng.below(2) == 0;
                double price =
                        exchange ? surrogate.exchange(a, b) : surrogate.departure(a) + surrogate.arrival(a, target);
                surrogate.move(a, target);
                surrogate.move(b, exchange ? home : target);
                assertEquals(objective(loads, weights) - before, price, 1e-9 * (before + Math.abs(price)));
            }
        }
    }

    @Test
    void feedbackCountsInTheCostScale() {
        Graph graph = Terms.compile(Problem.builder()
                .nodes("n", 2, node -> {})
                .application(
                        "app",
                        app -> app.operator("a", op -> op.rate(1)).operator("b", op -> {}).stream(
                                "a", "b", stream -> stream.size(5).feedback(true)))
                .build());
        Evaluation evaluation = new Evaluation(graph).reset(new int[] {0, 1}, new int[2], graph.vertices);
        SurrogateWeights weights = new SurrogateWeights(graph, new Goal(Objective.parse("traffic"), graph));
        weights.calibrate(evaluation.score(new Score()));
        // All traffic is worth 1, and two vertices share it.
        assertEquals(0.5, weights.costScale(measured(evaluation.loads, new Rng(1, 0)), evaluation.loads), 1e-12);
    }

    private static double objective(Loads loads, SurrogateWeights weights) {
        Graph graph = loads.graph;
        Edges edges = graph.edges;
        double sum = weights.perByte * loads.traffic.total()
                + weights.ofSum[Figure.NODES_USED.index] * loads.sums.nodesUsed();
        for (int vertex : graph.vertices) {
            sum += weights.ofVertex[vertex] * loads.timeOn(vertex, loads.nodeOf[vertex]);
        }
        for (int edge = 0; edge < edges.count; edge++) {
            sum += weights.ofEdge[edge]
                    * graph.network.transfer(
                            edges.size[edge], loads.nodeOf[edges.source[edge]], loads.nodeOf[edges.target[edge]]);
        }
        return sum;
    }

    private static Evaluation scattered(Graph graph, Rng rng) {
        int[] nodeOf = new int[graph.vertexCount];
        Arrays.setAll(nodeOf, vertex -> rng.below(graph.nodes.count));
        return new Evaluation(graph).reset(nodeOf, new int[graph.nodes.count], graph.vertices);
    }

    private static Criticality measured(Loads loads, Rng rng) {
        Criticality criticality = new Criticality(loads, rng);
        criticality.measure(0);
        criticality.measure(0.5);
        return criticality;
    }
}
