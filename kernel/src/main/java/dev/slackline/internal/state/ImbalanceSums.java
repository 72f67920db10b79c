package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Imbalance;
import dev.slackline.internal.util.CompensatedSums;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * An {@link Imbalance} under change, in constant time for each node that changes. Squares are taken about the usual share and
 * not about 0, so that the variance is no small difference of large sums.
 */
public final class ImbalanceSums {
    private static final int SHARES = 0;
    private static final int SQUARES = 1;

    /** A variance under this part of the mean square is round-off, and reads as 0. */
    private static final double ROUND_OFF = 1e-14;

    public final Figure figure;
    public final Imbalance row;

    private final double[] share;
    private final CompensatedSums sums = new CompensatedSums(2);

    public ImbalanceSums(Figure figure, Imbalance row) {
        this.figure = figure;
        this.row = row;
        share = new double[row.weight.length];
        clear();
    }

    /** One for each imbalance that the objective names. */
    public static ImbalanceSums[] of(Graph graph) {
        return graph.dimensions.imbalances.entrySet().stream()
                .map(entry -> new ImbalanceSums(entry.getKey(), entry.getValue()))
                .toArray(ImbalanceSums[]::new);
    }

    /** No node uses anything. */
    public void clear() {
        Arrays.fill(share, 0);
        sums.clear();
        for (int node = 0; node < share.length; node++) {
            sums.add(SQUARES, square(node, 0));
        }
    }

    public void set(int node, double used) {
        sums.add(SHARES, -row.weight[node] * share[node]);
        sums.add(SQUARES, -square(node, share[node]));
        share[node] = row.share(node, used);
        sums.add(SHARES, row.weight[node] * share[node]);
        sums.add(SQUARES, square(node, share[node]));
    }

    public double value() {
        return deviation(sums.get(SHARES), sums.get(SQUARES));
    }

    /** What {@link #value} would give if two different nodes used so much. */
    double valueWith(int a, double usedOnA, int b, double usedOnB) {
        double ofA = row.share(a, usedOnA);
        double ofB = row.share(b, usedOnB);
        return deviation(
                sums.with(SHARES, row.weight[a] * (ofA - share[a]) + row.weight[b] * (ofB - share[b])),
                sums.with(SQUARES, (square(a, ofA) - square(a, share[a])) + (square(b, ofB) - square(b, share[b]))));
    }

    /** By how much a node's share is above the mean. */
    public double surplus(int node) {
        return share[node] - sums.get(SHARES);
    }

    /** The root of the part of the variance that some nodes make up. */
    public double partOf(IntStream nodes) {
        return Math.sqrt(nodes.mapToDouble(node -> row.weight[node] * surplus(node) * surplus(node))
                .sum());
    }

    private double square(int node, double ofNode) {
        double offset = ofNode - row.usualShare;
        return row.weight[node] * offset * offset;
    }

    private double deviation(double mean, double squares) {
        double offset = mean - row.usualShare;
        double variance = squares - offset * offset;
        return variance > ROUND_OFF * (squares + mean * mean) ? Math.sqrt(variance) : 0;
    }
}
