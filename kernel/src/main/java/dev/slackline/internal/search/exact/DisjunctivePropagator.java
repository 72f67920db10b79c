package dev.slackline.internal.search.exact;

import java.util.Arrays;

/** Propagation from a node running one vertex at a time. The comments speak of the forward direction, side 0. */
final class DisjunctivePropagator {
    private final Domains position;
    private final ExpandedProblem board;
    private final int width;
    private final int vertexCount;
    private final double[] lead;
    private final double[] time;

    /** By direction and slot: the vertices that take a turn there, by rising lead. */
    private final int[][] forward;

    private final int[][] backward;
    private final int[] length;

    /** The pair that {@link #findClash} found, in the more promising order. */
    int earlier;

    int later;

    DisjunctivePropagator(Domains position) {
        this.position = position;
        board = position.board;
        width = board.width;
        vertexCount = board.vertexCount;
        lead = position.lead;
        time = position.time;
        forward = new int[width][vertexCount];
        backward = new int[width][vertexCount];
        length = new int[width];
    }

    /** Lists the placed vertices afresh for one direction. */
    void lineUp(int side) {
        Arrays.fill(length, 0);
        for (int step = 0; step < vertexCount; step++) {
            int vertex = side == 0 ? step : vertexCount - 1 - step;
            int slot = position.slotOf[vertex];
            if (slot != Domains.UNPLACED && time[vertex * width + slot] > 0) {
                line(slot, side)[length[slot]++] = vertex;
            }
        }
        for (int slot = 0; slot < width; slot++) {
            sort(slot, side);
        }
    }

    /** By insertion, since the line is nearly in order. */
    void sort(int slot, int side) {
        int[] line = line(slot, side);
        for (int next = 1; next < length[slot]; next++) {
            int vertex = line[next];
            int at = next;
            for (; at > 0 && lead[side + line[at - 1] * width + slot] > lead[side + vertex * width + slot]; at--) {
                line[at] = line[at - 1];
            }
            line[at] = vertex;
        }
    }

    /** Delays a start until the slot can be through with all that comes first, by order or because it cannot wait. */
    double afterPredecessors(int vertex, int slot, int side, double start) {
        int[] line = line(slot, side);
        int opposite = position.mirror - side;
        double own = time[vertex * width + slot];
        double ends = own > 0 ? start + own : Double.NEGATIVE_INFINITY;
        double free = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < length[slot]; k++) {
            int other = line[k];
            int cell = other * width + slot;
            if (position.precedes[side == 0 ? other * vertexCount + vertex : vertex * vertexCount + other]
                    || (ends + time[cell] + lead[opposite + cell] > 0 && other != vertex)) {
                free = (free > lead[side + cell] ? free : lead[side + cell]) + time[cell];
            }
        }
        return free > start ? free : start;
    }

    /** After both sweeps: strikes out the cells that would overfill a stretch of time. False if one is overfull. */
    boolean narrow() {
        for (int slot = 0; slot < width; slot++) {
            for (int k = 0; k < length[slot] && length[slot] > 2; k++) {
                if (overfill(forward[slot][k], slot, 0) > 0) {
                    position.stranded = forward[slot][k];
                    return false;
                }
            }
        }
        for (int vertex = 0; vertex < vertexCount; vertex++) {
            if (position.slotOf[vertex] == Domains.UNPLACED && !narrow(vertex)) {
                return false;
            }
        }
        return true;
    }

    /** Looks for two vertices that overlap at their earliest starts, and takes the pair with the least leeway. */
    boolean findClash() {
        boolean found = false;
        double tightest = 0;
        for (int slot = 0; slot < width; slot++) {
            int[] line = forward[slot];
            for (int i = 0; i < length[slot]; i++) {
                int a = line[i] * width + slot;
                for (int j = i + 1; j < length[slot] && lead[line[j] * width + slot] < lead[a] + time[a]; j++) {
                    int b = line[j] * width + slot;
                    double asListed = lead[a] + time[a] + time[b] + lead[position.mirror + b];
                    double turned = lead[b] + time[b] + time[a] + lead[position.mirror + a];
                    if (lead[a] < lead[b] + time[b] && (!found || Math.min(asListed, turned) > tightest)) {
                        found = true;
                        tightest = Math.min(asListed, turned);
                        earlier = asListed <= turned ? line[i] : line[j];
                        later = asListed <= turned ? line[j] : line[i];
                    }
                }
            }
        }
        return found;
    }

    private boolean narrow(int vertex) {
        for (int k = position.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = position.options[vertex * width + k];
            int cell = vertex * width + slot;
            if (time[cell] > 0 && length[slot] > 0) {
                position.overshoot[cell] = Math.max(overfill(vertex, slot, 0), overfill(vertex, slot, position.mirror));
                if (position.overshoot[cell] > 0 && !position.strike(vertex, slot)) {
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
        int[] line = line(slot, side);
        int opposite = position.mirror - side;
        int own = vertex * width + slot;
        double due = lead[opposite + own];
        double lastDue = due;
        double all = time[own];
        double urgent = all;
        double worst = lead[side + own] + all + due;
        for (int k = length[slot] - 1; k >= 0; k--) {
            int cell = line[k] * width + slot;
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

    private int[] line(int slot, int side) {
        return side == 0 ? forward[slot] : backward[slot];
    }
}
