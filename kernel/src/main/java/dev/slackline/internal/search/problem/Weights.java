package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Imbalance;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.TallyRow;
import java.util.Arrays;
import java.util.List;

/**
 * Some figures as one weighted sum. The figure that is being lowered is scaled to about 1 for each mean node that the problem
 * fills, which is also the unit of an overflow, so one set of constants serves every size and figure.
 */
public final class Weights {
    /** A typical imbalance as a part of the mean share, which counts as at least the second number. */
    private static final double TYPICAL_IMBALANCE = 0.25;

    private static final double LEAST_SHARE = 0.01;

    /** A shift gains up to about ten times its size in an imbalance, which the penalty of an overflow must outweigh. */
    private static final double SCALE_UNDER_IMBALANCE = 20;

    /** Of the latency, of the mean latency, and of both. */
    public final double perSecond;

    public final double perMeanSecond;
    public final double perDelay;

    public final double perRemoteByte;

    /** By {@link Figure#index}. */
    public final double[] perSum;

    /** What the tallies typically add for a mean node's worth of vertices. */
    public final double ofTallies;

    /** Whether a node that is in use costs something. */
    public final boolean chargesNodes;

    public final boolean weighsImbalance;

    /** Whether a user's measure that is listed by node has a weight. {@link #ofTallies} leaves those out. */
    public final boolean weighsPlaces;

    /** The greatest importance of a figure, and at least 1. Penalties grow with it. */
    public final double scale;

    /** By vertex: about what share of its time counts in its job's delay. */
    public final double[] influence;

    /** By job: its <em>cost density</em>, which is its weighted service and bytes over its size. A dense job has much to gain. */
    public final double[] density;

    /** Weighted by size. */
    public final double meanDensity;

    /** Weighs the first few of the figures, each by its importance. The strain is no sum, and gets no weight. */
    public Weights(Units units, List<Figure> figures, double... importance) {
        Graph graph = units.graph;
        perSum = new double[graph.dimensions.perRemoteByte.length];
        double ofLatency = 0;
        double ofMean = 0;
        double ofBytes = 0;
        boolean charges = false;
        boolean levels = false;
        for (int rank = 0; rank < importance.length; rank++) {
            Figure figure = figures.get(rank);
            double typical = typical(units, figure);
            double weight = typical > 1e-100 ? importance[rank] * units.nodesFilled / typical : 0;
            ofLatency += figure == Figure.LATENCY ? weight : 0;
            ofMean += figure == Figure.MEAN_LATENCY ? weight : 0;
            if (figure.kind == Figure.Kind.SUM) {
                perSum[figure.index] = weight;
                ofBytes += weight * graph.dimensions.perRemoteByte[figure.index];
                charges |= meanNodeCost(graph, figure) > 0;
            } else if (figure.kind == Figure.Kind.IMBALANCE) {
                perSum[figure.index] = weight;
                levels |= weight > 0;
            }
        }
        perSecond = ofLatency;

        perMeanSecond = ofMean;
        perDelay = ofLatency + ofMean;
        perRemoteByte = ofBytes;
        chargesNodes = charges;
        weighsImbalance = levels;
        scale = Math.max(1, Arrays.stream(importance).max().orElse(1)) * (levels ? SCALE_UNDER_IMBALANCE : 1);
        weighsPlaces = Arrays.stream(graph.dimensions.tallies)
                .anyMatch(row -> row.byNode() != null && row.weightIn(perSum) > 0);
        ofTallies = Arrays.stream(graph.dimensions.tallies)
                        .filter(row -> row.byNode() == null)
                        .mapToDouble(row -> row.weightIn(perSum) * row.typical())
                        .sum()
                / units.nodesFilled;
        influence = new double[graph.vertexCount];
        density = new double[graph.applicationCount];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            influence[vertex] = influence(units, vertex, isMean());
            density[units.job(vertex)] +=
                    perDelay * influence[vertex] * units.service[vertex] + perRemoteByte * units.partners.sent[vertex];
        }
        meanDensity =
                Arrays.stream(density).sum() / (Arrays.stream(units.jobSize).sum() + 1e-9);
        Arrays.setAll(density, job -> density[job] / (units.jobSize[job] + 1e-9));
    }

    /** Whether the mean latency outweighs the longest path. */
    public boolean isMean() {
        return perMeanSecond > perSecond;
    }

    private static double influence(Units units, int vertex, boolean mean) {
        return mean ? units.graph.meanWeight[vertex] : 1.0 / units.siblings(vertex);
    }

    /** A figure's value if half of all transfers were short hops, and the nodes were of the mean kind and half full. */
    private static double typical(Units units, Figure figure) {
        Graph graph = units.graph;
        double sum = 0;
        if (figure.isLatency()) {
            double hop = units.neighbourhoods.shortHop();
            for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
                sum += influence(units, vertex, figure == Figure.MEAN_LATENCY) * (units.service[vertex] + hop / 2);
            }
        } else if (figure.kind == Figure.Kind.IMBALANCE) {
            Imbalance imbalance = graph.dimensions.imbalances.get(figure);
            sum = imbalance == null ? 0 : TYPICAL_IMBALANCE * Math.max(LEAST_SHARE, imbalance.usualShare);
        } else if (figure.kind == Figure.Kind.SUM) {
            sum = graph.dimensions.perRemoteByte[figure.index] * graph.allBytes() / 2
                    + units.nodesFilled * meanNodeCost(graph, figure);
            for (TallyRow row : graph.dimensions.tallies) {
                sum += row.figures().contains(figure) ? row.weight() * row.typical() : 0;
            }
        }
        return sum;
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
}
