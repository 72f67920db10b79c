package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import dev.slackline.spi.Measures;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionTest {
    private static final Options QUICK = Options.iterations(2).withThreads(1);

    private static Application job(String id, int priority, int instances, double memory) {
        return Application.builder(id)
                .priority(priority)
                .operator("op", operator -> operator.parallelism(instances).demand("memory", memory))
                .build();
    }

    /** One instance that takes 1 ms for each tuple. */
    private static Application.Builder busy(String id, int priority, double rate) {
        return Application.builder(id)
                .priority(priority)
                .operator("op", operator -> operator.rate(rate).work(0.001));
    }

    /** On nodes of one core and 4 of memory. */
    private static Problem on(int nodes, Application... jobs) {
        return Problem.builder()
                .nodes("n", nodes, node -> node.cores(1).resource("memory", 4))
                .applications(List.of(jobs))
                .build();
    }

    /** Each row is an application and the number of each instance's node. */
    private static Placement running(String... rows) {
        Placement.Builder placement = Placement.builder();
        for (String row : rows) {
            List<String> words = List.of(row.split(" "));
            for (int k = 1; k < words.size(); k++) {
                placement.assign(Instance.of(words.get(0), "op", k - 1), "n-" + words.get(k));
            }
        }
        return placement.build();
    }

    private static Result replan(Problem problem, String... rows) {
        return Slackline.replan(problem, running(rows), QUICK, Budget.unlimited());
    }

    @Test
    void movesMakeRoomForANewcomerOnlyWithinTheBudget() {
        Problem problem = on(2, job("old", 0, 2, 2), job("new", 0, 1, 4));
        assertTrue(replan(problem, "old 0 1").feasible());
        Result refused = Slackline.replan(
                problem, running("old 0 1"), QUICK, Budget.unlimited().withMaxMoves(0));
        assertEquals(List.of("new"), refused.waiting());
        assertEquals(List.of(), refused.moves().orElseThrow());
        assertFalse(refused.proved());
        assertTrue(
                refused.violations().get(0).message().contains("needs 6 of \"memory\" and has 4"), refused::toString);
    }

    @Test
    void aNewcomersOwnLimitsDoNotKeepItWaitingButAnothersDo() {
        assertEquals(
                List.of(),
                replan(
                                on(
                                        2,
                                        busy("old", 0, 100).build(),
                                        busy("new", 0, 100).maxLatency(1e-6).build()),
                                "old 0")
                        .waiting());
        assertEquals(
                List.of("new"),
                replan(
                                on(
                                        1,
                                        busy("old", 0, 100).maxLatency(0.0012).build(),
                                        busy("new", 0, 800).build()),
                                "old 0")
                        .waiting());
    }

    @Test
    void anOverloadElsewhereKeepsNoNewcomerWaiting() {
        assertEquals(
                List.of(),
                replan(on(2, job("old", 0, 1, 9), job("new", 0, 1, 4)), "old 0").waiting());
    }

    @Test
    void equalPrioritiesAreNeverStoppedForEachOther() {
        Result result =
                replan(on(2, job("gold", 1, 1, 4), job("a", 0, 1, 3), job("b", 0, 1, 3)), "gold 0", "a 1", "b 1");
        assertEquals(List.of(), result.waiting());
        assertEquals("n-1", result.violations().get(0).node().orElseThrow());
    }

    @Test
    void nothingIsStoppedInVain() {
        Result result = replan(on(2, job("batch", 0, 2, 4), job("urgent", 1, 3, 3)), "batch 0 1");
        assertEquals(List.of("urgent"), result.waiting());
        assertEquals(List.of(), result.moves().orElseThrow());
    }

    @Test
    void aLostNodeStopsTheLowerPriorityBeforeItsRoomIsTaken() {
        Problem problem =
                on(2, job("gold", 1, 1, 4), job("batch", 0, 1, 4)).withNode("n-0", node -> node.draining(true));
        List<Move> moves = replan(problem, "gold 0", "batch 1").moves().orElseThrow();
        assertEquals(
                List.of("batch", "gold"),
                moves.stream().map(move -> move.instance().application()).toList());
        assertEquals(List.of(true, false), moves.stream().map(Move::stops).toList());
    }

    @Test
    void placeAdmitsOnlyWherePrioritiesDiffer() {
        assertEquals(
                List.of(),
                Slackline.place(on(1, job("a", 0, 1, 3), job("b", 0, 1, 3)), QUICK)
                        .waiting());
        assertEquals(
                List.of("a"),
                Slackline.place(on(1, job("a", 0, 1, 3), job("b", 1, 1, 3)), QUICK)
                        .waiting());
        assertEquals(
                List.of("a", "b"),
                Slackline.place(on(1, job("a", 0, 1, 5), job("b", 1, 1, 5)), QUICK)
                        .waiting());
    }

    @Test
    void aPlacementInWhichOneWaitsIsWholeThoughARuleNamesIt() {
        Problem problem = on(1, busy("old", 0, 100).build(), job("new", 0, 2, 3)).toBuilder()
                .rule(UserRule.hard("licence", Measures.nodesOver(1, Selection.of("new"))))
                .build();
        Result result = replan(problem, "old 0");
        Placement placement = result.placement();
        assertEquals(List.of("new"), result.waiting());
        assertEquals(
                result.violations().toString(),
                Slackline.evaluate(problem, placement).violations().toString());
        assertEquals(
                List.of("new"),
                Slackline.explain(problem, placement, Objective.LATENCY)
                        .result()
                        .waiting());
        assertTrue(Slackline.capacity(problem, placement).factor() > 1);
    }

    @Test
    void aControllerMovesBeforeItStopsEvenInItsCoolDown() {
        Controller controller = Controller.builder("slackline").options(QUICK).build();
        Problem problem = on(2, job("batch", 0, 2, 2), job("urgent", 1, 1, 4));
        controller.step(Observation.builder(0, problem.without(List.of("urgent")), running())
                .build());
        Plan plan = controller.step(
                Observation.builder(1, problem, running("batch 0 1")).build());
        assertTrue(plan.result().feasible(), plan::toString);
    }

    @Test
    void everyControllerStopsForAHigherPriorityAndStartsAgainWhenThereIsRoom() {
        Problem problem = on(2, job("batch", 0, 2, 4), job("urgent", 1, 1, 4));
        for (String name : Controller.names()) {
            Controller controller = Controller.builder(name).options(QUICK).build();
            Plan stopped = controller.step(
                    Observation.builder(0, problem, running("batch 0 1")).build());
            assertEquals(List.of("batch"), stopped.result().waiting(), name);
            assertFalse(
                    controller
                            .step(Observation.builder(100, problem, stopped.placement())
                                    .build())
                            .changes(),
                    name);
            Plan started =
                    controller.step(Observation.builder(200, problem.without(List.of("urgent")), stopped.placement())
                            .build());
            assertTrue(started.result().feasible(), name);
        }
    }
}
