package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.assertWithinThreePercent;
import static dev.slackline.simulator.Fixtures.dealt;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.seconds;
import static dev.slackline.simulator.Fixtures.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The simulator against results of queueing theory. */
class TheoryTest {
    private static Problem.Builder station(int threads, double rate, Consumer<Node.Builder> node) {
        return Problem.builder()
                .application(
                        "a",
                        app -> app.operator(
                                "op", op -> op.parallelism(threads).work(0.001).rate(rate)))
                .node("n", node);
    }

    private static Problem.Builder pair(double rate, double work, double size) {
        return Problem.builder()
                .application(
                        "a",
                        app -> app.operator("in", op -> op.rate(rate)).operator("out", op -> op.work(work)).stream(
                                "in", "out", stream -> stream.size(size)));
    }

    @Test
    void mm1HasAnExponentialSojourn() {
        ApplicationFigures figures = first(simulate(station(1, 700, node -> {}).build(), 1500, "n"));
        double mean = 1 / (1000.0 - 700);
        assertWithinThreePercent(mean, figures.meanLatency());
        assertWithinThreePercent(mean * Math.log(2), figures.p50());
        assertWithinThreePercent(mean * Math.log(100), figures.p99());
        assertWithinThreePercent(700, figures.throughput());
    }

    /** The first two rows are M/D/1. */
    @ParameterizedTest
    @CsvSource({"0, 0.5", "0.5, 0.5", "0.75, 0.75", "2, 2"})
    void mg1FollowsPollaczekKhinchine(double variability, double waitsAtHalfLoad) {
        Problem problem = station(1, 500, node -> {}).variability(variability).build();
        assertWithinThreePercent(
                0.001 * (1 + waitsAtHalfLoad),
                first(simulate(problem, 1000, "n")).meanLatency());
    }

    @Test
    void aTandemLineAddsItsSojournsAndDelays() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator("x", op -> op.work(0.001).rate(400))
                                .operator("y", op -> op.work(0.0015))
                                .operator("z", op -> op.work(0.0005))
                                .stream("x", "y")
                                .stream("y", "z"))
                .cluster(cluster -> cluster.latency(0.001)
                        .crossRackLatency(0.003)
                        .nodes("near", 2, node -> node.rack("r1"))
                        .node("far", node -> node.rack("r2")))
                .build();
        double sojourns = 0.001 / 0.6 + 0.0015 / 0.4 + 0.0005 / 0.8;
        assertWithinThreePercent(
                sojourns + 0.004,
                first(simulate(problem, 500, "near-0", "near-1", "far")).meanLatency());
    }

    @Test
    void threadsOnOneCoreShareIt() {
        Problem problem = station(5, 600, node -> {}).build();
        assertWithinThreePercent(0.001 / 0.4, first(simulate(problem, 600, "n")).meanLatency());
    }

    @Test
    void manyThreadsOnTwoCoresAreMm2() {
        Problem problem = station(1000, 1200, node -> node.cores(2)).build();
        assertWithinThreePercent(
                0.001 / (1 - 0.6 * 0.6), first(simulate(problem, 300, "n")).meanLatency());
    }

    @ParameterizedTest
    @CsvSource({"1, 50", "4, 280", "16, 1300"})
    void slotsAreMmc(int slots, double rate) {
        double wait = 0.01;
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app.operator("op", op -> op.rate(rate).wait(wait).concurrency(slots)))
                .node("n", node -> {})
                .build();
        double offered = rate * wait;
        double erlangB = 1;
        for (int k = 1; k <= slots; k++) {
            erlangB = offered * erlangB / (k + offered * erlangB);
        }
        double erlangC = erlangB / (1 - offered / slots * (1 - erlangB));
        Simulation simulation = simulate(problem, (long) (500_000 / rate), "n");

        assertWithinThreePercent(
                wait * (1 + erlangC / (slots - offered)), first(simulation).meanLatency());
        assertEquals(0, simulation.phases().get(0).utilization());
        Fixtures.assertBalanced(simulation.tuples());
    }

    @Test
    void remoteWorkTakesTheCoresOfBothEnds() {
        Problem problem = pair(500, 0, 1000)
                .cluster(cluster -> cluster.remoteWorkPerTuple(0.0004)
                        .remoteWorkPerByte(2e-7)
                        .nodes("n", 2, node -> {}))
                .build();

        assertWithinThreePercent(
                0.3, simulate(problem, 100, "n-0", "n-1").phases().get(0).utilization());
        assertEquals(0, simulate(problem, 10, "n-0").phases().get(0).utilization());
    }

    @Test
    void remoteWorkSharesACoreWithTheReceiver() {
        Problem problem = pair(500, 0.0008, 0)
                .cluster(cluster -> cluster.remoteWorkPerTuple(0.0012).nodes("n", 2, node -> {}))
                .build()
                .withOperator("a", "in", op -> op.rate(2000));

        assertWithinThreePercent(
                500, first(simulate(problem, 300, "n-0", "n-1")).throughput());
    }

    @Test
    void aRackLinkIsOneWireForAllPairs() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator("in", op -> op.parallelism(2).rate(500))
                                .operator("out", op -> op.parallelism(2))
                                .stream("in", "out", stream -> stream.size(1000)))
                .cluster(cluster -> cluster.nodes("east", 2, node -> node.rack("east"))
                        .nodes("west", 2, node -> node.rack("west"))
                        .rackLink("west", "east", link -> link.latency(0.002).bandwidth(1e6)))
                .build();

        assertWithinThreePercent(
                0.0035,
                first(simulate(problem, 300, "east-0", "east-1", "west-0", "west-1"))
                        .meanLatency());
    }

    @Test
    void theHottestKeySaturatesItsReceiver() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app
                                .operator("in", op -> op.rate(3000))
                                .operator("out", op -> op.parallelism(4).work(0.001))
                                .stream("in", "out", stream -> stream.hotShare(0.5)))
                .node("n", node -> node.cores(8))
                .build();

        assertWithinThreePercent(1000 / 0.625, first(simulate(problem, 60, "n")).throughput());
    }

    @Test
    void backgroundLoadTakesItsShareOfTheCore() {
        Problem problem = station(1, 250, node -> node.backgroundLoad(0.5)).build();
        assertWithinThreePercent(0.004, first(simulate(problem, 1000, "n")).meanLatency());
    }

    @Test
    void aWireIsMd1() {
        Problem problem =
                pair(500, 0, 1000).nodes("n", 2, node -> node.bandwidth(1e6)).build();
        assertWithinThreePercent(
                0.0015, first(simulate(problem, 300, "n-0", "n-1")).meanLatency());
    }

    @Test
    void aFiniteQueueRefusesAsMm1kDoes() {
        Problem problem = station(1, 1000, node -> {}).build();
        Scenario scenario = seconds(300).queueCapacity(4).build();
        TupleCounts tuples =
                Simulator.run(problem, dealt(problem, "n"), scenario).tuples();
        assertWithinThreePercent(1.0 / 5, (double) tuples.refused() / (double) tuples.offered());
    }

    @Test
    void aThreadSaturatesAtOneCore() {
        Problem problem =
                pair(3000, 0.001, 0).nodes("n", 2, node -> node.cores(4)).build();
        Simulation simulation = simulate(problem, 30, "n-0", "n-1");
        assertWithinThreePercent(1000, first(simulation).throughput());
        assertEquals(0, simulation.tuples().lost());
    }

    @Test
    void aNodeSaturatesAtItsCores() {
        Problem problem = station(8, 5000, node -> node.cores(2.5)).build();
        assertWithinThreePercent(2500, first(simulate(problem, 30, "n")).throughput());
    }

    @ParameterizedTest
    @CsvSource({"1e6, 1e9, 1e9", "1e9, 1e6, 1e9", "1e9, 1e9, 1e6"})
    void theNarrowestWireSaturates(double sender, double receiver, double link) {
        Problem problem = pair(3000, 0, 1000)
                .cluster(cluster -> cluster.node("s", node -> node.bandwidth(sender))
                        .node("r", node -> node.bandwidth(receiver))
                        .link("r", "s", fields -> fields.bandwidth(link)))
                .build();
        assertWithinThreePercent(1000, first(simulate(problem, 20, "s", "r")).throughput());
    }

    @Test
    void aLongLinkThrottlesNothing() {
        Problem problem = pair(5000, 0.0001, 10)
                .cluster(cluster -> cluster.latency(0.5).nodes("n", 2, node -> {}))
                .build();
        assertEquals(0, simulate(problem, 10, "n-0", "n-1").tuples().refused());
    }

    @Test
    void powerRisesWithUtilizationInTheNodesState() {
        Problem problem = station(
                        1, 250, node -> node.idlePower(100).maxPower(200).lowerState(0.5, 20, 120))
                .node("spare", node -> node.idlePower(1000))
                .node("kept", node -> node.idlePower(7).alwaysOn(true))
                .build();
        Placement slow = dealt(problem, "n").toBuilder().state("n", 1).build();
        Simulation simulation = Simulator.run(problem, slow, seconds(200).build());
        assertWithinThreePercent(200 * (20 + 100 * 0.5 + 7), simulation.energy());
        assertEquals(2, simulation.phases().get(0).nodesOn(), 1e-9);
        assertWithinThreePercent(0.25, simulation.phases().get(0).utilization());
    }
}
