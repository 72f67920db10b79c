package dev.slackline.search.colony;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.search.Dice;
import dev.slackline.search.Run;
import dev.slackline.search.Shift;

/** A bounded last pass over the best placement, with exact prices, for the figures that break ties. */
final class Finish {
    private static final long STEPS = 4 * Shift.STEPS;

    private Finish() {}

    /** The part of a limit in time that is kept for this pass: more if the caller cares about more than one figure. */
    static double shareOfTime(Goal goal) {
        return goal.named > 1 ? 0.2 : 0.02;
    }

    static void polish(Run run) {
        if (run.deadline.passed()) {
            return;
        }
        Evaluation evaluation = new Evaluation(run.graph).reset(run.best());
        Descent descent = new Descent(evaluation, run.goal, new Dice(run.settings.seed(), -2));
        if (descent.improve(Shift.ofSteps(run.deadline, run.goal.named > 1 ? 20 * STEPS : STEPS))) {
            run.offer(evaluation.reset(evaluation.solution()).solution());
        }
    }
}
