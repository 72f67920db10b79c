package dev.slackline.search.colony;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Figure;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Score;
import dev.slackline.heuristic.Consolidation;
import dev.slackline.heuristic.Deadline;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.Scaling;
import dev.slackline.search.Dice;
import dev.slackline.search.Run;
import dev.slackline.search.Shift;
import java.util.List;

/** A bounded last pass over the best placement, with exact prices, for the figures that break ties. */
final class Finish {
    private static final long STEPS = 4 * Shift.STEPS;

    /** How many times more steps the pass gets if the caller has named more than one figure. */
    private static final int MORE_IF_ASKED = 10;

    private Finish() {}

    /** The part of a limit in time that is kept for this pass. */
    static double shareOfTime(Goal goal) {
        return goal.named > 1 ? 0.2 : 0.02;
    }

    static void polish(Run run) {
        Deadline deadline = run.deadline;
        if (deadline.passed()) {
            return;
        }
        Goal goal = run.goal;
        Evaluation evaluation = new Evaluation(run.graph).reset(run.best());
        List<Figure> named = goal.figures.subList(0, goal.named);
        if (named.contains(Figure.POWER) || named.contains(Figure.NODES_USED)) {
            Consolidation.improve(new Mover(evaluation), goal, deadline);
        }
        Scaling.tune(evaluation, goal, deadline);
        evaluation.commit();
        new Descent(evaluation, goal, new Dice(run.settings.seed(), -2))
                .improve(Shift.ofSteps(deadline, goal.named > 1 ? MORE_IF_ASKED * STEPS : STEPS));
        Scaling.tune(evaluation, goal, deadline);
        if (goal.compare(evaluation.score(new Score()), run.best().score) < 0) {
            run.offer(evaluation.reset(evaluation.solution()).solution());
        }
    }
}
