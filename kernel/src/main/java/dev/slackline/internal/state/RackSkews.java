package dev.slackline.internal.state;

import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import java.util.Arrays;

/**
 * The excess of {@code rackSkew}: the fewest placed instances that must change racks, if the others may go anywhere. With
 * counts c by rack, skew k and u unplaced instances, that is
 *
 * <pre>
 * min over L of max(sum of (c - L - k)+, sum of (L - c)+ - u)
 * </pre>
 *
 * No arrival lowers it, so a partial placement can be pruned on it, and it leaves room for the racks that are still short.
 */
final class RackSkews {
    static final int NO_RACK = -1;

    private final Graph graph;
    private final CountMatrix inRack;

    /** By operator. */
    private final int[] placed;

    private final long[] excess;

    RackSkews(Graph graph, CountMatrix inRack) {
        this.graph = graph;
        this.inRack = inRack;
        boolean any = Arrays.stream(graph.rules.rackSkew).anyMatch(most -> most != Rules.UNLIMITED);
        placed = new int[any ? graph.operators.count : 0];
        excess = new long[placed.length];
    }

    /** Follows an arrival (sign 1) or a departure (sign -1) that the counts already hold. */
    void update(int operator, int sign) {
        if (graph.rules.rackSkew[operator] != Rules.UNLIMITED) {
            placed[operator] += sign;
            excess[operator] = excessAfter(operator, NO_RACK, NO_RACK);
        }
    }

    /** The change if an instance came to a rack, from another or from {@link #NO_RACK}. */
    long rise(int operator, int from, int to) {
        return graph.rules.rackSkew[operator] == Rules.UNLIMITED
                ? 0
                : excessAfter(operator, from, to) - excess[operator];
    }

    void clear() {
        Arrays.fill(placed, 0);
        Arrays.fill(excess, 0);
    }

    /** Bisects on L, since the first sum falls with it and the second rises. */
    private long excessAfter(int operator, int from, int to) {
        int[] racks = graph.rules.eligibleRacks[operator];
        int instances = graph.operators.parallelism(operator);
        int unplaced = instances - placed[operator] - (from == NO_RACK && to != NO_RACK ? 1 : 0);
        long least = Long.MAX_VALUE;
        int low = 0;
        int high = instances / Math.max(1, racks.length);
        while (low <= high && least > 0) {
            int floor = (low + high) >>> 1;
            long surplus = 0;
            long shortfall = -unplaced;
            for (int rack : racks) {
                long count = inRack.get(operator, rack) - (rack == from ? 1 : 0) + (rack == to ? 1 : 0);
                surplus += Math.max(0, count - floor - graph.rules.rackSkew[operator]);
                shortfall += Math.max(0, floor - count);
            }
            least = Math.min(least, Math.max(surplus, shortfall));
            if (surplus > shortfall) {
                low = floor + 1;
            } else {
                high = floor - 1;
            }
        }
        return least;
    }
}
