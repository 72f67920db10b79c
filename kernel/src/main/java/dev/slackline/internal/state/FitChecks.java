package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;

/** Whether single vertices keep the rules, or would on another node. For heuristics that build or repair {@link Loads}. */
public final class FitChecks {
    private final Loads loads;
    private final Graph graph;
    private final Dimensions dimensions;

    FitChecks(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        dimensions = graph.dimensions;
    }

    /** Whether a vertex that is on no node can go on this one without breaking any rule there, or any further. */
    public boolean fits(int vertex, int node) {
        if (!hasRoom(vertex, node)) {
            return false;
        }
        if (dimensions.traffic.length + dimensions.links.length == 0 && !dimensions.cpu.remote) {
            return true;
        }
        double before = trafficExcess(node, 0);
        loads.traffic.update(vertex, node, 1);
        double after = trafficExcess(node, loads.busyOn(vertex, node));
        loads.traffic.update(vertex, node, -1);
        return !Tolerance.exceeds(after, before);
    }

    /**
     * As {@link #fits}, leaving out traffic, which takes time in the vertex's degree. What is left is monotone: if there is no
     * room, there is none after more vertices are placed either.
     */
    public boolean hasRoom(int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        double seconds = loads.serviceOn(vertex, node);
        if (Tolerance.exceeds(loads.leastLoad(node) + graph.busy(vertex, seconds), dimensions.cpu.capacity[node])
                || graph.threadOverflow(vertex, seconds) > 0
                || !graph.isEligible(vertex, node)) {
            return false;
        }
        Dimension[] demanded = dimensions.demanded[operator];
        for (int k = 0; k < demanded.length; k++) {
            if (Tolerance.exceeds(
                    loads.held(demanded[k], node) + dimensions.demand[operator][k], demanded[k].capacity[node])) {
                return false;
            }
        }
        return loads.affinity.harm(operator, node) == 0 && !loads.tallies.harms(vertex, node);
    }

    /** Whether a placed vertex has a part in a broken rule of its own or of its node. Leaves out the links. */
    public boolean isViolating(int vertex) {
        int node = loads.nodeOf[vertex];
        int operator = graph.operatorOf[vertex];
        boolean violating = !graph.isEligible(vertex, node) || graph.threadOverflow(vertex, loads.service[vertex]) > 0;
        for (Dimension resource : dimensions.demanded[operator]) {
            violating |= Tolerance.exceeds(loads.held(resource, node), resource.capacity[node]);
        }
        for (int k = 0; k < loads.unshared.length; k++) {
            violating |= loads.overflow[node * loads.unshared.length + k] > 0;
        }
        loads.affinity.update(operator, node, -1);
        violating |= loads.affinity.harm(operator, node) > 0;
        loads.affinity.update(operator, node, 1);
        return violating || loads.tallies.harms(vertex, node);
    }

    /** By how much {@link Loads#weightedExcess} would grow if a vertex that is on no node came to this one. */
    public double harm(int vertex, int node) {
        double before = loads.weightedExcess();
        loads.place(vertex, node);
        double after = loads.weightedExcess();
        loads.unassign(vertex);
        return after - before;
    }

    /** The excess that traffic has a part in, with one node's counted afresh and so much more busy on it. */
    private double trafficExcess(int node, double moreBusy) {
        double total = dimensions.cpu.overflow(node, loads.load(node) + moreBusy);
        for (Dimension row : dimensions.traffic) {
            total += row.overflow(node, loads.used(row, node));
        }
        for (Dimension link : dimensions.links) {
            total += loads.excess.of(link.rule.rank);
        }
        return total;
    }
}
