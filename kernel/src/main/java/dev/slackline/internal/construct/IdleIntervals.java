package dev.slackline.internal.construct;

import java.util.Arrays;

/**
 * When each node is idle, in a schedule of exclusive timing that is being built.
 *
 * <p>A node is free from the finish of its last vertex on, and in the gaps before that, which are kept as ascending pairs
 * of opening and closing times. Most questions are settled by the last finish or the widest gap, with no look at the pairs.
 */
public final class IdleIntervals {
    private static final double[] NONE = {};

    private final double shortest;
    private final double[] freeFrom;
    /** No gap of a node is wider than this. */
    private final double[] widest;

    private final double[][] bounds;
    private final int[] boundCount;

    /** Gaps under {@code shortest} seconds are of no use to any vertex, and are forgotten. */
    public IdleIntervals(int nodeCount, double shortest) {
        this.shortest = Math.max(shortest, Double.MIN_VALUE);
        freeFrom = new double[nodeCount];
        widest = new double[nodeCount];
        bounds = new double[nodeCount][];
        boundCount = new int[nodeCount];
        Arrays.fill(bounds, NONE);
    }

    public void clear() {
        Arrays.fill(freeFrom, 0);
        Arrays.fill(widest, 0);
        Arrays.fill(boundCount, 0);
    }

    /** When the last vertex on a node finishes. */
    public double freeFrom(int node) {
        return freeFrom[node];
    }

    /** The first time from {@code ready} on at which a node is idle for so long. A length of 0 never waits. */
    public double earliestStart(int node, double ready, double length) {
        if (ready >= freeFrom[node] || length == 0) {
            return ready;
        }
        if (length <= widest[node]) {
            double[] gaps = bounds[node];
            for (int gap = firstClosingFrom(node, ready + length); gap < boundCount[node]; gap += 2) {
                double start = gaps[gap] > ready ? gaps[gap] : ready;
                if (start + length <= gaps[gap + 1]) {
                    return start;
                }
            }
        }
        return freeFrom[node];
    }

    /** Marks a node busy from a start that {@link #earliestStart} gave. */
    public void occupy(int node, double start, double length) {
        double finish = start + length;
        if (finish == start) {
            return;
        }
        if (start >= freeFrom[node]) {
            if (start - freeFrom[node] >= shortest) {
                widest[node] = Math.max(widest[node], start - freeFrom[node]);
                open(node, boundCount[node], freeFrom[node], start);
            }
            freeFrom[node] = finish;
            return;
        }
        double[] gaps = bounds[node];
        int gap = firstClosingFrom(node, finish);
        double closes = gaps[gap + 1];
        boolean roomAfter = closes - finish >= shortest;
        if (start - gaps[gap] >= shortest) {
            gaps[gap + 1] = start;
            if (roomAfter) {
                open(node, gap + 2, finish, closes);
            }
        } else if (roomAfter) {
            gaps[gap] = finish;
        } else {
            boundCount[node] -= 2;
            System.arraycopy(gaps, gap + 2, gaps, gap, boundCount[node] - gap);
        }
    }

    /** Searches exponentially back from the last gap, since most vertices become ready late in the schedule so far. */
    private int firstClosingFrom(int node, double time) {
        double[] gaps = bounds[node];
        int gap = boundCount[node];
        int stride = 2;
        while (gap >= stride && gaps[gap - stride + 1] >= time) {
            gap -= stride;
            stride *= 2;
        }
        for (stride /= 2; stride >= 2; stride /= 2) {
            if (gap >= stride && gaps[gap - stride + 1] >= time) {
                gap -= stride;
            }
        }
        return gap;
    }

    private void open(int node, int gap, double opens, double closes) {
        if (boundCount[node] == bounds[node].length) {
            bounds[node] = Arrays.copyOf(bounds[node], Math.max(8, 2 * boundCount[node]));
        }
        double[] gaps = bounds[node];
        if (gap < boundCount[node]) {
            System.arraycopy(gaps, gap, gaps, gap + 2, boundCount[node] - gap);
        }
        gaps[gap] = opens;
        gaps[gap + 1] = closes;
        boundCount[node] += 2;
    }
}
