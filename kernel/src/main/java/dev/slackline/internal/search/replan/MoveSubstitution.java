package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.tally.MigrationCost;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;

/** Replaces moves by cheaper ones that reach the same rules and named figures. */
final class MoveSubstitution {
    /** So many substitutes are tried for one move. */
    private static final int MOST_TRIES = 16;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final Goal goal;
    private final Score reference = new Score();
    private final Score trial = new Score();
    private MigrationCost cost;

    private MoveSubstitution(MigrationTracker tracker, Goal goal) {
        this.tracker = tracker;
        this.goal = goal;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
        evaluation.score(reference);
        cost = tracker.cost();
    }

    /** Returns whether it has replaced any. */
    static boolean cheapen(MigrationTracker tracker, Goal goal, Deadline deadline) {
        MoveSubstitution substitution = new MoveSubstitution(tracker, goal);
        boolean changed = false;
        LongSet merges = new LongOpenHashSet();
        for (int vertex = 0; vertex < tracker.graph.vertexCount; vertex++) {
            int node = tracker.evaluation.nodeOf(vertex);
            int home = tracker.home[vertex];
            if (node == home) {
                continue;
            }
            if (deadline.passed()) {
                break;
            }
            if (home != Loads.NOWHERE
                    && tracker.evaluation.loads.residents.count(home) == 0
                    && merges.add((long) home << Integer.SIZE | node)) {
                changed |= substitution.emptyTheOtherNode(node, home);
            }
            changed |= substitution.sendAnother(vertex) || substitution.stayInRack(vertex);
        }
        tracker.commit();
        return changed;
    }

    /** Where one node was merged into another, the merge may be cheaper the other way round. */
    private boolean emptyTheOtherNode(int kept, int emptied) {
        int mark = tracker.mark();
        boolean permitted = true;
        for (int vertex : tracker.residents(kept)) {
            permitted &= tracker.permits(vertex, emptied);
            tracker.move(vertex, emptied);
        }
        return keepIfCheaper(mark, permitted);
    }

    /** The vertex returns, and one from its home goes in its stead: one with less state, or one that has only just come. */
    private boolean sendAnother(int vertex) {
        int node = evaluation.nodeOf(vertex);
        int home = tracker.home[vertex];
        if (home == Loads.NOWHERE || home == node) {
            return false;
        }
        int tries = 0;
        for (int other : tracker.residents(home)) {
            if (tracker.migrations.price(other, node)
                            < tracker.migrations.price(other, home) + tracker.migrations.price(vertex, node)
                    && tracker.permits(other, node)
                    && mayStandIn(other, vertex)
                    && tries++ < MOST_TRIES) {
                int mark = tracker.mark();
                tracker.move(vertex, home);
                tracker.move(other, node);
                if (keepIfCheaper(mark, true)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A vertex with another rate seldom gives the same latency, and each try costs a repair of the paths. */
    private boolean mayStandIn(int other, int vertex) {
        return graph.operatorOf[other] == graph.operatorOf[vertex]
                || !goal.first().isLatency()
                || Tolerance.compare(graph.rate[other], graph.rate[vertex]) == 0;
    }

    private boolean stayInRack(int vertex) {
        Migrations migrations = tracker.migrations;
        int tries = migrations.crossRackBytes(vertex, evaluation.nodeOf(vertex)) > 0 ? 0 : MOST_TRIES;
        for (int node = 0; node < graph.nodes.count && tries < MOST_TRIES; node++) {
            if (migrations.crossRackBytes(vertex, node) == 0 && tracker.canMove(vertex, node)) {
                tries++;
                int mark = tracker.mark();
                tracker.move(vertex, node);
                if (keepIfCheaper(mark, true)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean keepIfCheaper(int mark, boolean permitted) {
        boolean cheaper = permitted
                && tracker.isWithinBudget()
                && tracker.cost().compareTo(cost) < 0
                && !(reference.feasible() && evaluation.loads.weightedExcess() > 0)
                && goal.compare(evaluation.score(trial), reference, goal.named) <= 0;
        if (cheaper) {
            reference.copyFrom(trial);
            cost = tracker.cost();
        } else {
            tracker.undoTo(mark);
        }
        return cheaper;
    }
}
