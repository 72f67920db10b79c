package dev.slackline.internal.search.multilevel;

import java.util.Arrays;

/**
 * The price of breaking a limit, in traffic. An overflow of x mean vertices costs w·x·(1 + x/10), with a weight w for each
 * node and dimension that rises while the node is overfull and sinks while it is not. Full nodes thus exchange vertices
 * by single moves, one after the other.
 */
final class Penalties {
    private static final double CURVATURE = 0.1;

    /** Far above all traffic, and far from overflowing a double. */
    private static final double HEAVIEST = 0x1p80;

    private final Partition partition;
    private final Region region;
    private final int dimensions;
    private final double[] weight;

    /** By dimension: 1 over the mean amount of the level's vertices that have one. */
    private final double[] perAmount;

    private double breachWeight;

    Penalties(Partition partition, Region region) {
        this.partition = partition;
        this.region = region;
        dimensions = partition.dimensions;
        weight = new double[region.nodes.length * dimensions];
        perAmount = new double[dimensions];
    }

    void begin(Level level, double firstWeight) {
        for (int d = 0; d < dimensions; d++) {
            double total = 1;
            int vertices = 0;
            for (int vertex = 0; vertex < level.size; vertex++) {
                total += (double) level.amount[vertex * dimensions + d];
                vertices += Long.signum(level.amount[vertex * dimensions + d]);
            }
            perAmount[d] = Math.max(1, vertices) / total;
        }
        for (int k = 0; k < region.size; k++) {
            Arrays.fill(weight, region.nodes[k] * dimensions, (region.nodes[k] + 1) * dimensions, firstWeight);
        }
        breachWeight = firstWeight;
    }

    /** Multiplies the weights of broken limits by one factor and the others by another. Returns whether a node is overfull. */
    boolean adapt(double rise, double decay, double least) {
        boolean overfull = false;
        for (int k = 0; k < region.size; k++) {
            for (int d = 0; d < dimensions; d++) {
                int at = region.nodes[k] * dimensions + d;
                boolean broken = partition.room(region.nodes[k], d) < 0;
                overfull |= broken;
                weight[at] = Math.min(HEAVIEST, Math.max(least, weight[at] * (broken ? rise : decay)));
            }
        }
        breachWeight = Math.min(HEAVIEST, Math.max(least, breachWeight * (partition.breaches() > 0 ? rise : decay)));
        return overfull;
    }

    /** What a vertex's own node saves when it leaves. */
    double relief(Level level, int vertex, int node) {
        double saved = 0;
        for (int d = 0; d < dimensions; d++) {
            saved += relief(level, vertex, node, d);
        }
        return saved;
    }

    /** What another node pays when a vertex arrives. */
    double charge(Level level, int vertex, int node) {
        double paid = 0;
        for (int d = 0; d < dimensions; d++) {
            long room = partition.room(node, d);
            long left = room - level.amount[vertex * dimensions + d];
            if (left < 0 && partition.share(node, level.nodeOf[vertex], d)) {
                paid += relief(level, vertex, level.nodeOf[vertex], d);
            } else if (left < 0) {
                paid += weight[node * dimensions + d] * (cost(left, d) - cost(room, d));
            }
        }
        return paid;
    }

    double perBreach() {
        return breachWeight;
    }

    private double relief(Level level, int vertex, int node, int d) {
        long room = partition.room(node, d);
        return room >= 0
                ? 0
                : weight[node * dimensions + d]
                        * (cost(room, d) - cost(room + level.amount[vertex * dimensions + d], d));
    }

    private double cost(long room, int dimension) {
        double x = (double) Math.max(0, -room) * perAmount[dimension];
        return x * (1 + x * CURVATURE);
    }
}
