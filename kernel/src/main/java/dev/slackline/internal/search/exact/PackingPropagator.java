package dev.slackline.internal.search.exact;

import static dev.slackline.internal.bound.BestCase.LENIENCE;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.util.DisjointSets;

/**
 * Propagation from the processors' room for several vertices at once: for those that must share a node because no transfer
 * between them fits, and for those that are confined to the same few slots.
 */
final class PackingPropagator {
    private final Domains domains;
    private final ExpandedProblem problem;
    private final CapacityPropagator capacity;
    private final TimeWindowPropagator windows;
    private final int width;

    /** Disjoint sets of unplaced vertices, and by the vertex that stands for each, its summed demand. */
    private final DisjointSets groups;

    private final double[] demand;

    /** By slot: the work a second that it can still take on. */
    private final double[] room;

    /** The distinct sets of slots that unplaced vertices have left, and the demand of the vertices with each. */
    private final long[] slotSets;

    private final double[] demandOfSet;

    PackingPropagator(Domains domains, CapacityPropagator capacity, TimeWindowPropagator windows) {
        this.domains = domains;
        this.capacity = capacity;
        this.windows = windows;
        problem = domains.problem;
        width = problem.width;
        groups = new DisjointSets(problem.vertexCount);
        demand = new double[problem.vertexCount];
        room = new double[width];
        slotSets = new long[problem.vertexCount];
        demandOfSet = new double[problem.vertexCount];
    }

    /** After the limits and the windows. False if the vertices cannot all have room. */
    boolean narrow() {
        for (int slot = 0; slot < width; slot++) {
            room[slot] = capacity.room(slot) * LENIENCE;
        }
        return narrowGroups() && (width > Long.SIZE || confinedVerticesFit());
    }

    private boolean narrowGroups() {
        Adjacency parents = problem.parents;
        groups.clear();
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {

            demand[vertex] = problem.best.demand(vertex);
            for (int arc = parents.first[vertex]; arc < parents.first[vertex + 1] && isUnplaced(vertex); arc++) {
                int parent = parents.partner[arc];
                if (isUnplaced(parent) && windows.mustBeLocal(parent, vertex, parents.size[arc])) {
                    int absorbed = groups.find(parent);
                    demand[vertex] += absorbed == vertex ? 0 : demand[absorbed];
                    groups.union(vertex, absorbed);
                }
            }
        }
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            demand[vertex] = demand[groups.find(vertex)];
            for (int k = domains.optionCount[vertex] - 1; k >= 0 && isUnplaced(vertex); k--) {
                int slot = domains.options[vertex * width + k];
                if (demand[vertex] > room[slot] && !domains.prune(vertex, slot)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean confinedVerticesFit() {
        int sets = 0;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            if (isUnplaced(vertex)) {
                long slots = 0;
                for (int k = 0; k < domains.optionCount[vertex]; k++) {
                    slots |= 1L << domains.options[vertex * width + k];
                }
                int set = 0;
                while (set < sets && slotSets[set] != slots) {
                    set++;
                }
                if (set == sets) {
                    slotSets[sets] = slots;
                    demandOfSet[sets++] = 0;
                }
                demandOfSet[set] += problem.best.demand(vertex);
            }
        }
        for (int set = 0; set < sets; set++) {
            double confined = 0;
            for (int other = 0; other < sets; other++) {
                confined += (slotSets[other] & ~slotSets[set]) == 0 ? demandOfSet[other] : 0;
            }
            for (long slots = slotSets[set]; slots != 0; slots &= slots - 1) {
                confined -= room[Long.numberOfTrailingZeros(slots)];
            }
            if (confined > 0) {
                return false;
            }
        }
        return true;
    }

    private boolean isUnplaced(int vertex) {
        return domains.slotOf[vertex] == Domains.UNPLACED;
    }
}
