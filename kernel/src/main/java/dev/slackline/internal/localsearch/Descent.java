package dev.slackline.internal.localsearch;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/** Makes random changes and keeps those that are better by the whole objective, until none has been for a while. */
public final class Descent {
    private static final int FAILURES_PER_VERTEX = 40;

    private final Evaluation evaluation;
    private final MigrationTracker tracker;
    private final Goal goal;
    private final RandomMoves moves;

    public Descent(Evaluation evaluation, Goal goal, Rng rng) {
        this.evaluation = evaluation;
        this.goal = goal;
        tracker = new MigrationTracker(evaluation);
        moves = new RandomMoves(tracker, rng);
    }

    public void improve(WorkSlice slice) {
        Score present = evaluation.score(new Score());
        Score trial = new Score();

        long mostFailures = (long) FAILURES_PER_VERTEX * evaluation.graph.vertexCount;
        for (long failures = 0; failures < mostFailures && slice.goesOn(moves.stepsOfLastChange()); failures++) {
            if (moves.change(!present.feasible()) && goal.compare(evaluation.score(trial), present) < 0) {
                tracker.commit();
                present.copyFrom(trial);

                failures = 0;
            } else {
                tracker.undoTo(0);
            }
        }
    }
}
