package dev.slackline.simulator;

import static dev.slackline.simulator.Fixtures.assertBalanced;
import static dev.slackline.simulator.Fixtures.dealt;
import static dev.slackline.simulator.Fixtures.first;
import static dev.slackline.simulator.Fixtures.seconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Slackline;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ControllersTest {
    /** Fits on one node at its 100 tuples a second, and needs two at 350. */
    private static final Problem PAIR = Problem.builder()
            .application(
                    "a",
                    app -> app
                            .maxLatency(0.05)
                            .operator("in", op -> op.rate(100).work(0.002))
                            .operator("out", op -> op.work(0.002))
                            .stream("in", "out"))
            .cluster(cluster -> cluster.latency(0.005).nodes("n", 3, node -> node.idlePower(100)))
            .build();

    private static final Placement TOGETHER = dealt(PAIR, "n-0");

    private static Simulation run(Problem problem, String controller, Trace.Builder trace) {
        return Simulator.run(
                problem,
                TOGETHER,
                seconds(30).controller(controller).trace(trace.build()).build());
    }

    @Test
    void aLowerPriorityStopsWhileItsRoomIsNeededAndThenRunsAgain() {
        Problem.Builder problem = Problem.builder().nodes("n", 2, node -> node.resource("memory", 1));
        for (String id : List.of("gold", "batch")) {
            problem.application(
                    id,
                    app -> app.priority(id.equals("gold") ? 1 : 0)
                            .operator("op", op -> op.rate(100).work(0.001).demand("memory", 1)));
        }
        Simulation run = Simulator.run(
                problem.build(),
                seconds(30)
                        .controller("slackline")
                        .trace(Trace.builder().down(9.5, "n-0").up(19.5, "n-0").build())
                        .build());
        assertEquals(
                List.of(10.0, 20.0),
                run.decisions().stream().map(Decision::time).toList());
        assertTrue(run.applications().get(0).throughput()
                > 1.2 * run.applications().get(1).throughput());
        assertEquals(2, run.finalPlacement().assignments().size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"round-robin", "re-stream", "pa-stream", "slackline"})
    void aLostNodeIsLeftAtTheNextLook(String controller) {
        Simulation run = run(PAIR, controller, Trace.builder().down(9.5, "n-0"));
        assertEquals(2, run.moves());
        assertEquals(10, run.decisions().get(0).time());
        assertFalse(run.finalPlacement().assignments().containsValue("n-0"));
        assertEquals(100, first(run).throughput(), 10);
        assertBalanced(run.tuples());
    }

    @ParameterizedTest
    @ValueSource(strings = {"round-robin", "re-stream", "pa-stream", "slackline"})
    void anEmptyDrainingNodeRunsNothingUntilItComesUp(String controller) {
        Problem problem = PAIR.withNode("n-2", node -> node.draining(true));
        Simulation run = run(
                problem,
                controller,
                Trace.builder().down(5, "n-0").down(5, "n-1").up(20, "n-2"));
        assertEquals(0, run.phases().get(1).throughput());
        assertTrue(run.phases().get(2).throughput() > 0);
    }

    @Test
    void theFirstPlacementIsJudgedAtTheRatesOfTimeZero() {
        assertTrue(run(PAIR, "none", Trace.builder()).initialResult().feasible());
        assertFalse(run(PAIR, "none", Trace.builder().rate(0, "a", "in", 350))
                .initialResult()
                .feasible());
    }

    @Test
    void withoutAControllerALostNodeStopsItsApplication() {
        Simulation run = run(PAIR, "none", Trace.builder().down(10, "n-0"));
        assertEquals(0, run.moves());
        assertEquals(0, run.phases().get(1).throughput());
    }

    @ParameterizedTest
    @ValueSource(strings = {"re-stream", "pa-stream", "slackline"})
    void aRisingRateGetsASecondNode(String controller) {
        Period last = run(
                        PAIR,
                        controller,
                        Trace.builder().rate(10, "a", "in", 350).rate(20, "a", "in", 350))
                .phases()
                .get(2);
        assertEquals(2, last.nodesOn(), 1e-9);
        assertEquals(350, last.throughput(), 20);
    }

    @ParameterizedTest
    @MethodSource("dev.slackline.simulator.Scenario#controllers")
    void aFirstPlacementSuitsTimeZeroAndStaysWhileNothingChanges(String controller) {
        Trace trace = Trace.builder().rate(0, "a", "in", 300).down(0, "n-0").build();
        Simulation run = Simulator.run(
                PAIR, seconds(20).controller(controller).trace(trace).build());
        assertEquals(0, run.moves());
        assertEquals(300, first(run).throughput(), 15);
    }

    @Test
    void aDrainingNodeThatComesUpIsUsed() {
        Problem alone = PAIR.withNode("n-1", node -> node.draining(true)).withNode("n-2", node -> node.draining(true));
        Simulation run =
                run(alone, "slackline", Trace.builder().rate(5, "a", "in", 350).up(10, "n-2"));
        assertTrue(run.finalPlacement().assignments().containsValue("n-2"));
    }

    @ParameterizedTest
    @MethodSource("dev.slackline.simulator.Scenario#controllers")
    void aClusterThatIsWhollyDownRecovers(String controller) {
        Simulation run = run(PAIR, controller, Trace.builder().down(5, "n").up(10, "n"));
        assertEquals(0, run.phases().get(1).power());
        assertEquals(100, run.phases().get(2).throughput(), 10);
    }

    @Test
    void aRescaleIsCarriedOutWithAPauseAndLosesNothing() {
        Problem elastic = Problem.builder()
                .application(
                        "a",
                        app -> app.operator("in", op -> op.rate(5).work(0.1).maxParallelism(8)))
                .nodes("n", 4, node -> node.cores(2).idlePower(100))
                .build();
        Trace trace = Trace.builder()
                .rate(10, "a", "in", 30)
                .rate(15, "a", "in", 30)
                .rate(100, "a", "in", 30)
                .rate(200, "a", "in", 1)
                .build();
        Scenario scenario = seconds(3600)
                .controller("slackline")
                .controlInterval(Duration.ofSeconds(10))
                .restartTime(Duration.ofSeconds(5))
                .trace(trace)
                .build();
        Simulation run = Simulator.run(elastic, scenario);
        assertEquals(
                "[a/in from 1 to 5, a/in from 5 to 3]",
                run.decisions().stream()
                        .flatMap(decision -> decision.rescales().stream())
                        .limit(2)
                        .toList()
                        .toString());
        assertEquals(0, run.phases().get(1).throughput());
        assertEquals(30, run.phases().get(3).throughput(), 2);
        assertEquals(1, run.finalPlacement().assignments().size());
        assertEquals(1, run.timeline().get(239).nodesOn(), 1e-9);
        assertEquals(0, run.tuples().lost() + run.tuples().refused());
        assertBalanced(run.tuples());

        Simulation wideAtOnce = Simulator.run(
                elastic.withRatesTimes(6), seconds(20).controller("slackline").build());
        assertEquals(5, wideAtOnce.initialResult().placement().assignments().size());
        assertEquals(0, wideAtOnce.moves());
    }

    @Test
    void aControllerOfOnesOwnSeesRatesNodesAndMeasurements() {
        List<Observation> seen = new ArrayList<>();
        Scenario scenario = seconds(90)
                .controlInterval(Duration.ofSeconds(30))
                .trace(Trace.builder().rate(45, "a", "in", 200).down(50, "n-2").build())
                .controller("mine", () -> look -> {
                    seen.add(look);
                    return Plan.of(look, Slackline.evaluate(look.problem(), look.running()), "stay");
                })
                .build();
        assertEquals(
                "mine",
                Simulator.run(PAIR, TOGETHER, scenario.toBuilder().build()).controller());
        assertEquals(
                List.of(0.0, 30.0, 60.0), seen.stream().map(Observation::time).toList());
        assertEquals(0.004 / 0.6, seen.get(1).latency("a").orElseThrow(), 0.001);
        assertEquals(150, seen.get(2).throughput("a").orElseThrow(), 10);
        assertEquals(
                200,
                seen.get(2).problem().applications().get(0).operators().get(0).rate());
        assertTrue(seen.get(2).problem().cluster().members().get(2).draining());
    }
}
