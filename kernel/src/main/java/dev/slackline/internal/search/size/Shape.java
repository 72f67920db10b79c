package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.CompensatedSums;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/** What an empty node can hold, with each instance as light as the lightest of its operator. Not thread-safe. */
final class Shape {
    /** A node that takes more steps than this holds many small instances, and sums describe it well enough. */
    private static final int MOST_STEPS = 3000;

    /** By operator: how many fit at most, and the share of the cores and of each resource that one takes. */
    private final int[] most;

    private final double[][] share;

    /** Of the search for a heaviest pattern. By depth: the operator, and by dimension the greatest weight per share from it on. */
    private final int[] order;

    private final double[][] density;
    private double[] weight = {};
    private int[] limit = {};
    private int[] heaviest = {};
    private double greatest;
    private int steps;

    /** A pattern, its weight, and a weight that no pattern passes. */
    @SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
    record Filling(int[] pattern, double weight, double bound) {}

    Shape(Graph graph, int node) {
        Dimension[] resources = graph.dimensions.resources;
        most = new int[graph.operators.count];
        share = new double[most.length][1 + resources.length];
        double cores = graph.nodes.capacity[node] * BestCase.LENIENCE - graph.nodes.background[node];
        for (int o = 0; o < most.length; o++) {
            int lightest = graph.operators.greatestInstance(o, vertex -> -graph.rate[vertex]);
            most[o] = (int) Math.min(graph.operators.parallelism(o), Requirement.copies(graph, lightest, node));
            for (int k = 0; k <= resources.length && most[o] > 0; k++) {
                double amount = k == 0
                        ? graph.busy(lightest, graph.service(lightest, node))
                        : graph.dimensions.demand(o, resources[k - 1]);
                share[o][k] = amount == 0
                        ? 0
                        : amount / (k == 0 ? cores : resources[k - 1].capacity[node] * BestCase.LENIENCE);
            }
        }
        order = IntStream.range(0, most.length).toArray();
        density = new double[most.length + 1][1 + resources.length];
    }

    boolean isLike(Shape other) {
        return Arrays.equals(most, other.most) && Arrays.deepEquals(share, other.share);
    }

    /** A bounded knapsack in several dimensions, by depth-first branch and bound. Both arrays are by operator. */
    Filling heaviest(double[] weights, int[] instances) {
        weight = weights;
        limit = new int[most.length];
        Arrays.setAll(limit, o -> weight[o] > 0 ? Math.min(most[o], instances[o]) : 0);
        double[] merit = new double[most.length];
        Arrays.setAll(merit, o -> weight[o] / (Double.MIN_NORMAL + CompensatedSums.of(share[o])));
        IntArrays.mergeSort(order, (a, b) -> Double.compare(merit[b], merit[a]));
        for (int depth = order.length - 1; depth >= 0; depth--) {
            int o = order[depth];
            for (int k = 0; k < density[depth].length; k++) {
                density[depth][k] = Math.max(density[depth + 1][k], limit[o] == 0 ? 0 : weight[o] / share[o][k]);
            }
        }
        double[] room = new double[density[0].length];
        Arrays.fill(room, 1);
        heaviest = new int[most.length];
        greatest = 0;
        steps = 0;
        fill(0, room, new int[most.length], 0);
        double ofAll = IntStream.range(0, most.length)
                .mapToDouble(o -> weight[o] * limit[o])
                .sum();
        return new Filling(heaviest, greatest, steps <= MOST_STEPS ? greatest : Math.min(ofAll, bound(0, room)));
    }

    private void fill(int depth, double[] room, int[] pattern, double held) {
        if (held > greatest) {
            greatest = held;
            heaviest = pattern.clone();
        }
        if (depth == order.length || held + bound(depth, room) <= greatest || ++steps > MOST_STEPS) {
            return;
        }
        int o = order[depth];
        int count = limit[o];
        for (int k = 0; k < room.length; k++) {
            count = share[o][k] * count > room[k] ? (int) (room[k] / share[o][k]) : count;
        }
        double[] left = new double[room.length];
        for (; count >= 0 && steps <= MOST_STEPS; count--) {
            for (int k = 0; k < room.length; k++) {
                left[k] = Math.max(0, room[k] - count * share[o][k]);
            }
            pattern[o] = count;
            fill(depth + 1, left, pattern, held + count * weight[o]);
        }
        pattern[o] = 0;
    }

    /** No operators from a depth on add more weight in so much room. */
    private double bound(int depth, double[] room) {
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < room.length; k++) {
            least = density[depth][k] < Double.POSITIVE_INFINITY ? Math.min(least, room[k] * density[depth][k]) : least;
        }
        return least;
    }
}
