package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * The applications compete for room on the fastest nodes. With a price λ on one dimension of that room, each application is
 * bounded by itself, and by Lagrangian duality
 *
 * <pre>
 * Σ latency ≥ Σ min(latency + λ × room that it needs for that latency) - λ × all room
 * </pre>
 *
 * for every λ. It keeps these sums for a few prices in each dimension.
 */
final class SpeedCompetition {
    /** Multiples of the mean seconds that a vertex loses on a slower node, for each unit of room that it takes. */
    private static final double[] PRICES = {0.1, 0.2, 0.35, 0.6, 1, 1.7, 3};

    private final VertexSizes sizes;
    private final Graph graph;

    /** By vertex: the seconds that it loses on any node but the fastest. */
    private final double[] loss;

    /** By dimension: what the fastest nodes have, what the largest other node has, and the price that the multiples are of. */
    private final double[] room;

    private final double[] largestSlow;
    private final double[] unitPrice;

    /** By dimension, price and application. */
    private final double[][][] priced;

    SpeedCompetition(BestCase best, VertexSizes sizes) {
        this.sizes = sizes;
        graph = best.graph;
        double slower = best.speedBelow(best.speedBelow(Double.POSITIVE_INFINITY));
        int dimensions = slower > 0 ? sizes.largest.length : 0;
        loss = new double[graph.vertexCount];
        double lost = 0;
        for (int vertex = 0; vertex < loss.length && slower > 0; vertex++) {
            loss[vertex] = best.timeAt(vertex, slower) - best.time[vertex];
            lost += loss[vertex] / graph.operators.parallelism(graph.operatorOf[vertex]);
        }
        room = new double[dimensions];
        largestSlow = new double[dimensions];
        unitPrice = new double[dimensions];
        for (int dimension = 0; dimension < dimensions; dimension++) {
            for (int node : best.usableNodes) {
                if (graph.nodes.speed[node] > slower) {
                    room[dimension] += sizes.supply[dimension][node];
                } else {
                    largestSlow[dimension] = Math.max(largestSlow[dimension], sizes.supply[dimension][node]);
                }
            }
            double demand = Arrays.stream(sizes.amount[dimension]).sum();
            unitPrice[dimension] = demand > room[dimension] ? lost / demand : 0;
        }
        priced = new double[dimensions][PRICES.length][graph.applicationCount];
    }

    /**
     * Takes the vertices between some anchors; see {@link AnchoredPaths}. For their paths to be at most L long, a vertex must be on
     * a fast node if it would pass L on a slow one, and there or with an anchor if it would pass L with the hops too.
     *
     * @param least no L is lower
     * @param after what follows the later anchor
     */
    void offer(IntArrayList vertices, double[] through, double least, double hops, int anchors, double after) {
        if (Arrays.stream(unitPrice).allMatch(price -> price == 0)) {
            return;
        }
        int[] order = vertices.intStream()
                .filter(vertex -> through[vertex] + loss[vertex] + hops > least)
                .toArray();
        IntArrays.quickSort(order, (a, b) -> Double.compare(through[b] + loss[b], through[a] + loss[a]));
        int application = graph.applicationOf[vertices.getInt(0)];
        for (int dimension = 0; dimension < room.length; dimension++) {
            double[] lowest = new double[PRICES.length];
            Arrays.fill(lowest, Double.POSITIVE_INFINITY);
            double[] amount = sizes.amount[dimension];
            double fast = 0;
            double fastOrAnchored = 0;
            // L falls through the lengths at which one more vertex is bound. Those at exactly L are still free.
            for (int bound = 0, near = 0; unitPrice[dimension] > 0; ) {
                double nextBound =
                        bound < order.length ? through[order[bound]] + loss[order[bound]] : Double.NEGATIVE_INFINITY;
                double nextNear = near < order.length
                        ? through[order[near]] + loss[order[near]] + hops
                        : Double.NEGATIVE_INFINITY;
                double length = Math.max(least, Math.max(nextBound, nextNear));
                double needed = Math.max(fast, fastOrAnchored - anchors * largestSlow[dimension]);
                for (int k = 0; k < lowest.length; k++) {
                    lowest[k] = Math.min(lowest[k], length + PRICES[k] * unitPrice[dimension] * needed);
                }
                if (length == least) {
                    break;
                }
                if (nextNear >= nextBound) {
                    fastOrAnchored += amount[order[near++]];
                } else {
                    fast += amount[order[bound++]];
                }
            }
            for (int k = 0; k < lowest.length && unitPrice[dimension] > 0; k++) {
                priced[dimension][k][application] = Math.max(priced[dimension][k][application], lowest[k] + after);
            }
        }
    }

    /** Takes the bound of each application by itself. */
    double total(double[] ofApplication) {
        double total = Arrays.stream(ofApplication).sum();
        for (int dimension = 0; dimension < room.length; dimension++) {
            for (int k = 0; k < PRICES.length && unitPrice[dimension] > 0; k++) {
                double sum = -PRICES[k] * unitPrice[dimension] * room[dimension];
                for (int application = 0; application < ofApplication.length; application++) {
                    sum += Math.max(ofApplication[application], priced[dimension][k][application]);
                }
                total = Math.max(total, sum);
            }
        }
        return total;
    }
}
