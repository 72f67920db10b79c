package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.localsearch.Consolidation;
import dev.slackline.internal.localsearch.Descent;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A bounded last pass over the best placement, with exact prices, for the figures that break ties. */
final class FinalDescent {
    private static final long STEPS = 4 * WorkSlice.STEPS;

    /** How many times more steps the pass gets if the caller has named more than one figure. */
    private static final int MORE_IF_ASKED = 10;

    private FinalDescent() {}

    /** The part of a limit in time that is kept for this pass. */
    static double shareOfTime(Goal goal) {
        return goal.named > 1 ? 0.2 : 0.02;
    }

    private static long steps(Goal goal) {
        return goal.named > 1 ? MORE_IF_ASKED * STEPS : STEPS;
    }

    static void polish(Run run, @Nullable Fleet fleet) {
        Deadline deadline = run.deadline;
        if (deadline.passed()) {
            return;
        }
        Goal goal = run.goal;
        if (fleet != null && !goal.first().isLatency() && run.best().score.feasible()) {
            // Many placements tie in such a figure, and the latency that decides among them needs job moves.
            Deadline share = deadline.share(0.75 * shareOfTime(goal));
            run.offer(fleet.breakTies(run.best(), WorkSlice.ofSteps(share, steps(goal))));
        }
        Evaluation evaluation = new Evaluation(run.graph).reset(run.best());
        List<Figure> named = goal.figures.subList(0, goal.named);
        if (named.stream().anyMatch(figure -> run.graph.dimensions.costsOf(figure).length > 0)) {
            Consolidation.improve(new MigrationTracker(evaluation), goal, deadline);
        }
        Dvfs.tune(evaluation, goal, deadline);
        evaluation.commit();
        new Descent(evaluation, goal, new Rng(run.settings.seed(), -2))
                .improve(WorkSlice.ofSteps(deadline, steps(goal)));
        Dvfs.tune(evaluation, goal, deadline);
        if (goal.compare(evaluation.score(new Score()), run.best().score) < 0) {
            run.offer(evaluation.reset(evaluation.solution()).solution());
        }
    }
}
