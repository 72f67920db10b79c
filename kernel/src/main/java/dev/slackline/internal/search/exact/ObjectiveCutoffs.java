package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import java.util.List;

/**
 * What a placement must stay within to be of interest. The figures are settled one after another: the one being
 * {@link #lowered} must beat the best placement, those before it must tie with it or keep their ceilings, and
 * those after it are free.
 */
final class ObjectiveCutoffs {
    /** Keeps a cutoff that is a whole number clear of the round-off in a sum that reaches it. */
    private static final double CLEARANCE = 1 + 1e-12;

    final Figure lowered;

    /** Whether a lower DVFS state can be of use. Under contention, slowing a node can shorten its queues. */
    final boolean statesMatter;

    private final Goal goal;
    private final List<Figure> figures;
    private final double unit;
    private final double[] most;

    /** The figures are those settled and then the lowered one. The unit is that of latencies at full frequency, or 0. */
    ObjectiveCutoffs(Graph graph, Goal goal, List<Figure> figures, double unit) {
        this.goal = goal;
        this.figures = figures;
        lowered = figures.get(figures.size() - 1);
        statesMatter = graph.nodes.scalable
                && (graph.contention
                        || figures.stream()
                                .anyMatch(figure -> figure == Figure.POWER || figure.kind == Figure.Kind.IMBALANCE));
        this.unit = lowered == Figure.NODES_USED ? 1 : lowered == Figure.LATENCY && !statesMatter ? unit : 0;
        most = new double[figures.size()];
    }

    /** Aims below {@code value} in the lowered figure. Until there is a feasible score, any placement is of interest. */
    void aim(Score best, double value) {
        for (int k = 0; k < most.length; k++) {
            double tie = Math.max(goal.value(best, figures.get(k)), goal.ceiling(k)) * (1 + Tolerance.RELATIVE);
            most[k] = !best.feasible() ? Double.POSITIVE_INFINITY : k < most.length - 1 ? tie : below(value);
        }
    }

    /** Infinite for a free figure. */
    double of(Figure figure) {
        int rank = figures.lastIndexOf(figure);
        return rank < 0 ? Double.POSITIVE_INFINITY : most[rank];
    }

    /** The least that the lowered figure can be when nothing is below {@code value}. */
    double leastRuledIn(double value) {
        return unit == 0 ? value : Math.ceil(value / (1 + Tolerance.RELATIVE) / unit) * unit;
    }

    private double below(double value) {
        double beaten = value / (1 + Tolerance.RELATIVE);
        return unit == 0 ? beaten : Math.min(beaten, (Math.ceil(beaten / unit) - 1) * unit * CLEARANCE);
    }
}
