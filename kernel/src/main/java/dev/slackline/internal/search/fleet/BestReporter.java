package dev.slackline.internal.search.fleet;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.state.SearchState;
import org.jspecify.annotations.Nullable;

/** Keeps the best placement that a {@link SearchState} has had, and scores it exactly when that is worth the time. */
final class BestReporter {
    /** Scoring a placement costs about a tenth of this. */
    private static final long STEPS_PER_VERTEX_BETWEEN_REPORTS = 600;

    private final SearchState state;

    /** The caller's graph, in which narrow bundles are spelt out. */
    private final Graph original;

    private double objective;
    private double violation;
    private long reportAt;
    private boolean unreported;
    private @Nullable Solution reported;
    private @Nullable Evaluation evaluation;

    BestReporter(SearchState state, Graph original) {
        this.state = state;
        this.original = original;
    }

    /** Forgets all before the present placement, which needs no report. */
    void restart() {
        keep();
        reported = null;
        unreported = false;
        postpone();
    }

    void keepIfBetter() {
        double now = state.violation();
        if (now < violation || (now == 0 && state.objective() < objective - 1e-12)) {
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

    /** The best placement, if that is new and either this is the last chance or it is time. */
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
        objective = state.objective();
        violation = state.violation();
        unreported = true;
    }

    private void postpone() {
        reportAt = state.assignment.steps + STEPS_PER_VERTEX_BETWEEN_REPORTS * original.vertexCount;
    }
}
