package dev.slackline.internal.search.exact;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Shortlist;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A complete search that can be carried on in slices. It settles the objective's figures one after another, each by a
 * search for anything better than the best placement known. Under a tolerance a named figure is first settled only up to
 * its ceiling, and exactly once the last named one is.
 *
 * <p>When the first figure is not settled soon, a few short searches under lower cutoffs bisect the gap. Each that is
 * exhausted raises the lower bound. One thread at a time may {@link #work}, and the run's own must {@link #report}.
 */
public final class LexicographicSearch {
    private static final long STEPS_BEFORE_PROBING = 4 * WorkSlice.STEPS;
    private static final long STEPS_PER_PROBE = WorkSlice.STEPS / 2;
    private static final int PROBES = 6;

    private final Graph graph;
    private final Goal goal;
    private final Bounds bounds;
    private final BranchAndBound tree;
    private final Shortlist<Solution> found;

    /** The figures in the order in which they are settled. */
    private final List<Figure> stages;

    private Solution best;
    private ObjectiveCutoffs cutoffs;
    private int settledFigures;

    /** No feasible placement has less of the lowered figure, given those settled. */
    private double lowerBound;

    private int probesLeft = PROBES;
    private long stepsLeft = STEPS_BEFORE_PROBING;

    /** What the present probe tries to beat, or NaN; and the least value that a probe has failed to rule out. */
    private double probe = Double.NaN;

    private double undecided = Double.POSITIVE_INFINITY;

    private LexicographicSearch(ExpandedProblem problem, Bounds bounds, Goal goal, Solution start) {
        this.bounds = bounds;
        this.goal = goal;
        graph = problem.graph;
        found = new Shortlist<>(goal, solution -> solution.score);
        found.add(start);
        best = start;
        stages = new ArrayList<>(goal.figures);
        if (goal.tolerance > 0) {
            stages.addAll(goal.named, goal.figures.subList(0, goal.named - 1));
        }
        tree = new BranchAndBound(problem);
        cutoffs = new ObjectiveCutoffs(graph, goal, stages.subList(0, 1), bounds.latency().unit);
        lowerBound = bounds.of(goal.first());
        tree.reset();
    }

    /** Empty if the problem is so large that no search could end. */
    public static Optional<LexicographicSearch> of(Graph graph, Goal goal, Solution start) {
        Bounds bounds = new Bounds(graph);
        return ExpandedProblem.of(bounds.best).map(problem -> new LexicographicSearch(problem, bounds, goal, start));
    }

    /** Whether the best placement is the optimum in every figure, or nothing is feasible. */
    public boolean isDone() {
        return settledFigures == stages.size();
    }

    /** Searches for something better than the best that it, or anybody else, knows. */
    public void work(WorkSlice slice, List<Solution> known) {
        known.forEach(this::consider);
        while (!isDone()) {
            if (Double.isNaN(probe) && (tree.isExhausted() || reachesBound())) {
                settle();
                continue;
            }
            long steps = tree.stepsOfNextRound();
            Solution leaf = tree.advance(cutoffs);
            if (leaf != null) {
                consider(leaf);
            }
            stepsLeft -= steps;
            if (Double.isNaN(probe) ? mayProbe() : stepsLeft < 0 || tree.isExhausted()) {
                nextProbe();
            }
            if (!slice.goesOn(steps)) {
                return;
            }
        }
    }

    /** Tells the run what was found and proved. */
    public void report(Run run) {
        found.candidates().forEach(run::offer);
        if (settledFigures > 0) {
            run.markExhausted();
        } else {
            run.raiseBound(goal.first(), lowerBound);
        }
    }

    private void consider(Solution solution) {
        if (found.add(solution)) {
            best = found.best(settledFigures);
        }
        aim();
    }

    private void aim() {
        cutoffs.aim(best.score, probe < value() ? probe : value());
    }

    private double value() {
        return goal.value(best.score, cutoffs.lowered);
    }

    private boolean reachesBound() {
        return best.score.feasible() && !Tolerance.exceeds(value(), lowerBound);
    }

    private void settle() {
        settledFigures = best.score.feasible() ? settledFigures + 1 : stages.size();
        if (!isDone()) {
            best = found.best(settledFigures);
            cutoffs = new ObjectiveCutoffs(
                    graph, found.goalFor(settledFigures), stages.subList(0, settledFigures + 1), bounds.latency().unit);
            int rank = goal.figures.indexOf(cutoffs.lowered);
            // A figure that is settled for the second time has a proved least value.
            lowerBound = rank < Math.min(settledFigures, goal.named)
                    ? goal.value(found.best(rank).score, cutoffs.lowered)
                    : bounds.of(cutoffs.lowered);
            tree.reset();
            aim();
        }
    }

    private boolean mayProbe() {
        return stepsLeft < 0 && probesLeft > 0 && settledFigures == 0 && best.score.feasible() && !tree.isExhausted();
    }

    private void nextProbe() {
        if (!Double.isNaN(probe) && tree.isExhausted()) {
            lowerBound = Math.max(lowerBound, cutoffs.leastRuledIn(Math.min(probe, value())));
        } else if (!Double.isNaN(probe)) {
            undecided = probe;
        }
        boolean goesOn = probesLeft-- > 0 && !reachesBound();
        probe = goesOn ? (lowerBound + Math.max(lowerBound, Math.min(undecided, value()))) / 2 : Double.NaN;
        stepsLeft = STEPS_PER_PROBE;
        tree.reset();
        aim();
    }
}
