package dev.slackline.internal.localsearch;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;

/**
 * Simulated annealing on exact prices, within a migration budget if the tracker has one. It assumes nothing about the
 * problem, so it serves every objective, rule and timing. Each try repairs the paths that it changes, so it suits small
 * graphs and few moves. The loop allocates nothing.
 *
 * <p>With figures f(k) in the goal's order and progress p from 0 to 1, the cost is
 * {@code sum(0.01^k * f(k) / start(k)) + penalty * (0.1 + p) * excess + 0.03 * hot * price of the migrations}. The last term sends
 * vertices home whose move gains nothing.
 */
public final class Annealer {
    private static final double LATER_FIGURE_WEIGHT = 0.01;
    private static final double MIGRATION_COST_PER_HOT = 0.03;
    private static final double COLD_PER_HOT = 0.01;

    /** How much more a rule's excess counts than that of the next less grave one. */
    private static final double GRAVER_RULE_WEIGHT = 1.3;

    /** Added by the end to the excess of each broken rule, since a tiny overflow would otherwise be almost free. */
    private static final double FIXED_EXCESS = 0.02;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Goal goal;
    private final Rng rng;
    private final RandomMoves moves;
    private final CoolingProgress cooling = new CoolingProgress();
    private final Score present = new Score();
    private final Score trial = new Score();
    private final double[] figureWeights;
    private double hot;
    private double penalty;

    private final Score bestScore = new Score();
    private final int[] bestNodeOf;
    private final int[] bestStateOf;
    private final int[] bestOrder;
    private double bestPrice;
    private boolean hasBest;

    public Annealer(MigrationTracker tracker, Goal goal, Rng rng) {
        this.tracker = tracker;
        this.goal = goal;
        this.rng = rng;
        evaluation = tracker.evaluation;
        moves = new RandomMoves(tracker, rng);
        figureWeights = new double[goal.figures.size()];
        bestNodeOf = new int[tracker.graph.vertexCount];
        bestStateOf = new int[tracker.graph.nodes.count];
        bestOrder = tracker.graph.vertices.clone();
    }

    /**
     * Begins a cooling of so many steps from the tracker's placement.
     *
     * @param diversify whether to start hot and forget that placement, rather than to search for a better one near it
     */
    public void restart(double steps, boolean diversify) {
        tracker.commit();
        keepAsBest(evaluation.score(present));
        hasBest = !diversify;
        double weight = 1;
        for (int k = 0; k < figureWeights.length; k++) {
            double value = goal.value(present, goal.figures.get(k));
            figureWeights[k] = weight / (value > Double.MIN_NORMAL ? value : 1);
            weight *= LATER_FIGURE_WEIGHT;
        }
        // One move changes a figure by less in a larger graph.
        hot = (diversify ? 2 : 1.5 * Math.pow(0.02, rng.fraction())) / (4 + tracker.graph.vertexCount);
        penalty = Math.pow(30, rng.fraction()) / 2;
        cooling.restart(steps);
    }

    /** Works until the slice or the cooling is over. Returns whether {@link #best} has changed. */
    public boolean anneal(WorkSlice slice) {
        boolean improved = false;
        while (cooling.goesOn(slice, moves.stepsOfLastChange())) {
            double before = cost(present);
            if (!moves.change(!present.feasible())) {
                tracker.undoTo(0);
                continue;
            }
            double rise = cost(evaluation.score(trial)) - before;
            boolean accepted = rise <= 0 || rise < cooling.between(hot, hot * COLD_PER_HOT) * rng.exponential();
            if (hasBest ? beatsBest(trial) : accepted && cooling.progress() > 0.5) {
                keepAsBest(trial);
                improved = true;
            }
            if (accepted) {
                tracker.commit();
                present.copyFrom(trial);
            } else {
                tracker.undoTo(0);
            }
        }
        return improved;
    }

    public boolean isCold() {
        return cooling.isOver();
    }

    /** The best placement of this cooling, scored afresh: running sums are exact only to round-off. */
    public Solution best() {
        Solution current = evaluation.solution();
        Solution best = evaluation.reset(bestNodeOf, bestStateOf, bestOrder).solution();
        evaluation.reset(current);
        return best;
    }

    /** By the rules and the named figures, then by the cheaper migration, and then by the other figures. */
    private boolean beatsBest(Score score) {
        int order = goal.compare(score, bestScore, goal.named);
        order = order != 0 ? order : Tolerance.compare(1 + tracker.price(), 1 + bestPrice);
        return (order != 0 ? order : goal.compare(score, bestScore)) < 0;
    }

    private void keepAsBest(Score score) {
        hasBest = true;
        bestScore.copyFrom(score);
        bestPrice = tracker.price();
        System.arraycopy(evaluation.loads.nodeOf, 0, bestNodeOf, 0, bestNodeOf.length);
        System.arraycopy(evaluation.loads.stateOf, 0, bestStateOf, 0, bestStateOf.length);
        for (int vertex = 0; tracker.graph.exclusive && vertex < bestOrder.length; vertex++) {
            bestOrder[evaluation.positionOf(vertex)] = vertex;
        }
    }

    private double cost(Score score) {
        double excess = 0;
        for (double ofRule : score.excess) {
            excess = GRAVER_RULE_WEIGHT * excess + (ofRule > 0 ? ofRule + FIXED_EXCESS * cooling.progress() : 0);
        }
        double cost = penalty * (0.1 + cooling.progress()) * excess + MIGRATION_COST_PER_HOT * hot * tracker.price();
        for (int k = 0; k < figureWeights.length; k++) {
            cost += figureWeights[k] * goal.countedValue(score, k);
        }
        return cost;
    }
}
