package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.seconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Grouping;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Problem;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** How long a run is, and which runs are refused. */
class WorkloadTest {
    private static Problem fanOut(double selectivity, double receiverWork) {
        return Problem.builder()
                .application(
                        "app",
                        app -> app
                                .operator("a", op -> op.rate(100).work(1e-4).selectivity(selectivity))
                                .operator("b", op -> op.parallelism(2).work(receiverWork))
                                .stream("a", "b", stream -> stream.grouping(Grouping.ALL)))
                .node("n", node -> node.cores(4))
                .build();
    }

    private static void assertRefused(String words, Problem problem, Scenario scenario) {
        String message = assertThrows(InvalidInputException.class, () -> Simulator.run(problem, scenario))
                .getMessage();
        assertTrue(message.contains(words), message);
    }

    @Test
    void theEstimateIsWhatARunProcesses() {
        Problem problem = fanOut(3, 1e-5);
        Scenario scenario = seconds(100)
                .trace(Trace.builder().rate(50, "app", "a", 300).build())
                .build();
        assertEquals(140_000, Simulator.expectedTuples(problem, scenario), 1e-6);
        Fixtures.assertWithinThreePercent(
                140_000, (double) Simulator.run(problem, scenario).tuples().processed());
    }

    @Test
    void tuplesThatMultiplyAreRefusedUnlessBackPressureHoldsThem() {
        assertRefused(
                "some 1e+13 tuples, most of them at operator \"b\"",
                fanOut(1e9, 1e-15),
                seconds(60).build());
        assertEquals(
                6000 + 120_000,
                Simulator.expectedTuples(fanOut(1e9, 1e-3), seconds(60).build()),
                1e-6);
    }

    @Test
    void aControllerDoesNotWatchAnIdleSystemForYears() {
        Trace epoch = Trace.builder().down(1.8e9, "n").build();
        Problem idle = fanOut(1, 1).withOperator("app", "a", op -> op.rate(0));
        assertRefused(
                "would look",
                idle,
                Scenario.builder().trace(epoch).controller("slackline").build());
    }

    @Test
    void theDefaultDurationFollowsTheTrace() {
        Scenario early =
                Scenario.builder().trace(Trace.builder().down(59, "n").build()).build();
        assertEquals(Duration.ofSeconds(60), early.duration());
        Scenario late =
                early.toBuilder().trace(Trace.builder().down(60, "n").build()).build();
        assertEquals(Duration.ofMinutes(2), late.duration());
        assertEquals(0, late.eventsAfterTheEnd());
        assertEquals(
                1, late.toBuilder().duration(Duration.ofSeconds(60)).build().eventsAfterTheEnd());
    }

    @Test
    void anOperatorIsNotRunInNoTimeWhereItHasNoCost() {
        Problem problem = Problem.builder()
                .application("app", app -> app.operator("a", op -> op.rate(10).cost("gpu", 0.002)))
                .node("gpu", node -> {})
                .node("pi", node -> {})
                .build();
        Trace loss = Trace.builder().down(1, "gpu").build();
        Simulation moved = Simulator.run(
                problem, seconds(20).trace(loss).controller("round-robin").build());
        assertEquals(1, moved.moves());
        assertEquals(0, moved.phases().get(1).throughput());
        assertEquals(0, Fixtures.simulate(problem, 5, "pi").tuples().processed());
    }
}
