package dev.slackline.internal.search.exclusive;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.construct.TaskGraphs;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import dev.slackline.model.Application;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TaskForagersTest {
    @Test
    void reachesTheOptimaOfThePublishedExamples() {
        assertEquals(73, forage(TaskGraphs.heftExample(), 4).score.latency, 1e-9);
        assertEquals(113, forage(TaskGraphs.peftExample(), 4).score.latency, 1e-9);
    }

    @Test
    void servesShortApplicationsFirst() {
        Problem.Builder problem = Problem.builder().timing(Timing.EXCLUSIVE).node("n", node -> {});
        for (int work = 40; work > 0; work--) {
            problem.application(independent("a" + work, 5, work).build());
        }
        // The sum, for k from 1 to 40, of 5 x (1 + ... + k).
        assertEquals(5 * 40 * 41 * 42 / 6.0, forage(Terms.compile(problem.build()), 1).score.latency, 1e-6);
    }

    @Test
    void keepsAPromiseAtThePriceOfTheSum() {
        Graph graph = Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .node("n", node -> {})
                .application(independent("urgent", 5, 2).maxLatency(10).build())
                .application(independent("short", 1, 3).build())
                .build());
        assertFalse(Heft.place(graph, Deadline.never()).score.feasible());
        Solution found = forage(graph, 1);
        assertTrue(found.score.feasible());
        assertEquals(10 + 13, found.score.latency);
    }

    @Test
    void comesNearTheOptimumOfALargeGraphWhereHeftIsFarOff() {
        Graph graph = chainsWithLooseTies(8, 60);
        double optimum = 60 * 10;
        assertTrue(Heft.place(graph, Deadline.never()).score.latency > 1.15 * optimum);
        assertTrue(forage(graph, 12).score.latency < 1.05 * optimum);
    }

    @Test
    void fixedShiftsRepeat() {
        Graph graph = chainsWithLooseTies(4, 20);
        assertArrayEquals(forage(graph, 3).order, forage(graph, 3).order);
    }

    @Test
    void dropsALongPassWhenCancelled() {
        Graph graph = Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .nodes("n", 2, node -> {})
                .application(independent("app", 30_000, 1).build())
                .build());
        Forager forager = TaskForagers.create(graph, new Rng(1, 0));
        forager.begin(Heft.place(graph, Deadline.never()), false);
        assertNull(forager.work(WorkSlice.ofCycle(new Deadline(Deadline.NO_LIMIT, () -> true), 0, 1)));
        assertTrue(forager.isDone());
    }

    @Test
    void leavesOtherGoalsAndBrokenLimitsToOthers() {
        Graph graph = TaskGraphs.heftExample();
        assertTrue(TaskForagers.suit(
                graph, new Goal(Objective.parse("latency"), graph), Heft.place(graph, Deadline.never())));
        assertFalse(TaskForagers.suit(
                graph, new Goal(Objective.parse("energy"), graph), Heft.place(graph, Deadline.never())));
        Graph overfull = Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .node("n", node -> {})
                .application("app", app -> app.operator("a", op -> op.demand("memory", 1)))
                .build());
        assertFalse(TaskForagers.suit(
                overfull, new Goal(Objective.parse("latency"), overfull), Heft.place(overfull, Deadline.never())));
    }

    private static Application.Builder independent(String id, int count, double work) {
        return Application.builder(id)
                .operator("task", op -> op.parallelism(count).work(work));
    }

    /** A chain for each node, in pairs of tasks that take 20 together. Ties between chains cost nothing if each stays whole. */
    private static Graph chainsWithLooseTies(int chains, int length) {
        Random random = new Random(5);
        Application.Builder app = Application.builder("app");
        for (int chain = 0; chain < chains; chain++) {
            for (int step = 0; step < length; step += 2) {
                int work = 1 + random.nextInt(19);
                app.operator(chain + "-" + step, op -> op.work(work));
                app.operator(chain + "-" + (step + 1), op -> op.work(20 - work));
            }
            for (int step = 1; step < length; step++) {
                if (random.nextBoolean()) {
                    app.stream(chain + "-" + (step - 1), chain + "-" + step, s -> s.size(30));
                }
                for (int tie = 0; tie < 2 && step >= 4; tie++) {
                    int from = step / 2 * 2 - 3 - tie;
                    app.stream(random.nextInt(chains) + "-" + from, chain + "-" + step, s -> s.size(20));
                }
            }
        }
        return Terms.compile(Problem.builder()
                .timing(Timing.EXCLUSIVE)
                .application(app.build())
                .nodes("n", chains, node -> node.bandwidth(1))
                .build());
    }

    /** One bee that starts from HEFT's placement, and always leaves again from its best. */
    private static Solution forage(Graph graph, int slices) {
        Goal goal = new Goal(Objective.parse("latency"), graph);
        Forager forager = TaskForagers.create(graph, new Rng(1, 0));
        Solution best = Heft.place(graph, Deadline.never());
        for (int slice = 0; slice < slices; slice++) {
            if (forager.isDone()) {
                forager.begin(best, false);
            }
            Solution find = forager.work(WorkSlice.ofCycle(Deadline.never(), slice, slices));
            best = find != null && goal.compare(find.score, best.score) < 0 ? find : best;
        }
        return best;
    }
}
