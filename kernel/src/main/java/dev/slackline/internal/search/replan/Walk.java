package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * Simulated annealing on exact prices among the placements within a budget. It finds what no descent does: moves that
 * gain only together, and a better use for a move that is already spent. Each move pays a small toll, so that idle ones
 * return as the walk cools.
 */
final class Walk {
    private static final double TRIES_PER_VERTEX = 60;
    private static final double LATER_FIGURE_WEIGHT = 0.02;
    private static final double TOLL_PER_HEAT = 0.03;
    private static final double COLD_PER_HEAT = 0.01;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Goal goal;
    private final Rng rng;
    private final Proposals proposals;
    private final CoolingProgress cooling = new CoolingProgress();
    private final Score present = new Score();
    private final Score trial = new Score();
    private final long stepsPerTry;

    /** What each figure is worth, so that all costs are near 1 whatever the units. */
    private final double[] worth;

    private double heat;
    private double penalty;

    Walk(MigrationTracker tracker, Goal goal, Rng rng) {
        this.tracker = tracker;
        this.goal = goal;
        this.rng = rng;
        evaluation = tracker.evaluation;
        proposals = new Proposals(tracker, rng);
        Graph graph = tracker.graph;
        stepsPerTry = 250L + (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1 : 4);
        worth = new double[goal.figures.size()];
    }

    /** Cools once from the mover's placement, and leaves the mover at the best one met. Returns whether that is another. */
    boolean fly(WorkSlice shift) {
        Solution start = evaluation.solution();
        Solution best = start;
        int bestMoves = tracker.awayCount();
        depart();
        double cost = cost(present);
        while (cooling.goesOn(shift, stepsPerTry)) {
            if (!proposals.change(!present.feasible())) {
                tracker.undoTo(0);
                continue;
            }
            double tried = cost(evaluation.score(trial));
            int order = goal.compare(trial, best.score, goal.named);
            order = order != 0 ? order : tracker.awayCount() - bestMoves;
            if (order < 0 || (order == 0 && goal.compare(trial, best.score) < 0)) {
                best = evaluation.solution();
                bestMoves = tracker.awayCount();
            }
            if (tried - cost <= cooling.between(heat, heat * COLD_PER_HEAT) * rng.exponential()) {
                tracker.commit();
                present.copyFrom(trial);
                cost = tried;
            } else {
                tracker.undoTo(0);
            }
        }
        tracker.reset(best);
        return !best.equals(start);
    }

    private void depart() {
        tracker.commit();
        evaluation.score(present);
        double weight = 1;
        for (int k = 0; k < worth.length; k++) {
            double value = goal.value(present, goal.figures.get(k));
            worth[k] = weight / (value > Double.MIN_NORMAL ? value : 1);
            weight *= LATER_FIGURE_WEIGHT;
        }
        int vertices = tracker.graph.vertexCount;
        // One move changes a figure by less in a larger graph.
        heat = 2 * Math.pow(0.02, rng.fraction()) / (4 + vertices);
        penalty = Math.pow(30, rng.fraction());
        cooling.restart(TRIES_PER_VERTEX * (10 + vertices) * (double) stepsPerTry);
    }

    private double cost(Score score) {
        double broken = 0;
        for (double excess : score.excess) {
            // The constant is the price of breaking a rule at all, which a tiny overflow would otherwise not pay.
            broken = 1.3 * broken + (excess > 0 ? excess + heat / penalty : 0);
        }
        double cost = penalty * broken + TOLL_PER_HEAT * heat * tracker.awayCount();
        for (int k = 0; k < worth.length; k++) {
            cost += worth[k] * goal.value(score, goal.figures.get(k));
        }
        return cost;
    }
}
