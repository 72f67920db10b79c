package dev.slackline.internal.search.exact;

import java.util.Arrays;

/** Propagation from a node running one vertex at a time. The comments speak of the forward direction, side 0. */
final class DisjunctivePropagator {
    private final Domains domains;
    private final ExpandedProblem problem;
    private final int width;
    private final int vertexCount;
    private final double[] lead;
    private final double[] time;

    /** By direction and slot: the vertices that run there, by rising lead. */
    private final int[][] forward;

    private final int[][] backward;
    private final int[] length;

    /** The pair that {@link #findOverlap} found, in the more promising order. */
    int earlier;

    int later;

    DisjunctivePropagator(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        width = problem.width;
        vertexCount = problem.vertexCount;
        lead = domains.lead;
        time = domains.time;
        forward = new int[width][vertexCount];
        backward = new int[width][vertexCount];
        length = new int[width];
    }

    /** Lists the placed vertices afresh for one direction. */
    void sortPlaced(int side) {
        Arrays.fill(length, 0);
        for (int step = 0; step < vertexCount; step++) {
            int vertex = side == 0 ? step : vertexCount - 1 - step;
            int slot = domains.slotOf[vertex];
            if (slot != Domains.UNPLACED && time[vertex * width + slot] > 0) {
                sequence(slot, side)[length[slot]++] = vertex;
            }
        }
        for (int slot = 0; slot < width; slot++) {
            sort(slot, side);
        }
    }

    /** By insertion, since the sequence is nearly in order. */
    void sort(int slot, int side) {
        int[] sequence = sequence(slot, side);
        for (int next = 1; next < length[slot]; next++) {
            int vertex = sequence[next];
            int at = next;
            for (; at > 0 && lead[side + sequence[at - 1] * width + slot] > lead[side + vertex * width + slot]; at--) {
                sequence[at] = sequence[at - 1];
            }
            sequence[at] = vertex;
        }
    }

    /** Delays a start until the slot can be through with all that comes first, by order or because it cannot wait. */
    double afterPredecessors(int vertex, int slot, int side, double start) {
        int[] sequence = sequence(slot, side);
        int opposite = domains.mirror - side;
        double own = time[vertex * width + slot];
        double ends = own > 0 ? start + own : Double.NEGATIVE_INFINITY;
        double free = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < length[slot]; k++) {
            int other = sequence[k];
            int cell = other * width + slot;
            if (domains.precedes[side == 0 ? other * vertexCount + vertex : vertex * vertexCount + other]
                    || (ends + time[cell] + lead[opposite + cell] > 0 && other != vertex)) {
                free = (free > lead[side + cell] ? free : lead[side + cell]) + time[cell];
            }
        }
        return free > start ? free : start;
    }

    /** After both sweeps: prunes the cells that would overfill a stretch of time. False if one is overfull. */
    boolean narrow() {
        for (int slot = 0; slot < width; slot++) {
            for (int k = 0; k < length[slot] && length[slot] > 2; k++) {
                if (overfill(forward[slot][k], slot, 0) > 0) {
                    domains.wipedOut = forward[slot][k];
                    return false;
                }
            }
        }
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            if (domains.slotOf[vertex] == Domains.UNPLACED && !narrow(vertex)) {
                return false;
            }
        }
        return true;
    }

    /** Looks for two vertices that overlap at their earliest starts, and takes the pair with the least slack. */
    boolean findOverlap() {
        boolean found = false;
        double tightest = 0;
        for (int slot = 0; slot < width; slot++) {
            int[] sequence = forward[slot];
            for (int i = 0; i < length[slot]; i++) {
                int a = sequence[i] * width + slot;
                for (int j = i + 1; j < length[slot] && lead[sequence[j] * width + slot] < lead[a] + time[a]; j++) {
                    int b = sequence[j] * width + slot;
                    double asListed = lead[a] + time[a] + time[b] + lead[domains.mirror + b];
                    double turned = lead[b] + time[b] + time[a] + lead[domains.mirror + a];
                    if (lead[a] < lead[b] + time[b] && (!found || Math.min(asListed, turned) > tightest)) {
                        found = true;
                        tightest = Math.min(asListed, turned);
                        earlier = asListed <= turned ? sequence[i] : sequence[j];
                        later = asListed <= turned ? sequence[j] : sequence[i];
                    }
                }
            }
        }
        return found;
    }

    private boolean narrow(int vertex) {
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = domains.options[vertex * width + k];
            int cell = vertex * width + slot;
            if (time[cell] > 0 && length[slot] > 0) {
                domains.overshoot[cell] = Math.max(overfill(vertex, slot, 0), overfill(vertex, slot, domains.mirror));
                if (domains.overshoot[cell] > 0 && !domains.prune(vertex, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    /**
     * By how much a vertex and some others on a slot overrun the stretch from their first start to their last finish.
     * Tries those that start latest, all of them and only those that are due no later than the vertex.
     */
    private double overfill(int vertex, int slot, int side) {
        int[] sequence = sequence(slot, side);
        int opposite = domains.mirror - side;
        int own = vertex * width + slot;
        double due = lead[opposite + own];
        double lastDue = due;
        double all = time[own];
        double urgent = all;
        double worst = lead[side + own] + all + due;
        for (int k = length[slot] - 1; k >= 0; k--) {
            int cell = sequence[k] * width + slot;
            if (cell != own) {
                double begins = lead[side + cell] < lead[side + own] ? lead[side + cell] : lead[side + own];
                all += time[cell];
                urgent += lead[opposite + cell] >= due ? time[cell] : 0;
                lastDue = lead[opposite + cell] < lastDue ? lead[opposite + cell] : lastDue;
                double overrun = begins + (all + lastDue > urgent + due ? all + lastDue : urgent + due);
                worst = overrun > worst ? overrun : worst;
            }
        }
        return worst;
    }

    private int[] sequence(int slot, int side) {
        return side == 0 ? forward[slot] : backward[slot];
    }
}
