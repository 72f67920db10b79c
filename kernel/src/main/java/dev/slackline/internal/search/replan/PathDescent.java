package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Shortens the latency by the {@link CriticalPathMoves shortcut} that gains most for its price, again and again. Each
 * application waits in a queue under the merit of its best one, and is looked at afresh only when it comes first.
 */
final class PathDescent {
    /** A shortcut that leaves another path as long counts a little: several such may gain together. */
    private static final double WEIGHT_OF_PROMISE = 0.05;

    private static final int MOST_STEPS_WITHOUT_GAIN = 256;

    /** Lessening a violation by some share beats any such share of the latency. */
    private static final double WEIGHT_OF_RULES = 1e3;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final Goal goal;
    private final WorkSlice shift;
    private final CriticalPathMoves shortcuts;
    private final Score present = new Score();
    private final Score trial = new Score();

    /** By application: the merit of its best shortcut when last looked at. */
    private final double[] merit;

    private int stepsWithoutGain;

    private PathDescent(MigrationTracker tracker, Goal goal, WorkSlice shift) {
        this.tracker = tracker;
        this.goal = goal;
        this.shift = shift;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
        shortcuts = new CriticalPathMoves(tracker);
        merit = new double[graph.applicationCount];
    }

    static void shorten(MigrationTracker tracker, Goal goal, WorkSlice shift) {
        new PathDescent(tracker, goal, shift).descend(application -> true);
    }

    /** Shortens only the applications that miss their {@code maxLatency}, until they keep it. */
    static void keepPromises(MigrationTracker tracker, Goal goal, WorkSlice shift) {
        if (tracker.evaluation.score(new Score()).excess[Rule.MAX_LATENCY.rank] > 0) {
            new PathDescent(tracker, goal, shift)
                    .descend(application -> Tolerance.exceeds(
                            tracker.evaluation.timeline.latency(application), tracker.graph.maxLatency[application]));
        }
    }

    private void descend(IntPredicate wanted) {
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue((a, b) -> Double.compare(merit[b], merit[a]));
        for (boolean gained = true; gained; ) {
            double before = evaluation.score(present).latency;
            for (int application = 0; application < merit.length; application++) {
                merit[application] = Double.POSITIVE_INFINITY;
                queue.enqueue(application);
            }
            while (!queue.isEmpty() && stepsWithoutGain < MOST_STEPS_WITHOUT_GAIN && shift.goesOn(0)) {
                int application = queue.dequeueInt();
                CriticalPathMoves.Change best = wanted.test(application) ? bestFor(application) : null;
                if (best != null) {
                    if (queue.isEmpty() || merit[application] >= merit[queue.firstInt()]) {
                        take(best);
                    }
                    queue.enqueue(application);
                }
            }
            // One application's moves may have made room for another's.
            gained = queue.isEmpty() && merit.length > 1 && Tolerance.exceeds(before, present.latency);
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
        merit[application] = 0;
        long size = graph.contention || graph.exclusive
                ? graph.vertexCount
                : graph.firstVertexOf[application + 1] - graph.firstVertexOf[application];
        for (CriticalPathMoves.Change change : shortcuts.of(application, shift)) {
            int mark = tracker.mark();
            change.apply(tracker);
            double worth = tracker.isWithinBudget() ? worth(change) / change.price() : 0;
            tracker.undoTo(mark);
            if (worth > merit[application]) {
                merit[application] = worth;
                best = change;
            }
            if (!shift.goesOn(200 + 2 * size)) {
                break;
            }
        }
        return best;
    }

    /** In seconds of latency; 0 for a change that is of no use. */
    private double worth(CriticalPathMoves.Change change) {
        evaluation.score(trial);
        int rules = Goal.compareExcess(trial, present);
        if (rules < 0) {
            double share = Math.max(Tolerance.RELATIVE, 1 - trial.totalExcess() / present.totalExcess());
            return WEIGHT_OF_RULES * share * present.latency;
        }
        // While a promise is broken, the figures before the latency have to give way.
        int earlier = present.feasible() ? goal.figures.indexOf(Figure.LATENCY) : 0;
        if (goal.compare(trial, present, earlier) > 0 || Tolerance.exceeds(trial.latency, present.latency)) {
            return 0;
        }
        boolean gains = Tolerance.exceeds(present.latency, trial.latency);
        return (gains ? present.latency - trial.latency : 0)
                + (gains || change.isSure() ? WEIGHT_OF_PROMISE * change.promise() : 0);
    }
}
