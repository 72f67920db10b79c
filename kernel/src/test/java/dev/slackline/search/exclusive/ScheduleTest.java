package dev.slackline.search.exclusive;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Score;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Deadline;
import dev.slackline.heuristic.Heft;
import dev.slackline.heuristic.TaskGraphs;
import dev.slackline.search.Dice;
import dev.slackline.search.Shift;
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
        Variations variations = new Variations(bench.tasks, bench.dice, trial);
        for (int step = 0; step < 60; step++) {
            if (step == 0) {
                variations.serveShortestFirst(bench.schedule);
            } else {
                variations.vary(bench.schedule, step % variations.kinds());
            }
            assertTopological(bench.tasks, trial);
            if (bench.pack(trial)) {
                bench.schedule.copy(trial);
                bench.check();
                variations.forgetPath();
            }
            if (step % 7 == 0 && bench.tasks.graph.applicationCount == 1) {
                double before = bench.schedule.latency;
                bench.schedule.mirror(1);
                assertTrue(bench.pack(bench.schedule));
                assertTrue(bench.schedule.latency <= before + ROUND_OFF, "turning time around delays nothing");
                bench.check();
                variations.forgetPath();
            }
        }
    }

    @Property(tries = 300, seed = "22")
    void aColdSweepNeverAddsWeightAndKeepsTheLimits(@ForAll long seed, @ForAll boolean limited) {
        Bench bench = new Bench(TaskGraphs.random(seed, limited), seed);
        Weights weights = new Weights(bench.tasks);
        weights.soften(1 + 2 * bench.dice.fraction());
        Sweep sweep = new Sweep(bench.tasks, weights, bench.limits, bench.schedule, bench.dice);
        for (int pass = 0; pass < 6; pass++) {
            boolean cold = pass % 3 > 0;
            double before = sweep.weigh();
            assertTrue(sweep.run(cold ? 0 : 5, Shift.ofSteps(Deadline.never(), 1)));
            assertTopological(bench.tasks, bench.schedule);
            assertTrue(!cold || sweep.weigh() <= before * (1 + 1e-6));
            assertTrue(bench.pack(bench.schedule));
            if (bench.schedule.forward || bench.tasks.graph.applicationCount == 1) {
                bench.check();
            }
            bench.schedule.mirror(bench.dice.fraction());
        }
    }

    private static void assertTopological(Tasks tasks, Schedule schedule) {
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

    /** HEFT's placement, packed. */
    private static final class Bench {
        final Tasks tasks;
        final Limits limits;
        final Schedule schedule;
        final Dice dice;
        private final Packer packer;

        Bench(Graph graph, long seed) {
            Solution source = Heft.place(graph);
            Assume.that(source.score.feasible());
            tasks = new Tasks(graph);
            limits = new Limits(graph);
            packer = new Packer(tasks, limits);
            dice = new Dice(seed, 0);
            schedule = new Schedule(tasks.count);
            schedule.plan(source.nodeOf, source.order, true);
            assertTrue(pack(schedule));
            assertTrue(schedule.latency <= source.score.latency + ROUND_OFF);
        }

        boolean pack(Schedule planned) {
            return packer.pack(planned, Double.POSITIVE_INFINITY, Shift.ofSteps(Deadline.never(), 1));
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
