package dev.slackline.online;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RescalingTest {
    private static final Options QUICK = Options.iterations(0).withThreads(1);

    /** An instance of "work" bears 800 tuples a second. */
    private static final Problem JOB = Problem.builder()
            .application(
                    "app",
                    app -> app
                            .operator("in", op -> op.rate(100).work(1e-6))
                            .operator("work", op -> op.work(0.001).maxParallelism(20))
                            .stream("in", "work", stream -> stream.grouping(Grouping.FIELDS)))
            .nodes("n", 3, node -> node.cores(8))
            .build();

    /** Carries out each plan. */
    private static final class Loop {
        final Controller controller;
        Problem problem;
        Placement running;

        Loop(Problem problem) {
            this(problem, builder());
        }

        Loop(Problem problem, Controller.Builder builder) {
            this.problem = problem;
            controller = builder.build();
            running = Slackline.place(problem, QUICK).placement();
        }

        Plan step(double minute, double rate) {
            return step(at(minute, rate));
        }

        Plan step(Observation.Builder seen) {
            Plan plan = controller.step(seen.build());
            problem = plan.problem();
            running = plan.placement();
            return plan;
        }

        Observation.Builder at(double minute, double rate) {
            return Observation.builder(60 * minute, problem, running).rate("app", "in", rate);
        }

        /** Each rescale after its minute. */
        List<String> hold(int from, int to, double rate) {
            List<String> rescales = new ArrayList<>();
            for (int minute = from; minute < to; minute++) {
                for (Rescale rescale : step(minute, rate).rescales()) {
                    rescales.add(minute + ": " + rescale);
                }
            }
            return rescales;
        }
    }

    private static Controller.Builder builder() {
        return Controller.builder("slackline").options(QUICK).rescales(true);
    }

    private static Problem withWork(Consumer<Operator.Builder> change) {
        return JOB.withOperator("app", "work", change);
    }

    private static String rescales(Plan plan) {
        return plan.rescales().toString();
    }

    @Test
    void anOverloadThatNoMoveMendsIsWidenedWithAMarginAndThePlanCarriesTheProblem() {
        Loop loop = new Loop(JOB, builder().budget(Budget.unlimited().withMaxMoves(0)));
        Plan plan = loop.step(loop.at(0, 3900).nodeDown("n-2"));
        assertEquals("[app/work from 1 to 6]", rescales(plan));
        assertTrue(plan.reason().endsWith("; rescaling app/work from 1 to 6"), plan.reason());
        assertTrue(plan.result().feasible());
        assertEquals(
                5, plan.moves().stream().filter(move -> move.from().isEmpty()).count());
        List<Operator> operators = plan.problem().applications().get(0).operators();
        assertEquals(100, operators.get(0).rate());
        assertEquals(6, operators.get(1).parallelism());
        assertFalse(plan.problem().cluster().members().get(2).draining());
        assertEquals(List.of(), loop.hold(1, 60, 3900));
    }

    @Test
    void nothingIsRescaledUnlessTheCallerAsksForIt() {
        Plan plan = new Loop(JOB, Controller.builder("slackline").options(QUICK)).step(0, 3900);
        assertEquals(List.of(), plan.rescales());
        assertEquals(2, plan.placement().assignments().size());
        assertThrows(
                InvalidInputException.class,
                () -> Controller.builder("re-stream").rescales(true));
    }

    @Test
    void aMoveToAFasterNodeComesBeforeARescale() {
        Loop loop = new Loop(JOB);
        loop.problem =
                JOB.toBuilder().node("fast", node -> node.cores(8).speed(2)).build();
        Plan plan = loop.step(0, 1200);
        assertEquals(List.of(), plan.rescales());
        assertEquals("fast", plan.placement().nodeOf("app", "work", 0));
    }

    @Test
    void theWidthSuitsTheSlowNodesThatItMustUse() {
        Problem mixed =
                JOB.toBuilder().node("fast", node -> node.cores(1).speed(4)).build();
        Loop loop = new Loop(mixed);
        assertTrue(loop.step(0, 8000).result().feasible());
        assertEquals(List.of(), loop.hold(1, 40, 8000));
    }

    @Test
    void keyGroupsAndForwardStreamsShapeTheWidths() {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app
                                .operator(
                                        "in",
                                        op -> op.rate(100)
                                                .work(0.001)
                                                .partitions(12)
                                                .maxParallelism(20))
                                .operator("out", op -> op.work(1e-5).maxParallelism(20))
                                .stream("in", "out", stream -> stream.grouping(Grouping.FORWARD)))
                .cluster(JOB.cluster())
                .build();
        assertEquals("[app/in from 1 to 6, app/out from 1 to 6]", rescales(new Loop(problem).step(0, 3000)));
    }

    @Test
    void aMissedLatencyIsMendedByWidening() {
        Problem promised = JOB.toBuilder()
                .applications(List.of(
                        JOB.applications().get(0).toBuilder().maxLatency(0.002).build()))
                .build();
        Plan plan = new Loop(promised).step(0, 700);
        assertEquals("[app/work from 1 to 2]", rescales(plan));
        assertTrue(plan.result().feasible());
    }

    @Test
    void wideningStopsShortOfBreakingAnotherRule() {
        Plan plan = new Loop(withWork(op -> op.maxPerNode(1))).step(0, 3900);
        assertEquals("[app/work from 1 to 3]", rescales(plan));
        assertEquals(
                Set.of("thread"),
                Set.copyOf(
                        plan.result().violations().stream().map(Violation::rule).toList()));
    }

    @Test
    void aLoadThatTheClusterCannotBearIsNotSpreadOverANeighbour() {
        Loop loop = new Loop(JOB.toBuilder()
                .application(
                        "other", app -> app.operator("a", op -> op.rate(100).work(0.001)))
                .build()
                .withNode("n", node -> node.cores(2)));
        Plan plan = loop.step(0, 12_000);
        assertTrue(
                PlanChecks.breaches(plan.result()).stream()
                        .allMatch(breach -> breach.application().equals("app")),
                plan::toString);
    }

    @Test
    void aHotKeyIsNotChased() {
        Loop loop = new Loop(
                withWork(op -> op.parallelism(4)).withStream("app", "in", "work", stream -> stream.hotShare(0.9)));
        assertEquals(List.of(), loop.hold(0, 2, 1000));
    }

    @Test
    void aNewcomerTooNarrowForAnyNodeStartsWider() {
        Loop loop = new Loop(JOB.withNode("n", node -> node.cores(2)));
        loop.running = Placement.builder().build();
        Plan plan = loop.step(0, 2000);
        assertEquals("[app/work from 1 to 3]", rescales(plan));
        assertTrue(plan.result().feasible());
    }

    @Test
    void anIdleOperatorIsNarrowedOnceItHasSettledAndNotForATrifle() {
        Problem wide = withWork(op -> op.parallelism(10).minParallelism(2));
        assertEquals(List.of("15: app/work from 10 to 2"), new Loop(wide).hold(0, 60, 100));
        assertEquals(List.of(), new Loop(wide).hold(0, 60, 4500));
        assertEquals(List.of(), new Loop(wide).hold(0, 60, 0), "it has never been seen to run");
    }

    @Test
    void aShortBacklogIsRiddenOutAndALongOneIsCaughtUp() {
        Loop loop = new Loop(JOB);
        assertEquals(
                List.of(),
                loop.step(loop.at(0, 1200).backlog("app", "in", 12_000)).rescales());
        assertEquals(
                "[app/work from 1 to 3]", rescales(loop.step(loop.at(1, 1200).backlog("app", "in", 120_000))));

        Loop keepsUp = new Loop(JOB);
        assertEquals(
                List.of(),
                keepsUp.step(keepsUp.at(0, 900).backlog("app", "in", 0)).rescales());
        assertEquals(
                "[app/work from 1 to 2]",
                rescales(keepsUp.step(keepsUp.at(15, 900).backlog("app", "in", 0))));
    }

    @Test
    void aRescaleStartsTheCoolDownOnlyIfItIsCarriedOut() {
        Loop loop = new Loop(withWork(op -> op.parallelism(10)));
        loop.step(0, 100);
        Plan refused = loop.controller.step(loop.at(15, 100).build());
        assertTrue(refused.changes());
        assertEquals(List.<Move>of(), refused.moves());
        assertEquals("[app/work from 10 to 1]", rescales(loop.step(15.1, 100)));
        assertFalse(loop.step(15.2, 3900).changes());
        assertEquals("[app/work from 1 to 6]", rescales(loop.step(15.7, 3900)));
    }

    @Property(tries = 10, seed = "1")
    void everyPlanIsWholeKeepsItsRangesAndBreaksNothingButLoad(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int least = random.nextInt(1, 4);
        int most = least + random.nextInt(12);
        Problem problem = withWork(op -> op.parallelism(least)
                        .minParallelism(least)
                        .maxParallelism(most)
                        .partitions(random.nextInt(4, 30))
                        .maxPerNode(random.nextInt(1, 6))
                        .demand("memory", 1))
                .withNode("n", node -> node.resource("memory", random.nextInt(1, 6)));
        Loop loop = new Loop(problem);
        for (int step = 0; step < 5; step++) {
            Plan plan = loop.step(100.0 * step, 20 * Math.pow(200, random.nextDouble()));
            int width = plan.problem().applications().get(0).operators().get(1).parallelism();
            assertTrue(width >= least && width <= most, plan::toString);
            assertEquals(1 + width, plan.placement().assignments().size());
            assertTrue(plan.placement().assignments().containsKey(Instance.of("app", "work", width - 1)));
            assertTrue(
                    plan.result().violations().stream()
                            .allMatch(broken -> broken.rule().equals("thread")),
                    plan::toString);
        }
    }
}
