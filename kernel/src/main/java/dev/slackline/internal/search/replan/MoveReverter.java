package dev.slackline.internal.search.replan;

import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Sends vertices back home: one by one, and in the groups that can only return together. */
final class MoveReverter {
    /** The loss in the first figure that {@link #undoUntilWithinBudget} accepts in round k is FIRST_LOSS * LOSS_GROWTH^k. */
    private static final double FIRST_LOSS = 0.002;

    private static final double LOSS_GROWTH = 1.6;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Goal goal;
    private final Deadline deadline;

    /** A return is kept if it leaves the score no worse than this, in the excess and the first so many figures. */
    private final Score reference;

    private final int figures;
    private final Score trial = new Score();

    /** By what fraction the first figure may exceed the reference; above 0 only while the budget is exceeded. */
    private double acceptedLoss;

    private MoveReverter(MigrationTracker tracker, Goal goal, int figures, Deadline deadline) {
        this.tracker = tracker;
        this.goal = goal;
        this.figures = figures;
        this.deadline = deadline;
        evaluation = tracker.evaluation;
        reference = evaluation.score(new Score());
    }

    /** Undoes each move that adds nothing to the rules or to the goal's first so many figures. */
    static void undoUselessMoves(MigrationTracker tracker, Goal goal, int figures, Deadline deadline) {
        if (tracker.migrationCount() > 0) {
            new MoveReverter(tracker, goal, figures, deadline).rounds();
        }
    }

    /** Undoes the moves that add least until the rest are within the budget, if the rules let it get there. */
    static void undoUntilWithinBudget(MigrationTracker tracker, Goal goal, Deadline deadline) {
        MoveReverter reverter = new MoveReverter(tracker, goal, 1, deadline);
        for (reverter.acceptedLoss = FIRST_LOSS;
                reverter.acceptedLoss < 4 && reverter.goesOn();
                reverter.acceptedLoss *= LOSS_GROWTH) {
            reverter.rounds();
        }
    }

    private void rounds() {
        boolean returned = true;
        while (returned && goesOn()) {
            returned = returnGroups(vertex -> vertex, 1)
                    || returnGroups(this::route, 2)
                    || returnGroups(this::pairOfNodes, 2)
                    || returnGroups(vertex -> tracker.graph.applicationOf[vertex], 2)
                    || returnGroups(vertex -> 0, 2);
        }
        tracker.commit();
    }

    private boolean goesOn() {
        return tracker.migrationCount() > 0 && !(acceptedLoss > 0 && tracker.isWithinBudget()) && !deadline.passed();
    }

    private long route(int vertex) {
        return (long) tracker.home[vertex] * tracker.graph.nodes.count + evaluation.nodeOf(vertex);
    }

    private long pairOfNodes(int vertex) {
        long a = tracker.home[vertex];
        long b = evaluation.nodeOf(vertex);
        return Math.min(a, b) * tracker.graph.nodes.count + Math.max(a, b);
    }

    /** Tries each group of at least so many moved vertices that share a key. Returns whether any has returned. */
    private boolean returnGroups(IntToLongFunction key, int least) {
        // Keys stay under 2^32, since a cluster has far fewer than 2^16 nodes.
        long[] keyed = IntStream.range(0, tracker.migrationCount())
                .map(tracker::migrated)
                .mapToLong(vertex -> key.applyAsLong(vertex) << (Integer.SIZE - 1) | vertex)
                .sorted()
                .toArray();
        boolean returned = false;
        for (int first = 0, end = 0; first < keyed.length && goesOn(); first = end) {
            while (end < keyed.length && keyed[end] >> (Integer.SIZE - 1) == keyed[first] >> (Integer.SIZE - 1)) {
                end++;
            }
            if (end - first >= least) {
                returned |= tryReturn(Arrays.stream(keyed, first, end)
                        .mapToInt(entry -> (int) (entry & Integer.MAX_VALUE))
                        .toArray());
            }
        }
        return returned;
    }

    private boolean tryReturn(int[] group) {
        if (group.length == 1 && isQuicklyRejected(group[0])) {
            return false;
        }
        int mark = tracker.mark();
        for (int vertex : group) {
            tracker.move(vertex, tracker.home[vertex]);
        }
        boolean breaksRule = reference.feasible() && evaluation.loads.weightedExcess() > 0;
        if (breaksRule || !isAcceptable(evaluation.score(trial))) {
            tracker.undoTo(mark);
            return false;
        }
        if (acceptedLoss == 0 && goal.compare(trial, reference, figures) < 0) {
            reference.copyFrom(trial);
        }
        return true;
    }

    /** The checks that need no update of the paths. */
    private boolean isQuicklyRejected(int vertex) {
        int home = tracker.home[vertex];
        if (reference.feasible() && !tracker.hasRoom(vertex, home)) {
            return true;
        }
        return !tracker.graph.contention
                && !tracker.graph.exclusive
                && !isAcceptable(evaluation.priceMove(vertex, home, trial));
    }

    private boolean isAcceptable(Score score) {
        if (acceptedLoss == 0) {
            return goal.compare(score, reference, figures) <= 0;
        }
        return Goal.compareExcess(score, reference) <= 0
                && !Tolerance.exceeds(
                        goal.value(score, goal.first()), goal.value(reference, goal.first()) * (1 + acceptedLoss));
    }
}
