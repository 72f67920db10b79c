package dev.slackline.internal.search.colony;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.RandomMoves;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * Simulated annealing on exact prices. It knows nothing about the problem's shape, so it serves every objective, rule and
 * timing; since each try pays for the paths that it changes, it suits small graphs and what the specialists leave.
 */
final class SimulatedAnnealing implements Forager {
    private static final double TRIES_PER_VERTEX = 150;
    private static final double LATER_FIGURE_WEIGHT = 0.01;

    private final Graph graph;
    private final Goal goal;
    private final Rng rng;
    private final Evaluation evaluation;
    private final RandomMoves mutator;
    private final CoolingProgress cooling = new CoolingProgress();
    private final Score present = new Score();
    private final Score trial = new Score();

    /** What each figure is worth, so that all costs are near 1 whatever the units. */
    private final double[] worth;

    private @Nullable Solution best;
    private boolean fresh;
    private double hot;
    private double rulePenalty;

    SimulatedAnnealing(Graph graph, Goal goal, Rng rng) {
        this.graph = graph;
        this.goal = goal;
        this.rng = rng;
        evaluation = new Evaluation(graph);
        mutator = new RandomMoves(evaluation, rng);
        worth = new double[goal.figures.size()];
    }

    @Override
    public void depart(Solution source, boolean scouting) {
        evaluation.reset(source).score(present);
        best = scouting ? null : source;
        double weight = 1;
        for (int k = 0; k < worth.length; k++) {
            double value = goal.value(present, goal.figures.get(k));
            worth[k] = weight / (value > Double.MIN_NORMAL ? value : 1);
            weight *= LATER_FIGURE_WEIGHT;
        }
        // One move changes a figure by less in a larger graph.
        hot = (scouting ? 2 : Math.pow(0.02, rng.fraction())) / (4 + graph.vertexCount);
        rulePenalty = Math.pow(30, rng.fraction()) / 3;
        cooling.restart(TRIES_PER_VERTEX * graph.vertexCount * (300.0 + graph.vertexCount + graph.edges.count));
    }

    @Override
    public @Nullable Solution fly(WorkSlice shift) {
        fresh = false;
        while (cooling.goesOn(shift, mutator.stepsOfLastChange())) {
            mutator.change(!present.feasible());
            evaluation.score(trial);
            double rise = cost(trial) - cost(present);
            if (rise <= 0 || rise < cooling.between(hot, hot / 100) * rng.exponential()) {
                accept();
            } else {
                evaluation.undoTo(0);
            }
        }
        return fresh && best != null ? rescored(best) : null;
    }

    @Override
    public boolean hasLanded() {
        return cooling.isOver();
    }

    private void accept() {
        evaluation.commit();
        present.copyFrom(trial);
        if (best == null ? cooling.progress() > 0.5 : goal.compare(present, best.score) < 0) {
            best = evaluation.solution();
            fresh = true;
        }
    }

    /** Running sums are within round-off of the truth; what the colony compares is computed afresh. */
    private Solution rescored(Solution found) {
        Solution walk = evaluation.solution();
        Solution scored = evaluation.reset(found).solution();
        evaluation.reset(walk);
        return scored;
    }

    private double cost(Score score) {
        double broken = 0;
        for (double excess : score.excess) {
            // The constant is the price of breaking a rule at all, which a tiny overflow would otherwise not pay.
            broken = 1.3 * broken + (excess > 0 ? excess + 0.02 * cooling.progress() : 0);
        }
        double cost = rulePenalty * (0.1 + cooling.progress()) * broken;
        for (int k = 0; k < worth.length; k++) {
            cost += worth[k] * goal.value(score, goal.figures.get(k));
        }
        return cost;
    }
}
