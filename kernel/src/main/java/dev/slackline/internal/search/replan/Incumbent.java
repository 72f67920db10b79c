package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The best plan so far that reaches the least gain.
 *
 * <p>The <em>baseline</em> is the plan with the best {@link RuleStanding} seen, and among those the fewest moves: the forced
 * moves and the repairs. A plan with more moves must beat it by the least gain, so a repair cannot justify needless ones.
 */
final class Incumbent {
    private final Run run;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final double minGain;
    private final boolean anyFree;
    private final RuleStanding start;
    private Candidate baseline;
    private Candidate best;

    /** The best within the budget, whether or not it reaches the least gain. */
    private Candidate bestWithinBudget;

    /** Of the baseline; made when first needed. */
    private @Nullable LeastGain gain;

    /** Starts from the tracker's placement, which has forced moves alone. All later plans come in the same tracker. */
    Incumbent(Run run, Goal goal, MigrationTracker tracker, double minGain) {
        this.run = run;
        this.goal = goal;
        this.tracker = tracker;
        this.minGain = minGain;
        anyFree = Arrays.stream(run.graph.vertices).anyMatch(tracker::isFree);
        start = RuleStanding.ofStart(tracker.evaluation, minGain);
        baseline = new Candidate(tracker.evaluation.solution(), start, tracker.cost());
        best = baseline;
        bestWithinBudget = baseline;
        run.offer(best.solution());
    }

    Solution best() {
        return best.solution();
    }

    Solution bestWithinBudget() {
        return bestWithinBudget.solution();
    }

    Solution baseline() {
        return baseline.solution();
    }

    /** As {@link #consider}, after choosing the DVFS states anew. */
    boolean tuneAndConsider() {
        Dvfs.tune(tracker.evaluation, goal, run.deadline);
        for (boolean again = true; again; ) {
            int before = tracker.migrationCount();
            cheapen();
            again = tracker.migrationCount() < before && Dvfs.tune(tracker.evaluation, goal, run.deadline);
        }
        return judge();
    }

    /** Makes the tracker's moves as cheap as it can, and keeps its placement if it is the new best. Returns whether it is. */
    boolean consider() {
        cheapen();
        return judge();
    }

    /** Takes the tracker's placement just as it is, if the budget and the least gain allow that. */
    boolean adopt() {
        Candidate found = candidate();
        int rules = found.rules().compareTo(baseline.rules());
        boolean noWorse = goal.compareFigures(found.solution().score, baseline.solution().score, goal.named) <= 0;
        boolean needsNoGain =
                minGain == 0 || found.cost().moves() <= baseline.cost().moves();
        boolean allowed = tracker.isWithinBudget()
                && found.rules().compareSeverity(start) <= 0
                && (rules != 0 ? rules < 0 : (needsNoGain && noWorse) || gain().isEnough(tracker));
        if (allowed) {
            best = found;
            run.offer(best.solution());
        }
        return allowed;
    }

    /** By application: whether it has moves in the tracker's placement that gain it too little. */
    boolean[] gainsTooLittle() {
        return gain().gainsTooLittle(tracker);
    }

    private void cheapen() {
        MoveReverter.undoUselessMoves(tracker, goal, run.deadline);
        if (run.settings.cycles() > 0 && MoveSubstitution.cheapen(tracker, goal, run.deadline)) {
            MoveReverter.undoUselessMoves(tracker, goal, run.deadline);
        }
    }

    private boolean judge() {
        if (!tracker.isWithinBudget()) {
            return false;
        }
        Candidate found = candidate();
        if (found.rules().compareSeverity(start) > 0) {
            return false;
        }
        bestWithinBudget = found.compareTo(bestWithinBudget, goal) < 0 ? found : bestWithinBudget;
        boolean moves = found.cost().moves() > 0;
        if (moves && !run.deadline.passed() && (anyFree || run.graph.exclusive || run.graph.nodes.scalable)) {
            // The gain may be owed to where the forced moves go, to the order or to the states, which cost nothing.
            while (tracker.migrationCount() > 0) {
                tracker.move(tracker.migrated(0), tracker.home[tracker.migrated(0)]);
            }
            Dvfs.tune(tracker.evaluation, goal, run.deadline);
            offerAsBaseline(candidate());
            tracker.reset(found.solution());
        }
        if (moves && !run.deadline.passed() && found.rules().compareTo(baseline.rules()) < 0) {
            MoveReverter.keepRepairsOnly(tracker, found.rules(), run.deadline);
            offerAsBaseline(candidate());
            tracker.reset(found.solution());
        }
        offerAsBaseline(found);
        if (found.compareTo(best, goal) < 0 && gain().isEnough(tracker)) {
            best = found;
        }
        run.offer(best.solution());
        return best.equals(found);
    }

    private void offerAsBaseline(Candidate candidate) {
        if (candidate.compareAsRepair(baseline, goal) >= 0 || candidate.rules().compareSeverity(start) > 0) {
            return;
        }
        baseline = candidate;
        gain = null;
        if (best.compareTo(baseline, goal) >= 0 || !gain().isEnough(trackerAt(best.solution()))) {
            best = baseline;
        }
    }

    private LeastGain gain() {
        if (gain == null) {
            gain = new LeastGain(new Evaluation(run.graph).reset(baseline.solution()), goal, minGain);
        }
        return gain;
    }

    private MigrationTracker trackerAt(Solution solution) {
        return new MigrationTracker(new Evaluation(run.graph).reset(solution), tracker.migrations);
    }

    private Candidate candidate() {
        return new Candidate(tracker.evaluation.solution(), start.of(tracker.evaluation), tracker.cost());
    }
}
