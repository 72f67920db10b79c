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
 * The best plan so far that reaches the least gain.
 *
 * <p>The <em>baseline</em> is the plan with the least excess seen, and among those the fewest migrations: the forced moves
 * and the repairs. A plan with more migrations must beat it by the least gain, so a repair cannot justify needless ones.
 */
final class Incumbent {
    private final Run run;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final double minGain;
    private final boolean anyFree;
    private Entry baseline;
    private Entry best;

    /** The best within the budget, whether or not it reaches the least gain. */
    private Entry bestWithinBudget;

    /** Of the baseline; made when first needed. */
    private @Nullable LeastGain gain;

    private record Entry(Solution solution, int moves) {}

    /** Starts from the tracker's placement, which has forced moves alone. All later plans come in the same tracker. */
    Incumbent(Run run, MigrationTracker tracker, double minGain) {
        this.run = run;
        this.tracker = tracker;
        this.minGain = minGain;
        goal = run.goal;
        anyFree = Arrays.stream(run.graph.vertices).anyMatch(tracker::isFree);
        baseline = entry();
        best = baseline;
        bestWithinBudget = baseline;
        run.offer(best.solution);
    }

    Solution best() {
        return best.solution;
    }

    Solution bestWithinBudget() {
        return bestWithinBudget.solution;
    }

    Solution baseline() {
        return baseline.solution;
    }

    /** As {@link #consider}, after choosing the DVFS states anew. */
    boolean tuneAndConsider() {
        Dvfs.tune(tracker.evaluation, goal, run.deadline);
        for (boolean again = true; again; ) {
            int before = tracker.migrationCount();
            MoveReverter.undoUselessMoves(tracker, goal, goal.named, run.deadline);
            again = tracker.migrationCount() < before && Dvfs.tune(tracker.evaluation, goal, run.deadline);
        }
        return judge();
    }

    /** Undoes the tracker's useless moves, and keeps its placement if it is the new best. Returns whether it is. */
    boolean consider() {
        MoveReverter.undoUselessMoves(tracker, goal, goal.named, run.deadline);
        return judge();
    }

    /** By application: whether it has moves in the tracker's placement that gain it too little. */
    boolean[] gainsTooLittle() {
        return gain().gainsTooLittle(tracker);
    }

    private boolean judge() {
        if (!tracker.isWithinBudget()) {
            return false;
        }
        Entry found = entry();
        bestWithinBudget = beats(found, bestWithinBudget) ? found : bestWithinBudget;
        if (found.moves > 0 && !run.deadline.passed() && (anyFree || run.graph.exclusive || run.graph.nodes.scalable)) {
            // The gain may be owed to where the forced moves go, to the order or to the states, which cost nothing.
            while (tracker.migrationCount() > 0) {
                tracker.move(tracker.migrated(0), tracker.home[tracker.migrated(0)]);
            }
            Dvfs.tune(tracker.evaluation, goal, run.deadline);
            offerAsBaseline(entry());
            tracker.reset(found.solution);
        }
        if (found.moves > 0
                && !run.deadline.passed()
                && Goal.compareExcess(found.solution.score, baseline.solution.score) < 0) {
            MoveReverter.undoUselessMoves(tracker, goal, 0, run.deadline);
            offerAsBaseline(entry());
            tracker.reset(found.solution);
        }
        offerAsBaseline(found);
        if (beats(found, best) && gain().isEnough(tracker)) {
            best = found;
        }
        run.offer(best.solution);
        return best.equals(found);
    }

    private void offerAsBaseline(Entry entry) {
        int order = Goal.compareExcess(entry.solution.score, baseline.solution.score);
        if (order == 0) {
            order = entry.moves != baseline.moves ? entry.moves - baseline.moves : beats(entry, baseline) ? -1 : 1;
        }
        if (order > 0) {
            return;
        }
        baseline = entry;
        gain = null;
        if (!beats(best, baseline) || !gain().isEnough(trackerAt(best.solution))) {
            best = baseline;
        }
    }

    private boolean beats(Entry a, Entry b) {
        return MigrationTracker.compare(goal, a.solution.score, a.moves, b.solution.score, b.moves) < 0;
    }

    private LeastGain gain() {
        if (gain == null) {
            gain = new LeastGain(trackerAt(baseline.solution).evaluation, goal, minGain);
        }
        return gain;
    }

    private MigrationTracker trackerAt(Solution solution) {
        return new MigrationTracker(new Evaluation(run.graph).reset(solution), tracker.home, tracker.budget);
    }

    private Entry entry() {
        return new Entry(tracker.evaluation.solution(), tracker.migrationCount());
    }
}
