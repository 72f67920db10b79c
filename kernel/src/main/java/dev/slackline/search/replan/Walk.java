package dev.slackline.search.replan;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Score;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Mover;
import dev.slackline.search.Cooling;
import dev.slackline.search.Dice;
import dev.slackline.search.Shift;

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

    private final Mover mover;
    private final Evaluation evaluation;
    private final Goal goal;
    private final Dice dice;
    private final Proposals proposals;
    private final Cooling cooling = new Cooling();
    private final Score present = new Score();
    private final Score trial = new Score();
    private final long stepsPerTry;

    /** What each figure is worth, so that all costs are near 1 whatever the units. */
    private final double[] worth;

    private double heat;
    private double penalty;

    Walk(Mover mover, Goal goal, Dice dice) {
        this.mover = mover;
        this.goal = goal;
        this.dice = dice;
        evaluation = mover.evaluation;
        proposals = new Proposals(mover, dice);
        Graph graph = mover.graph;
        stepsPerTry = 250L + (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1 : 4);
        worth = new double[goal.figures.size()];
    }

    /** Cools once from the mover's placement, and leaves the mover at the best one met. Returns whether that is another. */
    boolean fly(Shift shift) {
        Solution start = evaluation.solution();
        Solution best = start;
        int bestMoves = mover.awayCount();
        depart();
        double cost = cost(present);
        while (cooling.goesOn(shift, stepsPerTry)) {
            if (!proposals.change(!present.feasible())) {
                mover.undoTo(0);
                continue;
            }
            double tried = cost(evaluation.score(trial));
            int order = goal.compare(trial, best.score, goal.named);
            order = order != 0 ? order : mover.awayCount() - bestMoves;
            if (order < 0 || (order == 0 && goal.compare(trial, best.score) < 0)) {
                best = evaluation.solution();
                bestMoves = mover.awayCount();
            }
            if (tried - cost <= cooling.between(heat, heat * COLD_PER_HEAT) * dice.exponential()) {
                mover.commit();
                present.copyFrom(trial);
                cost = tried;
            } else {
                mover.undoTo(0);
            }
        }
        mover.reset(best);
        return !best.equals(start);
    }

    private void depart() {
        mover.commit();
        evaluation.score(present);
        double weight = 1;
        for (int k = 0; k < worth.length; k++) {
            double value = goal.value(present, goal.figures.get(k));
            worth[k] = weight / (value > Double.MIN_NORMAL ? value : 1);
            weight *= LATER_FIGURE_WEIGHT;
        }
        int vertices = mover.graph.vertexCount;
        // One move changes a figure by less in a larger graph.
        heat = 2 * Math.pow(0.02, dice.fraction()) / (4 + vertices);
        penalty = Math.pow(30, dice.fraction());
        cooling.restart(TRIES_PER_VERTEX * (10 + vertices) * (double) stepsPerTry);
    }

    private double cost(Score score) {
        double broken = 0;
        for (double excess : score.excess) {
            // The constant is the price of breaking a rule at all, which a tiny overflow would otherwise not pay.
            broken = 1.3 * broken + (excess > 0 ? excess + heat / penalty : 0);
        }
        double cost = penalty * broken + TOLL_PER_HEAT * heat * mover.awayCount();
        for (int k = 0; k < worth.length; k++) {
            cost += worth[k] * goal.value(score, goal.figures.get(k));
        }
        return cost;
    }
}
