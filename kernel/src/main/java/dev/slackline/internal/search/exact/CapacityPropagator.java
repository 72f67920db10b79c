package dev.slackline.internal.search.exact;

import static dev.slackline.internal.bound.BestCase.LENIENCE;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;

/** Propagation from the limits of the nodes, and the least time of each cell given what its node already holds. */
final class CapacityPropagator {
    private final Domains domains;
    private final ExpandedProblem problem;
    private final Graph graph;
    private final Loads loads;
    private final BandwidthPropagator bandwidth;
    private final int width;

    /** Whether there is any load, demand or rule that placing a vertex could bring to bear on another. */
    private final boolean anyLimit;

    /** By application: the most strain that its minThroughput allows. */
    private final double[] allowedStrain;

    private double strainCutoff;

    /** By slot: the cores still free, and the sum and the greatest of the loads that may yet come. */
    private final double[] free;

    private final double[] offered;
    private final double[] largest;

    /** By slot: the sum of the squared loads of the vertices on it. */
    private final double[] squares;

    CapacityPropagator(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        graph = problem.graph;
        loads = domains.loads;
        bandwidth = new BandwidthPropagator(domains);
        width = problem.width;
        allowedStrain = new double[graph.applicationCount];
        Arrays.setAll(
                allowedStrain,
                a -> problem.graph.minThroughput[a] == 0
                        ? Double.POSITIVE_INFINITY
                        : problem.graph.offered[a] / problem.graph.minThroughput[a] * LENIENCE);
        free = new double[width];
        offered = new double[width];
        largest = new double[width];
        squares = new double[width];
        anyLimit = graph.flows
                || graph.dimensions.applicable.stream()
                        .anyMatch(rule -> rule.kind != Rule.Kind.INSTANCE && rule.kind != Rule.Kind.SERVICE_LEVEL)
                || graph.dimensions.figures.contains(Figure.THROUGHPUT);
    }

    /** Prunes the cells without room. False if a limit is broken, or must be. */
    boolean narrow(double mostStrain) {
        strainCutoff = mostStrain;
        if (!anyLimit && domains.placed > 0) {
            return true;
        }
        if (isAnyRuleBroken() || !bandwidth.suffice() || !measureFreeCores()) {
            return false;
        }
        Arrays.fill(offered, 0);
        Arrays.fill(largest, 0);
        double demand = 0;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            if (domains.slotOf[vertex] == Domains.UNPLACED) {
                demand += problem.best.demand(vertex);
                if (!narrow(vertex)) {
                    return false;
                }
            }
        }
        double room = 0;
        for (int slot = 0; slot < width; slot++) {
            offered[slot] = Math.max(0, Math.min(offered[slot], free[slot]));
            room += room(slot);
        }
        return demand <= room * LENIENCE;
    }

    /** The most work a second that a slot can still get, as of the last {@link #narrow}. */
    double room(int slot) {
        return offered[slot] * graph.nodes.speed[problem.slots.node[slot]];
    }

    /** Works out {@link Domains#time}, after {@link #narrow}. */
    void retime() {
        if (!graph.contention && !graph.nodes.scalable) {
            return;
        }
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            for (int k = 0; k < domains.optionCount[vertex]; k++) {
                int slot = domains.options[vertex * width + k];
                double service = loads.serviceOn(vertex, problem.slots.node[slot]);
                double own = domains.slotOf[vertex] == slot ? graph.busy(vertex, service) : 0;
                domains.time[vertex * width + slot] = graph.queued(vertex, service * leastCrowding(slot, own));
            }
        }
    }

    /** Whether a rule is broken that placing more vertices cannot mend. */
    private boolean isAnyRuleBroken() {
        for (int rank : graph.dimensions.placementRanks) {
            if (graph.dimensions.monotone[rank] && loads.excess(rank) > 0) {
                return true;
            }
        }
        return false;
    }

    private boolean measureFreeCores() {
        for (int slot = 0; slot < width; slot++) {
            int node = problem.slots.node[slot];
            free[slot] = graph.dimensions.cpu.capacity[node] * LENIENCE - loads.leastLoad(node);
            squares[slot] = 0;
        }
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            int slot = domains.slotOf[vertex];
            if (slot != Domains.UNPLACED) {
                double busy = loads.busy(vertex);
                squares[slot] += busy * busy;
                free[slot] = Math.min(free[slot], freeFor(vertex, problem.slots.node[slot]));
                if (free[slot] < 0 || graph.fill(vertex, loads.service[vertex]) > mostStrain(vertex)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean narrow(int vertex) {
        for (int k = domains.optionCount[vertex] - 1; k >= 0; k--) {
            int slot = domains.options[vertex * width + k];
            int node = problem.slots.node[slot];
            double busy = loads.busyOn(vertex, node);
            if (busy <= free[slot]
                    && busy <= freeFor(vertex, node)
                    && graph.fill(vertex, loads.serviceOn(vertex, node)) <= mostStrain(vertex)
                    && loads.checks.hasRoom(vertex, node)) {
                offered[slot] += busy;
                largest[slot] = busy > largest[slot] ? busy : largest[slot];
            } else if (!domains.prune(vertex, slot)) {
                return false;
            }
        }
        return true;
    }

    /** The cores that a node can take on before the vertex's application has too much strain there. */
    private double freeFor(int vertex, int node) {
        return mostStrain(vertex) * graph.nodes.reliableCores[node] - loads.leastLoad(node);
    }

    private double mostStrain(int vertex) {
        return Math.min(strainCutoff, allowedStrain[graph.applicationOf[vertex]]);
    }

    /**
     * On several cores a newcomer can lessen the crowding, by making the load less even. So this takes today's load with
     * the greatest unevenness that more load, in pieces of at most the largest, can bring.
     */
    private double leastCrowding(int slot, double own) {
        int node = problem.slots.node[slot];
        double others = loads.leastLoad(node) - own;
        if (!graph.contention || others <= 0) {
            return 1;
        }
        double present = Math.max(0, squares[slot] - own * own);
        double more =
                largest[slot] == 0 ? 0 : Math.max(0, Math.min(offered[slot], others - 2 * present / largest[slot]));
        double shrink = others / (others + more);
        return graph.crowding(node, others, (present + largest[slot] * more) * shrink * shrink);
    }
}
