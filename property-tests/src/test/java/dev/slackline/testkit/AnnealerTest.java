package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Annealer;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.Instance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.lang.management.ManagementFactory;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AnnealerTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final int STEPS = 100_000;

    @Provide
    Arbitrary<Problem> problems() {
        return Problems.wide().filter(problem -> !problem.applications().isEmpty());
    }

    @Property(tries = 40, seed = "1")
    void annealingKeepsTheBudgetLosesNothingAndAllocatesNothing(
            @ForAll("problems") Problem problem, @ForAll boolean budgeted) {
        Graph graph = Terms.compile(problem);
        Goal goal = new Goal(Objective.LATENCY, graph);
        Solution start = RoundRobin.place(graph);
        Evaluation evaluation = new Evaluation(graph).reset(start);
        MigrationTracker tracker = budgeted
                ? new MigrationTracker(
                        evaluation,
                        new Migrations(
                                evaluation.graph,
                                start.nodeOf,
                                start.nodeOf,
                                new MigrationBudget(3, Double.POSITIVE_INFINITY, 4, 2)))
                : new MigrationTracker(evaluation);
        Annealer annealer = new Annealer(tracker, goal, new Rng(1, 0));
        // Lists grow at first, and the JVM itself allocates now and then.
        long least = Long.MAX_VALUE;
        for (int round = 0; round < 8 && least > 0; round++) {
            WorkSlice slice = WorkSlice.ofSteps(Deadline.never(), STEPS);
            tracker.reset(start);
            annealer.restart(STEPS, false);
            long before = THREADS.getCurrentThreadAllocatedBytes();
            annealer.anneal(slice);
            least = Math.min(least, THREADS.getCurrentThreadAllocatedBytes() - before);

            Solution best = annealer.best();
            assertTrue(goal.compare(best.score, start.score, 1) <= 0);
            assertTrue(tracker.reset(best).isWithinBudget());
        }
        assertEquals(0, least);
    }

    @Example
    void annealingOnSmoothedPathsLeavesWhatRunsWellOnACordonedNode() {
        Problem problem = Problem.builder()
                .application(
                        "job",
                        job -> job.operator("a", op -> op.work(1)).operator("b", op -> op.work(1)).stream("a", "b"))
                .node("fast", node -> node.speed(10).cordoned(true))
                .node("slow", node -> {})
                .build();
        Placement running = Placement.builder()
                .assign(Instance.of("job", "a", 0), "fast")
                .assign(Instance.of("job", "b", 0), "fast")
                .build();
        Graph graph = Terms.compile(problem, Objective.LATENCY, running);
        Solution start = Solution.of(graph, new int[] {0, 0}, graph.vertices);
        Migrations migrations = new Migrations(graph, start.nodeOf, start.nodeOf, MigrationBudget.UNLIMITED);
        CutAnnealer annealer = new CutAnnealer(graph, new Goal(Objective.LATENCY, graph), migrations, new Rng(1, 0));

        annealer.begin(start, false);
        Solution find = annealer.work(WorkSlice.ofSteps(Deadline.never(), STEPS));

        assertNotNull(find);
        assertArrayEquals(start.nodeOf, find.nodeOf);
    }

    @Property(tries = 40, seed = "1")
    void annealingOnSmoothedPathsKeepsEachLimitOfABudget(@ForAll("problems") Problem problem, @ForAll long seed) {
        Graph graph = Terms.compile(problem.toBuilder().timing(Timing.PIPELINED).build());
        Solution start = RoundRobin.place(graph);
        Rng rng = new Rng(seed, 0);
        MigrationBudget budget =
                new MigrationBudget(rng.below(12), Math.pow(10, rng.below(12)), rng.below(8), 1 + rng.below(2));
        Migrations migrations = new Migrations(graph, start.nodeOf, start.nodeOf, budget);
        CutAnnealer annealer = new CutAnnealer(graph, new Goal(Objective.LATENCY, graph), migrations, rng);

        annealer.begin(start, false);
        Solution find = annealer.work(WorkSlice.ofSteps(Deadline.never(), STEPS));

        assertNotNull(find);
        assertTrue(new MigrationTracker(new Evaluation(graph).reset(find), migrations).isWithinBudget());
    }
}
