package dev.slackline.search.colony;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Score;
import dev.slackline.search.Dice;
import dev.slackline.search.Shift;

/** Makes random changes and keeps those that are better by the whole objective, until none has been for a while. */
final class Descent {
    private static final int FAILURES_PER_VERTEX = 40;

    private final Evaluation evaluation;
    private final Goal goal;
    private final Mutator mutator;

    Descent(Evaluation evaluation, Goal goal, Dice dice) {
        this.evaluation = evaluation;
        this.goal = goal;
        mutator = new Mutator(evaluation, dice);
    }

    void improve(Shift shift) {
        Score present = evaluation.score(new Score());
        Score trial = new Score();

        long patience = (long) FAILURES_PER_VERTEX * evaluation.graph.vertexCount;
        for (long failures = 0; failures < patience && shift.goesOn(mutator.stepsOfLastChange()); failures++) {
            mutator.change(!present.feasible());
            if (goal.compare(evaluation.score(trial), present) < 0) {
                evaluation.commit();
                present.copyFrom(trial);

                failures = 0;
            } else {
                evaluation.undoTo(0);
            }
        }
    }
}
