package dev.slackline.internal.paper;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Consolidation;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.util.Deadline;

/** Re-Stream's steps in their order. */
public final class ReStreamSteps {
    private ReStreamSteps() {}

    /** Algorithm 1, and then all that {@link #adapt} does. */
    public static Solution place(Graph graph, Deadline deadline) {
        Solution first = LeastSlackFirst.place(graph, deadline);
        if (deadline.passed()) {
            return first;
        }
        MigrationTracker tracker = new MigrationTracker(new Evaluation(graph).reset(first));
        adapt(tracker, deadline);
        return tracker.evaluation.solution();
    }

    /** Algorithm 2 until it gains nothing, Algorithm 3, and DVFS, which chooses every state afresh. */
    public static void adapt(MigrationTracker tracker, Deadline deadline) {
        if (deadline.passed()) {
            return;
        }
        Dvfs.toFullSpeed(tracker.evaluation);
        Repair.run(tracker, deadline);
        CriticalMove critical = new CriticalMove(tracker);
        while (!deadline.passed() && critical.step()) {
            tracker.commit();
        }
        Consolidation.savePower(tracker, deadline);
        Dvfs.savePower(tracker.evaluation, deadline);
    }
}
