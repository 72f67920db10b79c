package dev.slackline.testkit;

import dev.slackline.Evaluator;
import dev.slackline.Slackline;
import dev.slackline.model.Cluster;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Each shortcut to a latency against its twin: making the change and reading the result. */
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
        Problem problem =
                separable(given).toBuilder().cluster(racksOnly(given.cluster())).build();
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
        Problem problem =
                uniform ? timed.toBuilder().cluster(racksOnly(given.cluster())).build() : timed;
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

    private static Problem separable(Problem problem) {
        return problem.toBuilder().timing(Timing.PIPELINED).contention(false).build();
    }

    /** The same nodes with one bandwidth and no links. */
    private static Cluster racksOnly(Cluster cluster) {
        return Cluster.builder()
                .latency(cluster.latency())
                .crossRackLatency(cluster.crossRackLatency())
                .nodes(cluster.nodes().stream()
                        .map(node -> node.toBuilder().bandwidth(1000).build())
                        .toList())
                .build();
    }

    private static Evaluator scattered(Problem problem, long seed) {
        return Slackline.evaluator(
                problem, Walk.scattered(new Expansion(problem), seed).placement());
    }

    private static double byMoving(Evaluator evaluator, int vertex, int node) {
        evaluator.move(vertex, node);
        double latency = evaluator.latency();
        evaluator.undo();
        return latency;
    }
}
