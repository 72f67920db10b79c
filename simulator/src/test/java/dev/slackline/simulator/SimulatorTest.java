package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.assertBalanced;
import static dev.slackline.simulator.Fixtures.assertWithinThreePercent;
import static dev.slackline.simulator.Fixtures.dealt;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.seconds;
import static dev.slackline.simulator.Fixtures.simulate;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.simulator.engine.Engine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class SimulatorTest {
    private static final Problem LINE = Problem.builder()
            .application(
                    "a",
                    app -> app
                            .operator("in", op -> op.rate(1000).work(1e-4))
                            .operator("out", op -> op.work(2e-4).state(2e6))
                            .stream("in", "out"))
            .nodes("n", 3, node -> node.bandwidth(1e6).idlePower(100))
            .build();
    private static final Placement APART = dealt(LINE, "n-0", "n-1");

    private static Simulation traced(Trace.Builder trace) {
        return Simulator.run(LINE, APART, seconds(60).trace(trace.build()).build());
    }

    private static void assertRefused(String cause, Executable call) {
        String message = assertThrows(InvalidInputException.class, call).getMessage();
        assertTrue(message.contains(cause), message);
    }

    @Test
    void aSeedRepeatsItsRunAndItsArrivalsUnderAnyPlacement() {
        Simulation run = simulate(LINE, 5, "n-0", "n-1");
        assertEquals(
                first(run).meanLatency(), first(simulate(LINE, 5, "n-0", "n-1")).meanLatency());
        assertEquals(run.tuples().offered(), simulate(LINE, 5, "n-2").tuples().offered());
        Simulation other = Simulator.run(LINE, APART, seconds(5).seed(2).build());
        assertNotEquals(first(run).meanLatency(), first(other).meanLatency());
    }

    @Test
    void aTraceCutsTheRunIntoPhasesAtItsRates() {
        List<Period> phases = traced(Trace.builder()
                        .rate(20, "A", "IN", 0)
                        .rate(0, "", "in", 2000)
                        .rate(99, "a", "in", 1))
                .phases();
        assertEquals(List.of(20.0, 60.0), phases.stream().map(Period::end).toList());
        assertWithinThreePercent(2000, phases.get(0).throughput());
        assertEquals(0, phases.get(1).offered());
    }

    @Test
    void aLostNodeDropsItsTuplesAndDrawsNothingUntilItIsBack() {
        Simulation run = traced(Trace.builder().down(20, "n-1").up(40, "n"));
        Period outage = run.phases().get(1);
        assertEquals(0, outage.throughput());
        assertTrue(outage.meanLatency().isEmpty());
        assertEquals(100, outage.power(), 1e-9);
        assertWithinThreePercent(20_000, (double) run.tuples().lost());
        assertWithinThreePercent(1000, run.phases().get(2).throughput());
        assertBalanced(run.tuples());
    }

    @Test
    void aMovePausesForTheRestartAndTheStatesTransferAndLosesNothing() {
        Engine engine = new Engine(LINE, APART, 1, 10_000, 0.5);
        engine.runUntil(1);
        assertEquals(1, engine.redeploy(LINE, dealt(LINE, "n-0", "n-2")));
        long before = engine.tupleTotals().delivered();
        engine.runUntil(1 + 0.5 + 2);
        assertEquals(before, engine.tupleTotals().delivered());
        engine.runUntil(3.51);
        assertTrue(engine.tupleTotals().delivered() > before);
        engine.runUntil(6);
        assertEquals(
                (double) engine.tupleTotals().offered(),
                (double) engine.tupleTotals().delivered(),
                10);
    }

    @Test
    void theWarmUpIsLeftOutOfTheApplicationsFigures() {
        Trace overloadedAtFirst = Trace.builder()
                .rate(0, "a", "in", 9000)
                .rate(5, "a", "in", 1000)
                .build();
        Scenario scenario = seconds(60)
                .trace(overloadedAtFirst)
                .warmUp(Duration.ofSeconds(10))
                .build();
        ApplicationFigures figures = first(Simulator.run(LINE, APART, scenario));
        assertWithinThreePercent(1e-4 / 0.9 + 2e-4 / 0.8, figures.meanLatency());
        assertTrue(figures.p99() < 0.002);
    }

    @Test
    void whatAnOverloadedRunHoldsDoesNotGrowWithItsDuration() {
        Problem overloaded = LINE.withOperator("a", "out", op -> op.work(0.1));
        for (long duration : new long[] {10, 300}) {
            Simulation run = simulate(overloaded, duration, "n-0", "n-1");
            assertEquals(240, run.timeline().size());
            assertTrue(
                    run.tuples().pending() <= 2 * 1024 + 10, () -> run.tuples().pending() + " pending");
        }
    }

    @Test
    void aProblemWithoutTuplesHasNoLatency() {
        ApplicationFigures figures = first(simulate(LINE.withOperator("a", "in", op -> op.rate(0)), 60, "n-0"));
        assertEquals(
                List.of(Double.NaN, Double.NaN, 0.0),
                List.of(figures.meanLatency(), figures.p99(), figures.throughput()));
    }

    @Test
    void whatDoesNotFitIsRefusedByName() {
        assertRefused(
                "trace, event 1: there is no operator \"inn\"",
                () -> traced(Trace.builder().rate(1, "a", "inn", 1)));
        assertRefused("there is no node \"n-3\"", () -> traced(Trace.builder().down(1, "n-3")));
        assertRefused("no node \"x\"", () -> simulate(LINE, 1, "x"));
        assertRefused(
                "no state 1",
                () -> Simulator.run(
                        LINE,
                        APART.toBuilder().state("n-0", 1).build(),
                        seconds(1).build()));
        assertRefused("controller", () -> Scenario.builder().controller("restream"));
        assertRefused("warm-up", () -> seconds(1).warmUp(Duration.ofSeconds(1)).build());
    }

    @Test
    void aRunThatWouldNeverEndIsRefused() {
        assertRefused("shorter duration", () -> traced(Trace.builder().rate(1, "a", "in", 1e30)));
    }

    @Test
    void aListenerSeesEachSliceOfTheTimeline() {
        List<Double> ends = new ArrayList<>();
        Simulation run = Simulator.run(
                LINE, APART, seconds(1).listener(slice -> ends.add(slice.end())).build());
        assertEquals(run.timeline().stream().map(Period::end).toList(), ends);
    }

    @Test
    void anInterruptEndsTheRun() {
        Thread.currentThread().interrupt();
        try {
            assertThrows(CancellationException.class, () -> simulate(LINE, 60, "n-0"));
        } finally {
            assertTrue(Thread.interrupted());
        }
    }
}
