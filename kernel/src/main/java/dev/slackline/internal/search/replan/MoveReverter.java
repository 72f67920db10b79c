package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** Sends vertices back home: one by one, and in the groups that can only return together. */
final class MoveReverter {
    /** The loss in the first figure that {@link #undoUntilWithinBudget} accepts in round k is FIRST_LOSS * LOSS_GROWTH^k. */
    private static final double FIRST_LOSS = 0.002;

    private static final double LOSS_GROWTH = 1.6;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Deadline deadline;
    private final boolean feasible;

    /** Says whether to keep the return that has just been made. */
    private final BooleanSupplier acceptable;

    private final boolean untilWithinBudget;

    private MoveReverter(
            MigrationTracker tracker, Deadline deadline, boolean untilWithinBudget, BooleanSupplier acceptable) {
        this.tracker = tracker;
        this.deadline = deadline;
        this.untilWithinBudget = untilWithinBudget;
        this.acceptable = acceptable;
        evaluation = tracker.evaluation;
        feasible = evaluation.score(new Score()).feasible();
    }

    /** Undoes each move that adds nothing to the rules or to the figures that the goal names. */
    static void undoUselessMoves(MigrationTracker tracker, Goal goal, Deadline deadline) {
        Score reference = tracker.evaluation.score(new Score());
        Score trial = new Score();
        new MoveReverter(tracker, deadline, false, () -> {
                    int order = goal.compare(tracker.evaluation.score(trial), reference, goal.named);
                    if (order < 0) {
                        reference.copyFrom(trial);
                    }
                    return order <= 0;
                })
                .rounds();
    }

    /** Undoes each move that the plan does not need for its standing in the rules. */
    static void keepRepairsOnly(MigrationTracker tracker, RuleStanding standing, Deadline deadline) {
        Score score = tracker.evaluation.score(new Score());
        boolean feasible = score.feasible();
        new MoveReverter(tracker, deadline, false, () -> {
                    if (feasible) {
                        return tracker.evaluation.score(score).feasible();
                    }
                    RuleStanding after = standing.of(tracker.evaluation);
                    return after.compareTo(standing) <= 0 && after.compareSeverity(standing) <= 0;
                })
                .rounds();
    }

    /** Undoes the moves that add least until the rest are within the budget, if the rules let it get there. */
    static void undoUntilWithinBudget(MigrationTracker tracker, Goal goal, Deadline deadline) {
        Score reference = tracker.evaluation.score(new Score());
        Score trial = new Score();
        for (double loss = FIRST_LOSS; loss < 4 && !tracker.isWithinBudget(); loss *= LOSS_GROWTH) {
            double most = goal.value(reference, goal.first()) * (1 + loss);
            new MoveReverter(
                            tracker,
                            deadline,
                            true,
                            () -> Goal.compareExcess(tracker.evaluation.score(trial), reference) <= 0
                                    && !Tolerance.exceeds(goal.value(trial, goal.first()), most))
                    .rounds();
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
        return tracker.migrationCount() > 0 && !(untilWithinBudget && tracker.isWithinBudget()) && !deadline.passed();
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
        if (feasible && group.length == 1 && !tracker.hasRoom(group[0], tracker.home[group[0]])) {
            return false;
        }
        int mark = tracker.mark();
        for (int vertex : group) {
            tracker.move(vertex, tracker.home[vertex]);
        }
        // The first test needs no update of the paths.
        if ((feasible && evaluation.loads.weightedExcess() > 0) || !acceptable.getAsBoolean()) {
            tracker.undoTo(mark);
            return false;
        }
        return true;
    }
}
