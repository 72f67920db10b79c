package dev.slackline.internal.search.fleet.problem;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.state.Goal;
import java.util.Arrays;

/**
 * A goal as a weighted sum. The first figure is scaled to about 1 for each mean node that the problem fills, which is also
 * the unit of an overflow, so one set of constants serves every size and figure. The latency stands in for the mean latency.
 */
public final class FigureWeights {
    /** What a figure weighs beside the one before it. */
    private static final double LATER_FIGURE = 1e-5;

    public final double perSecond;
    public final double perRemoteByte;

    /** By {@link Figure#index}. */
    public final double[] perSum;

    /** Whether a tally has a weight. */
    public final boolean tallied;

    /** Whether the first figure charges for a node that is in use. */
    public final boolean chargesNodes;

    /** The mean nodes that the problem fills; at least 1. */
    public final double nodesFilled;

    /** The weight that a second would have if the latency were the first figure. */
    public final double perSecondIfFirst;

    /** By job: its cost density, which is its weighted service and bytes over its size. A dense job has much to gain. */
    public final double[] density;

    /** Weighted by size. */
    public final double meanDensity;

    /** By job, in mean nodes. */
    public final double[] size;

    /** For the {@link SpeedPrice}; empty unless the latency counts. */
    final int[] operatorsByDensity;

    /** Weighs the first so many figures of the goal. */
    public FigureWeights(Units units, Goal goal, int heeded) {
        Graph graph = units.graph;
        double bytes = 0;
        double seconds = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            bytes += units.partners.sent[vertex];
            seconds += (units.service[vertex] + graph.network.rackLatency / 2) / units.siblings(vertex);
        }
        nodesFilled = Math.max(
                1, Math.min(graph.nodes.count, Arrays.stream(units.total).max().orElse(0)));
        perSecondIfFirst = inverse(seconds);
        perSum = new double[graph.dimensions.perRemoteByte.length];
        double ofSeconds = 0;
        double ofBytes = 0;
        for (int rank = 0; rank < heeded; rank++) {
            Figure figure = goal.figures.get(rank);
            double weight = Math.pow(LATER_FIGURE, rank);
            if (figure.kind == Figure.Kind.SUM) {
                double price = graph.dimensions.perRemoteByte[figure.index];
                perSum[figure.index] = weight
                        * inverse(price * bytes / 2
                                + nodesFilled * meanNodeCost(graph, figure)
                                + typicalOfTallies(graph, figure));
                ofBytes += perSum[figure.index] * price;
            } else if (figure.isLatency()) {
                ofSeconds += weight * perSecondIfFirst;
            }
        }
        perSecond = ofSeconds;
        operatorsByDensity = perSecond > 0 ? SpeedPrice.operatorsByDensity(units) : new int[0];
        perRemoteByte = ofBytes;
        tallied = Arrays.stream(graph.dimensions.tallies).anyMatch(row -> row.weightIn(perSum) > 0);
        chargesNodes = heeded > 0 && meanNodeCost(graph, goal.first()) > 0;
        density = new double[graph.applicationCount];
        size = new double[density.length];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            size[units.job(vertex)] += units.size[vertex];
            density[units.job(vertex)] += perSecond * units.service[vertex] / units.siblings(vertex)
                    + perRemoteByte * units.partners.sent[vertex];
        }
        meanDensity = Arrays.stream(density).sum() / (Arrays.stream(size).sum() + 1e-9);
        Arrays.setAll(density, job -> density[job] / (size[job] + 1e-9));
    }

    private double inverse(double typical) {
        return typical > 1e-100 ? nodesFilled / typical : 0;
    }

    private static double meanNodeCost(Graph graph, Figure figure) {
        double sum = 0;
        for (NodeCost cost : graph.dimensions.costsOf(figure)) {
            for (int node = 0; node < graph.nodes.count; node++) {
                sum += cost.fixed[node][0] + cost.unit[node][0] / 2;
            }
        }
        return sum / graph.nodes.count;
    }

    private static double typicalOfTallies(Graph graph, Figure figure) {
        return Arrays.stream(graph.dimensions.tallies)
                .filter(row -> row.figures().contains(figure))
                .mapToDouble(row -> row.weight() * row.typical())
                .sum();
    }
}
