package dev.slackline.heuristic;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;

/** Re-Stream's steps in their order. */
public final class ReStreamSteps {
    private ReStreamSteps() {}

    /** Algorithm 1, and then all that {@link #adapt} does. */
    public static Solution place(Graph graph, Deadline deadline) {
        Mover mover = new Mover(new Evaluation(graph).reset(FirstPlacement.place(graph)));
        adapt(mover, deadline);
        return mover.evaluation.solution();
    }

    /** Algorithm 2 until it gains nothing, Algorithm 3, and DVFS, which chooses every state afresh. */
    public static void adapt(Mover mover, Deadline deadline) {
        Scaling.toFullSpeed(mover.evaluation);
        Repair.run(mover, deadline);
        CriticalMove critical = new CriticalMove(mover);
        while (!deadline.passed() && critical.step()) {
            mover.commit();
        }
        Consolidation.savePower(mover, deadline);
        Scaling.savePower(mover.evaluation, deadline);
    }
}
