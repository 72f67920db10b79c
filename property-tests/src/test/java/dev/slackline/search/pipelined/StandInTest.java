package dev.slackline.search.pipelined;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Kinds;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Score;
import dev.slackline.graph.Edges;
import dev.slackline.graph.Graph;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.search.Dice;
import dev.slackline.testkit.Problems;
import java.util.Arrays;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The annealer's paths and prices against the evaluator, and against its objective summed from scratch. */
class StandInTest {
    @Provide
    Arbitrary<Problem> pipelined() {
        return Arbitraries.oneOf(Problems.small(), Problems.wide())
                .map(problem -> problem.toBuilder().timing(Timing.PIPELINED).build());
    }

    @Property(tries = 150, seed = "1")
    void criticalityHasTheTrueLatencyAndSharesOutAllPaths(@ForAll("pipelined") Problem problem, @ForAll long seed) {
        Graph graph = new Graph(problem);
        Dice dice = new Dice(seed, 0);
        Evaluation evaluation = scattered(graph, dice);
        Criticality criticality = measured(evaluation.loads, dice);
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

    @Property(tries = 200, seed = "2")
    void movesAndExchangesChangeTheObjectiveByTheirPrice(@ForAll("pipelined") Problem problem, @ForAll long seed) {
        Graph graph = new Graph(problem.toBuilder().contention(false).build());
        Assume.that(graph.vertexCount > 0 && graph.bundles.length == 0);
        Dice dice = new Dice(seed, 0);
        Evaluation evaluation = scattered(graph, dice);
        Loads loads = evaluation.loads;
        Weights weights = new Weights(graph, new Goal(Objective.parse("latency,traffic,nodesUsed"), graph));
        weights.calibrate(evaluation.score(new Score()));
        weights.follow(measured(loads, dice), 1);
        Market market = new Market(loads, weights);
        market.adjust(1e-60, 1, 0); // With next to nothing at stake, the limits cost nothing.
        Parcel a = new Parcel(loads, new Neighbours(graph), weights, new Kinds(loads), dice);
        Parcel b = new Parcel(loads, new Neighbours(graph), weights, new Kinds(loads), dice);
        for (int step = 0; step < 20; step++) {
            for (Parcel parcel : new Parcel[] {a, b}) {
                parcel.group.grow(dice.below(graph.vertexCount), 0.01 * dice.fraction(), 1 + dice.below(4));
                parcel.appraise();
            }
            int home = a.group.home;
            int target = b.group.home;
            if (home != target) {
                double before = objective(loads, weights);
                boolean exchange = dice.below(2) == 0;
                double price = exchange ? market.exchange(a, b) : market.departure(a) + market.arrival(a, target);
                market.move(a, target);
                market.move(b, exchange ? home : target);
                assertEquals(objective(loads, weights) - before, price, 1e-9 * (before + Math.abs(price)));
            }
        }
    }

    private static double objective(Loads loads, Weights weights) {
        Graph graph = loads.graph;
        Edges edges = graph.edges;
        double sum = weights.perByte * loads.traffic.total() + weights.perNode * loads.nodesUsed();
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

    private static Evaluation scattered(Graph graph, Dice dice) {
        int[] nodeOf = new int[graph.vertexCount];
        Arrays.setAll(nodeOf, vertex -> dice.below(graph.nodes.count));
        return new Evaluation(graph).reset(nodeOf, new int[graph.nodes.count], graph.vertices);
    }

    private static Criticality measured(Loads loads, Dice dice) {
        Criticality criticality = new Criticality(loads, dice);
        criticality.measure(0);
        criticality.measure(0.5);
        return criticality;
    }
}
