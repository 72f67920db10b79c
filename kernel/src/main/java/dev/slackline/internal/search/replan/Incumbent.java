package dev.slackline.internal.search.replan;

import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The best plan so far that is worth its moves.
 *
 * <p>The <em>anchor</em> is the least that has to be done: the forced moves, and as few others as are needed to break the
 * rules as little as any plan seen does. A plan with more moves must beat the anchor by the least gain, so needless moves
 * cannot ride along with a repair.
 */
final class Incumbent {
    private final Run run;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final double minGain;
    private final boolean anyFree;
    private Entry anchor;
    private Entry best;

    /** The best within the budget, worth its moves or not. */
    private Entry leader;

    /** Of the anchor; made when first needed. */
    private @Nullable LeastGain gain;

    private record Entry(Solution solution, int moves) {}

    /** Starts from the mover's placement, which has forced moves alone. All later plans come in the same mover. */
    Incumbent(Run run, MigrationTracker tracker, double minGain) {
        this.run = run;
        this.tracker = tracker;
        this.minGain = minGain;
        goal = run.goal;
        anyFree = Arrays.stream(run.graph.vertices).anyMatch(tracker::isFree);
        anchor = entry();
        best = anchor;
        leader = anchor;
        run.offer(best.solution);
    }

    Solution best() {
        return best.solution;
    }

    Solution leader() {
        return leader.solution;
    }

    Solution anchor() {
        return anchor.solution;
    }

    /** As {@link #consider}, after choosing the DVFS states anew. */
    boolean tuneAndConsider() {
        Dvfs.tune(tracker.evaluation, goal, run.deadline);
        for (boolean again = true; again; ) {
            int before = tracker.awayCount();
            MoveReverter.undoIdleMoves(tracker, goal, goal.named, run.deadline);
            again = tracker.awayCount() < before && Dvfs.tune(tracker.evaluation, goal, run.deadline);
        }
        return weigh();
    }

    /** Rids the mover's placement of idle moves, and takes it if it is the best worth having. Returns whether it is. */
    boolean consider() {
        MoveReverter.undoIdleMoves(tracker, goal, goal.named, run.deadline);
        return weigh();
    }

    /** By application: whether it has moves in the mover's placement that gain it too little. */
    boolean[] movedInVain() {
        return gain().movedInVain(tracker);
    }

    private boolean weigh() {
        if (!tracker.isWithinBudget()) {
            return false;
        }
        Entry found = entry();
        leader = beats(found, leader) ? found : leader;
        if (found.moves > 0 && !run.deadline.passed() && (anyFree || run.graph.exclusive || run.graph.nodes.scalable)) {
            // The gain may be owed to where the forced moves go, to the order or to the states, which cost nothing.
            while (tracker.awayCount() > 0) {
                tracker.move(tracker.away(0), tracker.home[tracker.away(0)]);
            }
            Dvfs.tune(tracker.evaluation, goal, run.deadline);
            offerAsAnchor(entry());
            tracker.reset(found.solution);
        }
        if (found.moves > 0
                && !run.deadline.passed()
                && Goal.compareExcess(found.solution.score, anchor.solution.score) < 0) {
            MoveReverter.undoIdleMoves(tracker, goal, 0, run.deadline);
            offerAsAnchor(entry());
            tracker.reset(found.solution);
        }
        offerAsAnchor(found);
        if (beats(found, best) && gain().isEnough(tracker)) {
            best = found;
        }
        run.offer(best.solution);
        return best.equals(found);
    }

    private void offerAsAnchor(Entry entry) {
        int order = Goal.compareExcess(entry.solution.score, anchor.solution.score);
        if (order == 0) {
            order = entry.moves != anchor.moves ? entry.moves - anchor.moves : beats(entry, anchor) ? -1 : 1;
        }
        if (order > 0) {
            return;
        }
        anchor = entry;
        gain = null;
        if (!beats(best, anchor) || !gain().isEnough(moverAt(best.solution))) {
            best = anchor;
        }
    }

    private boolean beats(Entry a, Entry b) {
        return MigrationTracker.compare(goal, a.solution.score, a.moves, b.solution.score, b.moves) < 0;
    }

    private LeastGain gain() {
        if (gain == null) {
            gain = new LeastGain(moverAt(anchor.solution).evaluation, goal, minGain);
        }
        return gain;
    }

    private MigrationTracker moverAt(Solution solution) {
        return new MigrationTracker(new Evaluation(run.graph).reset(solution), tracker.home, tracker.allowance);
    }

    private Entry entry() {
        return new Entry(tracker.evaluation.solution(), tracker.awayCount());
    }
}
