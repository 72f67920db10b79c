package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Shortlist;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The best plan so far that reaches the least gain.
 *
 * <p>The <em>baseline</em> is the plan with the best {@link RuleStanding} seen, and among those the fewest moves: the forced
 * moves and the repairs. A plan with more moves must beat it by the least gain, so a repair cannot justify needless ones, and
 * each of its {@link Changes} must earn that gain by itself.
 */
final class Incumbent {
    private final Run run;
    private final Goal goal;
    private final MigrationTracker tracker;
    private final double minGain;
    private final boolean anyFree;
    private final RuleStanding start;
    private final Candidate forcedOnly;
    private Candidate baseline;
    private Candidate best;

    /** The plans within the budget, whether or not they reach the least gain. */
    private final Shortlist<Candidate> withinBudget;

    /** The goal with the ceilings that those plans set. */
    private Goal relaxed;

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
        forcedOnly = new Candidate(tracker.evaluation.solution(), start, tracker.cost());
        baseline = forcedOnly;
        best = forcedOnly;
        withinBudget = Candidate.shortlist(goal);
        withinBudget.add(forcedOnly);
        relaxed = goal;
        run.offer(best.solution());
    }

    Solution best() {
        return best.solution();
    }

    /** As {@link Run#best(int)}, of the plans within the budget. */
    Solution bestWithinBudget(int rank) {
        return withinBudget.best(rank).solution();
    }

    /** As {@link Run#goalFor}, of the plans within the budget. */
    Goal goalFor(int rank) {
        return withinBudget.goalFor(rank);
    }

    Solution forcedOnly() {
        return forcedOnly.solution();
    }

    Solution baseline() {
        return baseline.solution();
    }

    /** As {@link #consider}, with the DVFS states and the moves chosen anew for a goal that may have ceilings. */
    void tuneAndConsider(Goal aim) {
        Dvfs.tune(tracker.evaluation, aim, run.deadline);
        for (boolean again = true; again; ) {
            int before = tracker.migrationCount();
            cheapen(aim);
            again = tracker.migrationCount() < before && Dvfs.tune(tracker.evaluation, aim, run.deadline);
        }
        judge(aim);
    }

    /** Makes the tracker's moves as cheap as it can, and keeps its placement if it is the new best. */
    void consider() {
        cheapen(goal);
        judge(goal);
    }

    /** Takes the tracker's placement just as it is, if the budget and the least gain allow that. */
    boolean adopt() {
        Candidate found = candidate();
        int rules = found.rules().compareTo(baseline.rules());
        boolean noWorse = relaxed.compareFigures(found.solution().score, baseline.solution().score, goal.named) <= 0;
        boolean needsNoGain =
                minGain == 0 || found.cost().moves() <= baseline.cost().moves();
        boolean allowed = tracker.isWithinBudget()
                && found.rules().compareSeverity(start) <= 0
                && (rules != 0 ? rules < 0 : (needsNoGain && noWorse) || earns(tracker));
        if (allowed) {
            best = found;
            run.offer(best.solution());
        }
        return allowed;
    }

    private void cheapen(Goal aim) {
        MoveReverter.undoUselessMoves(tracker, aim, run.deadline);
        while (run.settings.cycles() > 0 && MoveSubstitution.cheapen(tracker, aim, run.deadline)) {
            MoveReverter.undoUselessMoves(tracker, aim, run.deadline);
        }
    }

    /** It may leave the tracker at a part of its plan. */
    private void judge(Goal aim) {
        if (!tracker.isWithinBudget()) {
            return;
        }
        Candidate found = candidate();
        if (found.rules().compareSeverity(start) > 0) {
            return;
        }
        boolean moves = found.cost().moves() > 0;
        if (moves && !run.deadline.passed() && (anyFree || run.graph.exclusive || run.graph.nodes.scalable)) {
            // The gain may be owed to where the forced moves go, to the order or to the states, which cost nothing.
            while (tracker.migrationCount() > 0) {
                tracker.move(tracker.migrated(0), tracker.home[tracker.migrated(0)]);
            }
            Dvfs.tune(tracker.evaluation, relaxed, run.deadline);
            offerAsBaseline(candidate());
            tracker.reset(found.solution());
        }
        if (moves && !run.deadline.passed() && found.rules().compareTo(baseline.rules()) < 0) {
            MoveReverter.keepRepairsOnly(tracker, found.rules(), run.deadline);
            offerAsBaseline(candidate());
            tracker.reset(found.solution());
        }
        offerAsBaseline(found);
        if (found.compareTo(best, relaxed) < 0) {
            if (changes(tracker).undoUnearned()) {
                cheapen(aim);
                judge(aim);
            } else if (gain().isEnough(tracker)) {
                best = found;
            }
        }
        run.offer(best.solution());
    }

    private void offerAsBaseline(Candidate candidate) {
        if (candidate.rules().compareSeverity(start) > 0) {
            return;
        }
        List<Candidate> known = new ArrayList<>(List.of(baseline, best, candidate));
        if (withinBudget.add(candidate) && goal.tolerance > 0) {
            // Other ceilings can bring back a plan that was beaten.
            relaxed = withinBudget.goalFor(goal.named);
            known.add(forcedOnly);
            known.addAll(withinBudget.candidates());
        } else if (candidate.compareAsRepair(baseline, relaxed) >= 0) {
            return;
        }
        baseline = Collections.min(known, (a, b) -> a.compareAsRepair(b, relaxed));
        gain = null;
        best = baseline;
        for (Candidate plan : known) {
            if (plan.compareTo(best, relaxed) < 0 && earns(trackerAt(plan.solution()))) {
                best = plan;
            }
        }
    }

    private boolean earns(MigrationTracker plan) {
        return gain().isEnough(plan) && changes(plan).allEarn();
    }

    private Changes changes(MigrationTracker plan) {
        return new Changes(plan, relaxed, start, minGain, run.deadline);
    }

    private LeastGain gain() {
        if (gain == null) {
            gain = new LeastGain(new Evaluation(run.graph).reset(baseline.solution()), relaxed, minGain);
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
