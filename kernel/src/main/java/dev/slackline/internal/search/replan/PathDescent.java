package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Shortens the latency by repeating the {@link CriticalPathMoves change} with the highest gain / migration cost. The greedy
 * choice is lazy: applications are queued by their last known ratio, which is recomputed only for the head of the queue.
 */
final class PathDescent {
    /** A change that leaves another path as long counts a little: several such may gain together. */
    private static final double WEIGHT_OF_ESTIMATE = 0.05;

    private static final int MOST_STEPS_WITHOUT_GAIN = 256;

    /** Lessening a violation by some share beats any such share of the latency. */
    private static final double WEIGHT_OF_RULES = 1e3;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final Goal goal;
    private final WorkSlice slice;
    private final CriticalPathMoves candidates;
    private final Score present = new Score();
    private final Score trial = new Score();

    /** By application: gain / cost of its best change, as last computed. */
    private final double[] gainPerCost;

    private int stepsWithoutGain;

    private PathDescent(MigrationTracker tracker, Goal goal, WorkSlice slice) {
        this.tracker = tracker;
        this.goal = goal;
        this.slice = slice;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
        candidates = new CriticalPathMoves(tracker);
        gainPerCost = new double[graph.applicationCount];
    }

    static void shorten(MigrationTracker tracker, Goal goal, WorkSlice slice) {
        new PathDescent(tracker, goal, slice).descend(application -> true);
    }

    /** Shortens only the applications that miss their {@code maxLatency}, until they keep it. */
    static void repairMaxLatency(MigrationTracker tracker, Goal goal, WorkSlice slice) {
        if (tracker.evaluation.score(new Score()).excess[Rule.MAX_LATENCY.rank] > 0) {
            new PathDescent(tracker, goal, slice)
                    .descend(application -> Tolerance.exceeds(
                            tracker.evaluation.timeline.latency(application), tracker.graph.maxLatency[application]));
        }
    }

    private void descend(IntPredicate wanted) {
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue((a, b) -> Double.compare(gainPerCost[b], gainPerCost[a]));
        for (boolean gained = true; gained; ) {
            double before = evaluation.score(present).latency;
            for (int application = 0; application < gainPerCost.length; application++) {
                gainPerCost[application] = Double.POSITIVE_INFINITY;
                queue.enqueue(application);
            }
            while (!queue.isEmpty() && stepsWithoutGain < MOST_STEPS_WITHOUT_GAIN && slice.goesOn(0)) {
                int application = queue.dequeueInt();
                CriticalPathMoves.Change best = wanted.test(application) ? bestFor(application) : null;
                if (best != null) {
                    if (queue.isEmpty() || gainPerCost[application] >= gainPerCost[queue.firstInt()]) {
                        take(best);
                    }
                    queue.enqueue(application);
                }
            }
            // One application's moves may have made room for another's.
            gained = queue.isEmpty() && gainPerCost.length > 1 && Tolerance.exceeds(before, present.latency);
        }
    }

    private void take(CriticalPathMoves.Change change) {
        double before = present.latency;
        change.apply(tracker);
        tracker.commit();
        stepsWithoutGain = Tolerance.exceeds(before, evaluation.score(present).latency) ? 0 : stepsWithoutGain + 1;
    }

    private CriticalPathMoves.@Nullable Change bestFor(int application) {
        CriticalPathMoves.Change best = null;
        gainPerCost[application] = 0;
        long size = graph.contention || graph.exclusive
                ? graph.vertexCount
                : graph.firstVertexOf[application + 1] - graph.firstVertexOf[application];
        for (CriticalPathMoves.Change change : candidates.of(application, slice)) {
            int mark = tracker.mark();
            change.apply(tracker);
            double ratio = tracker.isWithinBudget() ? gainOf(change) / change.cost() : 0;
            tracker.undoTo(mark);
            if (ratio > gainPerCost[application]) {
                gainPerCost[application] = ratio;
                best = change;
            }
            if (!slice.goesOn(200 + 2 * size)) {
                break;
            }
        }
        return best;
    }

    /** In seconds of latency; 0 for a change that is of no use. */
    private double gainOf(CriticalPathMoves.Change change) {
        evaluation.score(trial);
        int rules = Goal.compareExcess(trial, present);
        if (rules < 0) {
            double share = Math.max(Tolerance.RELATIVE, 1 - trial.totalExcess() / present.totalExcess());
            return WEIGHT_OF_RULES * share * present.latency;
        }
        // While a limit is broken, the figures before the latency have to give way.
        int earlier = present.feasible() ? goal.figures.indexOf(Figure.LATENCY) : 0;
        if (goal.compare(trial, present, earlier) > 0 || Tolerance.exceeds(trial.latency, present.latency)) {
            return 0;
        }
        boolean gains = Tolerance.exceeds(present.latency, trial.latency);
        return (gains ? present.latency - trial.latency : 0)
                + (gains || change.isCertain() ? WEIGHT_OF_ESTIMATE * change.estimatedGain() : 0);
    }
}
