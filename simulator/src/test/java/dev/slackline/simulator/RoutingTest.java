package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.assertWithinThreePercent;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.model.Grouping;
import dev.slackline.model.Problem;
import dev.slackline.model.Stream;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing takes time here but the network, at 1 s a hop, so the mean latency is the share of tuples that cross it. */
class RoutingTest {
    /** Node n-0 has sender 0 and receiver 0; n-1 has sender 1 and receivers 1 and 2. */
    private static Simulation twoToThree(double selectivity, Consumer<Stream.Builder> stream) {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator(
                                        "in", op -> op.parallelism(2).rate(100).selectivity(selectivity))
                                .operator("out", op -> op.parallelism(3))
                                .stream("in", "out", stream))
                .cluster(cluster -> cluster.latency(1).nodes("n", 2, node -> {}))
                .build();
        return simulate(problem, 500, "n-0", "n-1", "n-0", "n-1", "n-1");
    }

    @ParameterizedTest
    @CsvSource({"SHUFFLE, 0.5, 1", "FIELDS, 0.5, 1", "GLOBAL, 0.5, 1", "ALL, 0.5, 3", "FORWARD, 0.16667, 1"})
    void groupingsReachTheirReceivers(Grouping grouping, double crossing, double copies) {
        Simulation simulation = twoToThree(1, stream -> stream.grouping(grouping));
        assertWithinThreePercent(crossing, first(simulation).meanLatency());
        assertWithinThreePercent(50_000 * copies, (double) simulation.tuples().delivered());
        assertWithinThreePercent(100, first(simulation).throughput());
    }

    @ParameterizedTest
    @CsvSource({"0.3, 1", "2.5, 1", "4, 0.1"})
    void selectivityAndShareScaleTheOutputButNotTheThroughput(double selectivity, double share) {
        Simulation simulation = twoToThree(selectivity, stream -> stream.share(share));
        assertWithinThreePercent(
                50_000 * selectivity * share, (double) simulation.tuples().delivered());
        assertWithinThreePercent(100, first(simulation).throughput());
    }

    @Test
    void weightsSkewTheReceivers() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app.operator("in", op -> op.rate(100)).operator("out", op -> op.parallelism(3)).stream(
                                "in", "out", stream -> stream.weights(1, 0, 3)))
                .cluster(cluster ->
                        cluster.latency(1).nodes("n", 3, node -> {}).link("n-0", "n-1", link -> link.latency(99)))
                .build();
        assertWithinThreePercent(
                0.75, first(simulate(problem, 500, "n-0", "n-0", "n-1", "n-2")).meanLatency());
    }

    /** The second reader has 3/4 of the rate, and the first receiver owns 2 of 3 parts. Each in turn is a hop from the rest. */
    @Test
    void partitionsSkewTheSourcesAndTheKeyedReceivers() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator(
                                        "in", op -> op.parallelism(2).rate(100).partitions(List.of(1.0, 3.0)))
                                .operator("out", op -> op.parallelism(2).partitions(3))
                                .stream("in", "out", stream -> stream.grouping(Grouping.FIELDS)))
                .cluster(cluster -> cluster.latency(1).nodes("n", 2, node -> {}))
                .build();
        assertWithinThreePercent(
                0.75, first(simulate(problem, 500, "n-0", "n-1", "n-0", "n-0")).meanLatency());
        assertWithinThreePercent(
                2 / 3.0,
                first(simulate(problem, 500, "n-0", "n-0", "n-1", "n-0")).meanLatency());
    }

    @Test
    void feedbackTakesBandwidthAndYieldsNoTuples() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app ->
                                app.operator("in", op -> op.rate(2000)).operator("out", op -> {}).stream("in", "out")
                                        .stream(
                                                "out",
                                                "in",
                                                stream -> stream.feedback(true).size(1000)))
                .nodes("n", 2, node -> node.bandwidth(1e6))
                .build();
        Simulation simulation = simulate(problem, 60, "n-0", "n-1");
        assertWithinThreePercent(1000, first(simulation).throughput());
        assertEquals(
                (double) (simulation.tuples().emitted() + simulation.tuples().delivered()),
                (double) simulation.tuples().processed(),
                1);
    }

    @Test
    void aNodesOwnCostWinsOverItsGroupsAndThatOverTheWork() {
        Problem problem = Problem.builder()
                .variability(0)
                .application(
                        "a",
                        app -> app.operator(
                                "op",
                                op -> op.rate(1).work(9e-6).cost("g", 2e-6).cost("g-1", 1e-6)))
                .nodes("g", 2, node -> {})
                .node("other", node -> node.speed(3))
                .build();
        assertEquals(1e-6, first(simulate(problem, 50, "g-1")).p50(), 1e-12);
        assertEquals(2e-6, first(simulate(problem, 50, "g-0")).p50(), 1e-12);
        assertEquals(3e-6, first(simulate(problem, 50, "other")).p50(), 1e-12);
    }
}
