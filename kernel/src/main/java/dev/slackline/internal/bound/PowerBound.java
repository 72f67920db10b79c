package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.state.Loads;

/**
 * The least power, or energy, of any feasible completion of a partial placement. A node that holds something keeps its
 * state; the others may take any. The work still to place is split freely, and goes where it costs least.
 *
 * <p>Idle power is counted in two ways, and the greater result holds: spread over the most work that a node can do, or
 * whole for as many of the thriftiest nodes as must still be switched on. Not thread-safe.
 */
public final class PowerBound {
    private final BestCase best;
    private final Graph graph;
    private final Nodes nodes;
    private final FractionalKnapsack fill;

    public PowerBound(BestCase best) {
        this.best = best;
        graph = best.graph;
        nodes = graph.nodes;
        fill = new FractionalKnapsack(nodes.count);
    }

    /** The state in which a node that holds nothing draws least. */
    public static int restingState(Graph graph, int node) {
        int resting = 0;
        for (int state = 1; state < graph.nodes.stateCount(node) && graph.nodes.staysOn[node]; state++) {
            resting = unloaded(graph, node, state) < unloaded(graph, node, resting) ? state : resting;
        }
        return resting;
    }

    /** Takes bounds on the nodes used and, for exclusive timing, on the last finish. */
    public double of(Loads loads, int nodesUsed, double lastFinish) {
        double standing = 0;
        int toSwitchOn = nodesUsed;
        for (int node = 0; node < nodes.count; node++) {
            standing += standing(loads, node);
            toSwitchOn -= loads.isOn(node) ? 1 : 0;
        }
        for (int node : best.usableNodes) {
            fill.offer(leastIdle(node), loads.isOn(node) ? 0 : 1);
        }
        double switchedOn = fill.buy(toSwitchOn);
        double spent = 0;
        double left = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int node = loads.nodeOf[vertex];
            if (node == Loads.NOWHERE) {
                left += graph.exclusive ? best.work[vertex] : best.demand(vertex);
            } else if (graph.exclusive) {
                spent += nodes.loadPower[node][loads.stateOf[node]] * loads.service[vertex];
            }
        }
        double seconds = graph.exclusive ? lastFinish : 1;
        return spent
                + standing * seconds
                + Math.max(costOfWork(loads, left, true), costOfWork(loads, left, false) + switchedOn * seconds);
    }

    /** What a node draws whatever else is placed: with its load when pipelined, and without in exclusive timing. */
    private double standing(Loads loads, int node) {
        if (loads.residents.count(node) > 0) {
            return graph.exclusive ? nodes.idlePower[node][loads.stateOf[node]] : loads.powerOf(node);
        }
        return nodes.staysOn[node] ? unloaded(graph, node, restingState(graph, node)) : 0;
    }

    private double costOfWork(Loads loads, double work, boolean withIdle) {
        for (int node : best.usableNodes) {
            boolean fixed = loads.residents.count(node) > 0;
            int first = fixed ? loads.stateOf[node] : 0;
            double price = Double.POSITIVE_INFINITY;
            for (int state = first; state < (fixed ? first + 1 : nodes.stateCount(node)); state++) {
                double idle = withIdle && !fixed ? unloaded(graph, node, state) - standing(loads, node) : 0;
                double busy = graph.exclusive
                        ? nodes.loadPower[node][state] + idle
                        : nodes.loadPower[node][state] / nodes.cores[node] + idle / freeCores(loads, node);
                price = Math.min(price, busy / (nodes.speed[node] * nodes.frequency[node][state]));
            }
            double room = freeCores(loads, node) * nodes.speed[node] * nodes.frequency[node][first];
            fill.offer(price, graph.exclusive ? work : room);
        }
        return fill.buy(work);
    }

    private double freeCores(Loads loads, int node) {
        return nodes.capacity[node] * BestCase.LENIENCE - loads.load(node);
    }

    private double leastIdle(int node) {
        double least = Double.POSITIVE_INFINITY;
        for (double watts : nodes.idlePower[node]) {
            least = Math.min(least, watts);
        }
        return least;
    }

    private static double unloaded(Graph graph, int node, int state) {
        return graph.nodes.power(node, state, graph.exclusive ? 0 : graph.nodes.background[node]);
    }
}
