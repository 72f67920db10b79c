package dev.slackline.online;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.InstanceResult;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Rows;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ControllerTest {
    /** Two stages are best together at 10 tuples a second, and at 600 fit only apart. */
    private static final Problem PROBLEM = Problem.builder()
            .application(
                    "app",
                    app -> app
                            .maxLatency(0.01)
                            .operator("a", op -> op.work(0.001).rate(10))
                            .operator("b", op -> op.work(0.001))
                            .stream("a", "b"))
            .nodes("n", 3, node -> node.idlePower(50))
            .cluster(cluster -> cluster.latency(0.001))
            .build();

    private static final int JOBS = 20;
    private static final Placement TOGETHER = Rows.of("a", "n-0", "b", "n-0");
    private static final Placement APART = Rows.of("a", "n-0", "b", "n-1");

    @Test
    void eachMakesAFirstPlacementAndThenLeavesACalmSystemAlone() {
        for (String name : Controller.names()) {
            Controller controller = builder(name).build();
            Plan first = controller.step(at(0, Rows.of(), 10).build());
            assertEquals(1, first.result().nodesUsed(), name);
            assertEquals("2 instances need a node", first.reason());
            for (int second = 1; second < 200; second += 20) {
                assertFalse(
                        controller
                                .step(at(second, first.placement(), 10 + second % 3)
                                        .build())
                                .changes(),
                        name);
            }
        }
    }

    @Test
    void eachRelievesAnOverloadedNodeButNotPastItsBudget() {
        for (String name : Controller.names()) {
            Observation overloaded = at(0, TOGETHER, 600).build();
            Plan plan = builder(name)
                    .budget(Budget.unlimited().withMaxMoves(1))
                    .build()
                    .step(overloaded);
            assertTrue(plan.result().feasible(), name);
            assertEquals(1, plan.moves().size(), name);
            assertFalse(
                    builder(name)
                            .budget(Budget.unlimited().withMaxMoves(0))
                            .build()
                            .step(overloaded)
                            .changes(),
                    name);
        }
    }

    @Test
    void theCoolDownHoldsBackAllButForcedMoves() {
        for (String name : Controller.names()) {
            Controller controller =
                    builder(name).coolDown(Duration.ofSeconds(60)).build();
            Placement running = controller.step(at(0, Rows.of(), 10).build()).placement();
            Plan early = controller.step(at(59, running, 600).build());
            assertFalse(early.changes(), name);
            assertTrue(early.reason().endsWith("the cool-down is not over"), early.reason());
            running = controller.step(at(60, running, 600).build()).placement();
            Plan rescue = controller.step(
                    at(61, running, 600).nodeDown(running.nodeOf("app", "a", 0)).build());
            assertEquals(
                    List.of(true), rescue.moves().stream().map(Move::forced).toList(), name);
            assertTrue(rescue.result().feasible(), name);
        }
    }

    @Test
    void reStreamMeasuresARateAgainstTheLastPlansAndNotTheLastObservations() {
        Controller controller =
                builder("re-stream").rateThreshold(0.5).coolDown(Duration.ZERO).build();
        controller.step(at(0, TOGETHER, 10).build());
        assertFalse(controller.step(at(1, APART, 14).build()).changes());
        Plan plan = controller.step(at(2, APART, 16).build());
        assertEquals("the rate of app/a went from 10 to 16", plan.reason());
        assertEquals(1, plan.result().nodesUsed());
    }

    @Test
    void paStreamWaitsForAMissOrForTooManyCandidates() {
        Observation near = at(0, APART, 10).latency("app", 0.0095).build();
        assertFalse(builder("pa-stream").build().step(near).changes());
        assertFalse(builder("pa-stream")
                .candidateLimit(0)
                .warningBand(0.01)
                .build()
                .step(near)
                .changes());
        assertEquals(
                "1 application is near its service level",
                builder("pa-stream").candidateLimit(0).build().step(near).reason());
        assertTrue(builder("pa-stream")
                .build()
                .step(at(0, APART, 10).latency("app", 0.011).build())
                .changes());
    }

    @Test
    void aLowThroughputIsAMissOnlyIfMoreIsOffered() {
        Problem promised = PROBLEM.toBuilder()
                .applications(List.of(PROBLEM.applications().get(0).toBuilder()
                        .minThroughput(100)
                        .build()))
                .build();
        Observation.Builder quiet = Observation.builder(0, promised, APART).throughput("app", 10);
        assertFalse(builder("pa-stream").build().step(quiet.build()).changes());
        assertTrue(builder("pa-stream")
                .build()
                .step(quiet.rate("app", "a", 50).build())
                .changes());
        assertFalse(builder("pa-stream")
                .build()
                .step(quiet.rate("app", "a", 0).build())
                .changes());
    }

    @Test
    void noneMovesForLessThanTheLeastGain() {
        for (String name : Controller.names()) {
            Controller controller =
                    builder(name).budget(Budget.unlimited().withMinGain(0.6)).build();
            Plan plan = controller.step(at(0, APART, 10).latency("app", 1).build());
            assertFalse(plan.changes(), name);
            assertTrue(plan.reason().endsWith("gain enough"), plan.reason());
        }
    }

    @Test
    void noneChasesATrifleInASystemThatCannotBeMended() {
        Problem hopeless =
                PROBLEM.withOperator("app", "a", op -> op.work(0.2)).withNode("n-2", node -> node.speed(1.001));
        for (String name : Controller.names()) {
            Plan plan = builder(name)
                    .build()
                    .step(Observation.builder(0, hopeless, APART).build());
            assertFalse(plan.result().feasible(), name);
            assertEquals(List.of(), plan.moves(), name);
        }
    }

    @Test
    void aMeasuredMissIsMendedWithoutMovesThatDoNotPay() {
        Observation.Builder late = Observation.builder(0, crowd(), split());
        assertEquals(List.of("app"), movedBy(late.latency("app", 0.011).build()).toList());
        assertEquals(List.of(), movedBy(late.latency("app", 1).build()).toList(), "no plan would mend this");
    }

    @Test
    void aMeasuredShortfallRaisesTheThroughputThatARepairAimsAt() {
        Application promised =
                PROBLEM.applications().get(0).toBuilder().minThroughput(100).build();
        Problem problem = PROBLEM.toBuilder().applications(List.of(promised)).build();
        Observation behind = Observation.builder(0, problem, TOGETHER)
                .rate("app", "a", 100)
                .throughput("app", 80)
                .build();
        Result modelled = Slackline.evaluate(behind.problem(), TOGETHER);
        Problem calibrated =
                new ServiceLevelTrigger(0.1, 1).calibrated(behind, modelled).orElseThrow();
        assertEquals(
                100 * 500 / 80.0,
                calibrated.applications().get(0).minThroughput().orElseThrow(),
                1e-9);
    }

    @Test
    void aViolationThatCannotBeMendedBringsNoMovesThatDoNotPay() {
        Problem hopeless = crowd().withOperator("slow", "a", op -> op.rate(20));
        assertEquals(
                List.of(),
                movedBy(Observation.builder(0, hopeless, split()).build()).toList());
    }

    @Test
    void everyCallOfAStepHeedsCancellation() {
        for (String name : Controller.names()) {
            Plan plan = Controller.builder(name)
                    .options(Options.iterations(1).withCancellation(() -> true))
                    .budget(Budget.unlimited().withMaxMoves(0))
                    .build()
                    .step(at(0, TOGETHER, 10).build());
            assertEquals(Stop.CANCELLED, plan.result().stop(), name);
        }
    }

    /** Beside "app", twenty jobs that each gain a hop by one move, which is a trifle beside a slow one's latency. */
    private static Problem crowd() {
        Problem.Builder crowd = PROBLEM.toBuilder()
                .nodes("alone", 1, node -> node.cores(1))
                .application(
                        "slow",
                        app -> app.operator(
                                "a",
                                op -> op.work(0.001).wait(10).concurrency(100).rate(1)));
        for (int job = 0; job < JOBS; job++) {
            crowd.application(
                    "job" + job,
                    app -> app.operator("a", op -> op.work(1e-5).rate(1)).operator("b", op -> op.work(1e-5)).stream(
                            "a", "b"));
        }
        return crowd.build();
    }

    private static Placement split() {
        Placement.Builder split = APART.toBuilder().assign(Instance.of("slow", "a", 0), "alone-0");
        for (int job = 0; job < JOBS; job++) {
            split.assign(Instance.of("job" + job, "a", 0), "n-1").assign(Instance.of("job" + job, "b", 0), "n-2");
        }
        return split.build();
    }

    private static Stream<String> movedBy(Observation observation) {
        return builder("slackline").build().step(observation).moves().stream()
                .map(move -> move.instance().application());
    }

    @Test
    void aChangedCostSpeedOrBackgroundLoadIsDrift() {
        Map<String, Problem> changes = Map.of(
                "the cost of app/a on \"n-0\"", PROBLEM.withOperator("app", "a", op -> op.cost("n-0", 0.004)),
                "the speed of node \"n-0\"", PROBLEM.withNode("n-0", node -> node.speed(0.3)),
                "the free cores of node \"n-0\"", PROBLEM.withNode("n-0", node -> node.backgroundLoad(0.9)));
        changes.forEach((reason, changed) -> {
            Controller controller = builder("re-stream").build();
            controller.step(at(0, TOGETHER, 10).build());
            Plan plan =
                    controller.step(Observation.builder(60, changed, TOGETHER).build());
            assertTrue(plan.reason().startsWith(reason), plan.reason());
        });
    }

    @Test
    void badInputIsRefusedByName() {
        assertEquals(
                "there is no operator \"aa\"; did you mean \"a\"?",
                assertThrows(InvalidInputException.class, () -> at(0, APART, 1).work("app", "aa", 1))
                        .reason());
        assertThrows(InvalidInputException.class, () -> at(0, APART, 1).latency("app", Double.NaN));
        assertThrows(
                InvalidInputException.class,
                () -> at(0, APART, 1).nodeDown("n-9").build());
        assertThrows(InvalidInputException.class, () -> Controller.builder("restream"));
        Controller controller = builder("slackline").build();
        controller.step(at(5, TOGETHER, 10).build());
        assertThrows(
                InvalidInputException.class,
                () -> controller.step(at(4, TOGETHER, 10).build()));
    }

    @Test
    void aPlanThatWasNotCarriedOutIsMadeAgainAndStartsNoCoolDown() {
        for (String name : Controller.names()) {
            Controller controller =
                    builder(name).coolDown(Duration.ofSeconds(60)).build();
            assertEquals(
                    1, controller.step(at(0, TOGETHER, 600).build()).moves().size(), name);
            Plan again = controller.step(at(1, TOGETHER, 600).build());
            assertEquals(1, again.moves().size(), name);
            controller.step(at(2, again.placement(), 600).build());
            Plan early = controller.step(at(60, TOGETHER, 800).build());
            assertTrue(early.reason().endsWith("the cool-down is not over"), early.reason());
            assertTrue(controller.step(at(61, TOGETHER, 800).build()).changes(), name);
        }
    }

    @Test
    void aNoisyNeighbourIsLeftButNoiseIsNone() {
        Controller controller = builder("slackline").build();
        Observation calm =
                at(0, TOGETHER, 10).nodeLoad("n-0", 0.04).nodeLoad("n-1", 0.01).build();
        assertEquals(List.of(0.0, 0.0, 0.0), backgrounds(calm));
        assertFalse(controller.step(calm).changes());
        Observation noisy =
                at(1, TOGETHER, 100).nodeLoad("n-0", 1).nodeLoad("n-1", 0.9).build();
        assertEquals(0.8, backgrounds(noisy).get(0), 1e-12);
        assertEquals(
                List.of("n-2", "n-2"),
                List.copyOf(controller.step(noisy).placement().assignments().values()));
        assertThrows(
                InvalidInputException.class,
                () -> at(0, APART, 1).nodeLoad("n", 1).build());
    }

    @Test
    void aMeasuredLoadEndsADeclaredBackgroundUnlessTheNodeIsFull() {
        Problem shared = PROBLEM.withNode("n", node -> node.backgroundLoad(0.5));
        Observation seen = Observation.builder(0, shared, APART)
                .rate("app", "a", 700)
                .nodeLoad("n-0", 1)
                .nodeLoad("n-1", 0.7)
                .build();
        assertEquals(List.of(0.5, 0.0, 0.5), backgrounds(seen));
    }

    @Test
    void theRateOfAnOperatorWithInputsIsItsWholeInput() {
        assertEquals(List.of(600.0, 600.0), rates(at(0, APART, 600).rate("app", "b", 600)));
        assertEquals(List.of(600.0, 150.0), rates(at(0, APART, 600).rate("app", "b", 150)));
        assertEquals(List.of(0.0, 50.0), rates(at(0, APART, 0).rate("app", "b", 50)));
        assertEquals(List.of(600.0, 650.0), rates(at(0, APART, 600).outsideRate("app", "b", 50)));
        Controller controller = builder("re-stream").coolDown(Duration.ZERO).build();
        controller.step(at(0, TOGETHER, 10).build());
        assertEquals(
                "the share of app/a -> b went from 1 to 99",
                controller
                        .step(at(1, TOGETHER, 10).rate("app", "b", 990).build())
                        .reason()
                        .replaceAll(", but.*", ""));
    }

    @Test
    void whatCanMakeRoomIsDriftAndNothingElseRepeatsTheSearchForAnApplicationThatWaits() {
        Problem full = PROBLEM.toBuilder()
                .application("big", app -> app.operator("a", op -> op.demand("memory", 9)))
                .build()
                .withNode("n", node -> node.resource("memory", 1))
                .withNode("n-2", node -> node.cordoned(true));
        Map<String, Problem> changes = Map.of(
                "nothing calls for a plan", full,
                "node \"n-2\" is no longer cordoned", full.withNode("n-2", node -> node.cordoned(false)),
                "the resources of node \"n-1\"", full.withNode("n-1", node -> node.resource("memory", 1.1)),
                "the demand for \"memory\" of big/a", full.withOperator("big", "a", op -> op.demand("memory", 5)));
        changes.forEach((reason, changed) -> {
            Controller controller = builder("slackline").build();
            controller.step(Observation.builder(0, full, TOGETHER).build());
            Plan plan =
                    controller.step(Observation.builder(600, changed, TOGETHER).build());
            assertEquals(List.of("big"), plan.result().waiting());
            assertTrue(plan.reason().startsWith(reason), plan.reason());
        });
    }

    @Test
    void noiseDoesNotStopAndStartAnApplicationInTurn() {
        for (String name : Controller.names()) {
            // Both fit while gold has at most 400 tuples a second.
            assertEquals(List.of(1), changesOfBatch(name, 10, minute -> minute % 2 == 0 ? 390 : 410), name);
            assertEquals(List.of(1, 2), changesOfBatch(name, 10, minute -> minute == 1 ? 410 : 310), name);
        }
    }

    @Test
    void aStartLeavesHeadroomForTheHighestPriorityUnlessThatItselfLacksIt() {
        Problem problem = Problem.builder()
                .application(
                        "batch", app -> app.operator("a", op -> op.work(0.001).rate(400)))
                .application(
                        "gold",
                        app -> app.priority(1)
                                .operator("a", op -> op.work(0.001).rate(1)))
                .node("n", node -> {})
                .build();
        Placement batch =
                Placement.builder().assign(Instance.of("batch", "a", 0), "n").build();
        for (double rate : new double[] {300, 390, 790}) {
            Plan plan = builder("slackline")
                    .build()
                    .step(Observation.builder(0, problem, batch)
                            .rate("gold", "a", rate)
                            .build());
            assertEquals(
                    rate == 300 ? List.of() : List.of("batch"), plan.result().waiting());
            assertEquals(
                    rate == 300 ? List.of(false) : List.of(true, false),
                    plan.moves().stream().map(Move::stops).toList());
        }
    }

    /** The minutes at which the lower priority stops or starts. */
    private static List<Integer> changesOfBatch(String name, int minutes, IntToDoubleFunction rateOfGold) {
        Problem problem = Problem.builder()
                .application(
                        "gold",
                        app -> app.priority(1)
                                .operator("a", op -> op.work(0.001).rate(1)))
                .application(
                        "batch", app -> app.operator("a", op -> op.work(0.001).rate(400)))
                .node("n", node -> {})
                .build();
        Controller controller = builder(name).build();
        Placement running = Slackline.place(problem, Options.iterations(0)).placement();
        List<Integer> changes = new ArrayList<>();
        for (int minute = 0; minute < minutes; minute++) {
            Plan plan = controller.step(Observation.builder(60.0 * minute, problem, running)
                    .rate("gold", "a", rateOfGold.applyAsDouble(minute))
                    .build());
            running = plan.placement();
            assertEquals(
                    2, plan.result().waiting().size() + running.assignments().size());
            if (plan.changes()) {
                changes.add(minute);
            }
        }
        return changes;
    }

    @Test
    void forcedMovesFillNoNodeForLessThanTheLeastGain() {
        for (double hop : new double[] {1e-6, 1e-3}) {
            Problem problem = PROBLEM.toBuilder()
                    .contention(false)
                    .cluster(cluster -> cluster.latency(hop))
                    .build();
            Plan plan = builder("slackline")
                    .build()
                    .step(Observation.builder(0, problem, Rows.of())
                            .rate("app", "a", 350)
                            .build());
            assertEquals(hop < 1e-4 ? 2 : 1, plan.result().nodesUsed());
        }
    }

    private static List<Double> rates(Observation.Builder seen) {
        return Slackline.evaluate(seen.build().problem(), APART).instances().stream()
                .map(InstanceResult::rate)
                .toList();
    }

    private static List<Double> backgrounds(Observation seen) {
        return seen.problem().cluster().members().stream()
                .map(Node::backgroundLoad)
                .toList();
    }

    private static Controller.Builder builder(String name) {
        return Controller.builder(name).options(Options.iterations(1).withThreads(1));
    }

    private static Observation.Builder at(double seconds, Placement running, double rate) {
        return Observation.builder(seconds, PROBLEM, running).rate("app", "a", rate);
    }
}
