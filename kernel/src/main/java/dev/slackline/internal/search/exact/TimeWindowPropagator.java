package dev.slackline.internal.search.exact;

import static dev.slackline.internal.bound.BestCase.LENIENCE;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Graph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Propagation from paths: how early each vertex can start on each slot, and how late it may finish there. A cell whose
 * window is shorter than its time is pruned. The comments speak of the forward sweep; the other is its mirror image.
 */
final class TimeWindowPropagator {
    /** Where nodes are not equally far apart, a parent with at most so many slots is tried on each of them. */
    private static final int MOST_SLOTS_TRIED = 6;

    private final Domains domains;
    private final ExpandedProblem problem;
    private final Graph graph;
    private final @Nullable DisjunctivePropagator disjunctive;
    private final int width;
    private final boolean uniform;

    /** By cell: the earliest finish, infinite if pruned. */
    private final double[] finish;

    /** By vertex: the earliest finish, its slot, and the earliest on any other slot. */
    private final double[] soonest;

    private final int[] soonestSlot;
    private final double[] runnerUp;

    /** What the forward sweep left in {@link #soonest}. */
    private final double[] soonestFinish;

    /** By option of the vertex in hand. */
    private final double[] start;

    /** By application. */
    private final double[] latency;

    private final double[] deadline;

    TimeWindowPropagator(Domains domains, @Nullable DisjunctivePropagator disjunctive) {
        this.domains = domains;
        this.disjunctive = disjunctive;
        problem = domains.problem;
        graph = problem.graph;
        width = problem.width;
        uniform = problem.best.distances.areUniform();
        finish = new double[problem.service.length];
        soonest = new double[problem.vertexCount];
        soonestSlot = new int[problem.vertexCount];
        soonestFinish = new double[problem.vertexCount];
        runnerUp = new double[problem.vertexCount];
        start = new double[width];
        latency = new double[graph.applicationCount];
        deadline = new double[graph.applicationCount];
    }

    /** One sweep each way. False if the latencies cannot keep their limits, and their sum the cutoff. */
    boolean narrow(double cutoff) {
        if (!sweep(problem.parents, 0)) {
            return false;
        }
        Arrays.fill(latency, 0);
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            latency[graph.applicationOf[vertex]] = Math.max(latency[graph.applicationOf[vertex]], soonest[vertex]);
        }
        double total = 0;
        for (double ofApplication : latency) {
            total += ofApplication;
        }
        for (int a = 0; a < latency.length; a++) {
            deadline[a] = Math.min(graph.maxLatency[a] * LENIENCE, cutoff - (total - latency[a]));
        }
        System.arraycopy(soonest, 0, soonestFinish, 0, soonest.length);
        return total <= cutoff && sweep(problem.children, domains.mirror);
    }

    /** Whether an edge has no time for a transfer, as of the last {@link #narrow}. */
    boolean mustBeLocal(int parent, int child, double size) {
        return soonestFinish[parent] + problem.best.distances.least(size) + soonest[child] > 0;
    }

    /** No completion ends before this, as of the last {@link #narrow}. */
    double lastFinish() {
        double last = 0;
        for (double ofApplication : latency) {
            last = Math.max(last, ofApplication);
        }
        return last;
    }

    /** Takes the edges that lead into a vertex in this direction, and where the direction's leads begin. */
    private boolean sweep(Adjacency inward, int side) {
        if (disjunctive != null) {
            disjunctive.sortPlaced(side);
        }
        for (int step = 0; step < problem.vertexCount; step++) {
            int vertex = side == 0 ? step : problem.vertexCount - 1 - step;
            Arrays.fill(start, 0, domains.optionCount[vertex], side == 0 ? 0 : -deadline[graph.applicationOf[vertex]]);
            for (int arc = inward.first[vertex]; arc < inward.first[vertex + 1]; arc++) {
                int parent = inward.partner[arc];
                if (uniform || domains.optionCount[parent] > MOST_SLOTS_TRIED) {
                    waitFor(vertex, parent, problem.best.distances.least(inward.size[arc]));
                } else {
                    waitOnEachSlotFor(vertex, parent, inward.size[arc]);
                }
            }
            if (!settle(vertex, side)) {
                return false;
            }
        }
        return true;
    }

    private void waitFor(int vertex, int parent, double transfer) {
        int[] options = domains.options;
        int row = vertex * width;
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = options[row + k];
            double remote = (slot == soonestSlot[parent] ? runnerUp[parent] : soonest[parent]) + transfer;
            double local = finish[parent * width + slot];
            double arrival = local < remote ? local : remote;
            start[k] = arrival > start[k] ? arrival : start[k];
        }
    }

    private void waitOnEachSlotFor(int vertex, int parent, double size) {
        int[] options = domains.options;
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            double arrival = Double.POSITIVE_INFINITY;
            for (int j = domains.optionCount[parent] - 1; j >= 0; j--) {
                int from = options[parent * width + j];
                double over = finish[parent * width + from] + problem.transfer(size, from, options[vertex * width + k]);
                arrival = over < arrival ? over : arrival;
            }
            start[k] = arrival > start[k] ? arrival : start[k];
        }
    }

    /** Raises a vertex's leads to {@link #start}, prunes what no longer fits, and summarises the rest. */
    private boolean settle(int vertex, int side) {
        int row = vertex * width;
        double[] lead = domains.lead;
        Arrays.fill(finish, row, row + width, Double.POSITIVE_INFINITY);
        double first = Double.POSITIVE_INFINITY;
        double second = Double.POSITIVE_INFINITY;
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = domains.options[row + k];
            int cell = row + slot;
            double begins = start[k] > lead[side + cell] ? start[k] : lead[side + cell];
            begins = disjunctive == null ? begins : disjunctive.afterPredecessors(vertex, slot, side, begins);
            double ends = begins + domains.time[cell];
            domains.overshoot[cell] = ends + lead[domains.mirror - side + cell];
            if (domains.overshoot[cell] > 0) {
                if (!domains.prune(vertex, slot)) {
                    return false;
                }
                continue;
            }
            if (begins > lead[side + cell]) {
                domains.raise(side + cell, begins);
                if (disjunctive != null && domains.slotOf[vertex] == slot) {
                    disjunctive.sort(slot, side);
                }
            }
            finish[cell] = ends;
            if (ends < first) {
                second = first;
                first = ends;
                soonestSlot[vertex] = slot;
            } else if (ends < second) {
                second = ends;
            }
        }
        soonest[vertex] = first;
        runnerUp[vertex] = second;
        return true;
    }
}
