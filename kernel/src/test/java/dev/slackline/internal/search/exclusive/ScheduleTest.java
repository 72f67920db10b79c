package dev.slackline.internal.search.exclusive;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.construct.Heft;
import dev.slackline.internal.construct.TaskGraphs;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntArrays;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Holds the search's own timing and pricing against {@link Evaluation}. */
class ScheduleTest {
    private static final double ROUND_OFF = 1e-9;

    @Property(tries = 300, seed = "21")
    void everyPackedVariationIsWhatTheEvaluatorSaysItIs(@ForAll long seed, @ForAll boolean limited) {
        Bench bench = new Bench(TaskGraphs.random(seed, limited), seed);
        Schedule trial = new Schedule(bench.tasks.count);
        RuinAndRecreate variations = new RuinAndRecreate(bench.tasks, bench.rng, trial);
        for (int step = 0; step < 60; step++) {
            if (step == 0) {
                variations.serveShortestFirst(bench.schedule);
            } else {
                variations.vary(bench.schedule, step % variations.kinds());
            }
            assertTopological(bench.tasks, trial);
            if (bench.decode(trial)) {
                bench.schedule.copy(trial);
                bench.check();
                variations.forgetPath();
            }
            if (step % 7 == 0 && bench.tasks.graph.applicationCount == 1) {
                double before = bench.schedule.latency;
                bench.schedule.mirror(1);
                assertTrue(bench.decode(bench.schedule));
                assertTrue(bench.schedule.latency <= before + ROUND_OFF, "turning time around delays nothing");
                bench.check();
                variations.forgetPath();
            }
        }
    }

    @Property(tries = 300, seed = "22")
    void aColdSweepNeverAddsWeightAndKeepsTheLimits(@ForAll long seed, @ForAll boolean limited) {
        Bench bench = new Bench(TaskGraphs.random(seed, limited), seed);
        PathWeights weights = new PathWeights(bench.tasks);
        weights.setSmoothing(1 + 2 * bench.rng.fraction());
        ScheduleSweep sweep = new ScheduleSweep(bench.tasks, weights, bench.limits, bench.schedule, bench.rng);
        for (int pass = 0; pass < 6; pass++) {
            boolean cold = pass % 3 > 0;
            double before = sweep.weigh();
            assertTrue(sweep.run(cold ? 0 : 5, WorkSlice.ofSteps(Deadline.never(), 1)));
            assertTopological(bench.tasks, bench.schedule);
            assertTrue(!cold || sweep.weigh() <= before * (1 + 1e-6));
            assertTrue(bench.decode(bench.schedule));
            if (bench.schedule.forward || bench.tasks.graph.applicationCount == 1) {
                bench.check();
            }
            bench.schedule.mirror(bench.rng.fraction());
        }
    }

    private static void assertTopological(TaskGraph tasks, Schedule schedule) {
        Arcs inputs = tasks.inputs(schedule.forward);
        boolean[] seen = new boolean[tasks.count];
        for (int vertex : schedule.order) {
            for (int arc = inputs.first[vertex]; arc < inputs.first[vertex + 1]; arc++) {
                assertTrue(seen[inputs.other[arc]]);
            }
            seen[vertex] = true;
        }
        for (boolean present : seen) {
            assertTrue(present);
        }
    }

    /** HEFT's placement, decoded. */
    private static final class Bench {
        final TaskGraph tasks;
        final FeasibilityCheck limits;
        final Schedule schedule;
        final Rng rng;
        private final ScheduleDecoder decoder;

        Bench(Graph graph, long seed) {
            Solution source = Heft.place(graph, Deadline.never());
            Assume.that(source.score.feasible());
            tasks = new TaskGraph(graph);
            limits = new FeasibilityCheck(graph);
            decoder = new ScheduleDecoder(tasks, limits);
            rng = new Rng(seed, 0);
            schedule = new Schedule(tasks.count);
            schedule.plan(source.nodeOf, source.order, true);
            assertTrue(decode(schedule));
            assertTrue(schedule.latency <= source.score.latency + ROUND_OFF);
        }

        boolean decode(Schedule planned) {
            return decoder.decode(planned, Double.POSITIVE_INFINITY, WorkSlice.ofSteps(Deadline.never(), 1));
        }

        void check() {
            assertTopological(tasks, schedule);
            int[] order = schedule.forward ? schedule.order : IntArrays.reverse(schedule.order.clone());
            Evaluation evaluation = new Evaluation(tasks.graph).reset(schedule.nodeOf, new int[tasks.nodeCount], order);
            Score score = evaluation.score(new Score());
            assertTrue(score.feasible());
            assertEquals(score.latency, schedule.latency, ROUND_OFF);
            for (int vertex = 0; vertex < tasks.count && schedule.forward; vertex++) {
                assertEquals(evaluation.timeline.earliestStart(vertex), schedule.start[vertex], ROUND_OFF);
            }
        }
    }
}
