package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.state.SearchState;
import org.jspecify.annotations.Nullable;

/** Keeps the best placement that a {@link SearchState} has had, and scores it exactly when that is worth the time. */
final class BestReporter {
    /** The least work between two reports: three times what scoring one costs. It grows to a third of the work done. */
    private static final long STEPS_PER_VERTEX_BETWEEN_REPORTS = 200;

    private final SearchState state;

    /** The caller's graph, in which narrow bundles are spelt out. */
    private final Graph original;

    private double objective;
    private double violation;
    private long startedAt;
    private long reportAt;
    private boolean unreported;
    private @Nullable Solution reported;
    private @Nullable Evaluation evaluation;

    BestReporter(SearchState state, Graph original) {
        this.state = state;
        this.original = original;
    }

    /** Makes the present placement the best one, without reporting it. */
    void restart() {
        startedAt = state.assignment.steps;
        keep();
        reported = null;
        unreported = false;
        postpone();
    }

    void keepIfBetter() {
        double now = state.violation();
        if (now == 0 ? violation > 0 || state.merit() < objective - 1e-12 : now < violation && state.isWithinBudget()) {
            keep();
        }
    }

    /** Has the next {@link #report} come at once. */
    void hasten() {
        reportAt = 0;
    }

    int[] nodes() {
        return state.nodesAt(state.best);
    }

    @Nullable
    Solution lastReport() {
        return reported;
    }

    /** The best placement if it is unreported and a report is due, as the last one always is; otherwise null. */
    @Nullable
    Solution report(boolean lastChance) {
        if (!unreported || !(lastChance || state.assignment.steps >= reportAt)) {
            return null;
        }
        unreported = false;
        postpone();
        reported = score(nodes());
        return reported;
    }

    /** In the state's DVFS states. */
    Solution score(int[] nodeOf) {
        if (evaluation == null) {
            evaluation = new Evaluation(original);
        }
        return evaluation
                .reset(nodeOf, state.assignment.rows.stateOf, original.vertices)
                .solution();
    }

    private void keep() {
        state.best.take();
        objective = state.merit();
        violation = state.violation();
        unreported = true;
    }

    private void postpone() {
        long steps = state.assignment.steps;
        reportAt = steps + Math.max(STEPS_PER_VERTEX_BETWEEN_REPORTS * original.vertexCount, (steps - startedAt) / 3);
    }
}
