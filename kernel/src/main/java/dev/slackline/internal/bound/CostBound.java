package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import java.util.Arrays;

/**
 * The least {@link NodeCost}, or energy, of any feasible completion of a partial placement. A node that holds something
 * keeps its state; the others may take any. The work still to place is split freely, and goes where it costs least.
 *
 * <p>Fixed costs are counted in two ways, and the greater result holds: spread over the most work that a node can do, or
 * apart from the work, for as many of the cheapest nodes as must still be switched on or for the room that a resource needs. Not thread-safe.
 */
public final class CostBound {
    public final NodeCost cost;

    private final BestCase best;
    private final Graph graph;
    private final Nodes nodes;
    private final boolean energy;
    private final FractionalKnapsack knapsack;

    /** The demands of all vertices. */
    private final NodeChange demanded;

    public CostBound(BestCase best, NodeCost cost) {
        this.best = best;
        this.cost = cost;
        graph = best.graph;
        nodes = graph.nodes;
        energy = graph.exclusive && cost.figure == Figure.POWER;
        knapsack = new FractionalKnapsack(nodes.count);
        demanded = new NodeChange(graph);
        for (int operator = 0; operator < graph.operators.count; operator++) {
            demanded.addDemands(operator, graph.operators.parallelism(operator));
        }
    }

    /** The state in which a node that holds nothing costs least. */
    public int restingState(int node) {
        int resting = 0;
        for (int state = 1; state < nodes.stateCount(node) && cost.chargedEmpty[node]; state++) {
            resting = unloaded(node, state) < unloaded(node, resting) ? state : resting;
        }
        return resting;
    }

    /** Takes bounds on the nodes used and, for energy, on the last finish. */
    public double of(Loads loads, int nodesUsed, double lastFinish) {
        double standing = 0;
        boolean whole = cost.dimension.remote && Arrays.stream(loads.nodeOf).noneMatch(node -> node == Loads.NOWHERE);
        int toSwitchOn = nodesUsed;
        for (int node = 0; node < nodes.count; node++) {
            // Remote work can still fall while a vertex has no node.
            standing += whole && !energy && loads.residents.count(node) > 0
                    ? cost.of(node, loads.stateOf[node], 1, loads.used(cost.dimension, node))
                    : standing(loads, node);
            toSwitchOn -= isCharged(loads, node) ? 1 : 0;
        }
        for (int node : best.usableNodes) {
            knapsack.offer(leastFixed(node), isCharged(loads, node) ? 0 : 1);
        }
        double switchedOn = knapsack.buy(toSwitchOn);
        double spent = 0;
        double left = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int node = loads.nodeOf[vertex];
            if (node == Loads.NOWHERE) {
                left += energy ? best.work[vertex] : best.demand(vertex);
            } else if (energy) {
                spent += cost.unit[node][loads.stateOf[node]] * loads.service[vertex];
            }
        }
        double seconds = energy ? lastFinish : 1;
        for (Dimension resource : graph.dimensions.resources) {
            switchedOn = Math.max(switchedOn, costOfRoom(loads, resource));
        }
        return spent
                + standing * seconds
                + Math.max(costOfWork(loads, left, true), costOfWork(loads, left, false) + switchedOn * seconds);
    }

    /** The least fixed cost of the nodes that must still be switched on to have enough of a resource. */
    private double costOfRoom(Loads loads, Dimension resource) {
        double missing = demanded.demand(resource);
        for (int node : best.usableNodes) {
            double room = Math.min(resource.capacity[node] * BestCase.LENIENCE, demanded.demand(resource));
            missing -= isCharged(loads, node) ? room : 0;
            knapsack.offer(leastFixed(node) / room, isCharged(loads, node) ? 0 : room);
        }
        return knapsack.buy(missing);
    }

    /** The cost of a unit of work on a node at full load. Only a guide to which node to try first. */
    public double perWork(Loads loads, int node) {
        int state = loads.stateOf[node];
        double atFullLoad = cost.unit[node][state] + (isCharged(loads, node) ? 0 : cost.fixed[node][state]);
        return atFullLoad / (nodes.speed[node] * nodes.frequency[node][state] * (energy ? 1 : cost.scale[node]));
    }

    private boolean isCharged(Loads loads, int node) {
        return loads.residents.count(node) > 0 || cost.chargedEmpty[node];
    }

    /** What a node costs whatever else is placed. */
    private double standing(Loads loads, int node) {
        if (loads.residents.count(node) > 0) {
            return cost.of(node, loads.stateOf[node], 1, energy ? 0 : loads.leastUsed(cost.dimension, node));
        }
        return cost.chargedEmpty[node] ? unloaded(node, restingState(node)) : 0;
    }

    private double costOfWork(Loads loads, double work, boolean withFixed) {
        Dimension cpu = graph.dimensions.cpu;
        for (int node : best.usableNodes) {
            boolean occupied = loads.residents.count(node) > 0;
            int first = occupied ? loads.stateOf[node] : 0;
            double freeCores = cpu.capacity[node] * BestCase.LENIENCE - loads.leastLoad(node);
            // Work pays the unit cost only if that is on the CPU, and does not saturate within the capacity.
            boolean linear = cost.dimension == cpu && cpu.capacity[node] <= cost.saturation * cost.scale[node];
            double price = Double.POSITIVE_INFINITY;
            for (int state = first; state < (occupied ? first + 1 : nodes.stateCount(node)); state++) {
                double fixed = withFixed && !occupied ? unloaded(node, state) - standing(loads, node) : 0;
                double unit = linear ? cost.unit[node][state] : 0;
                double perBusy = energy ? unit + fixed : unit / cost.scale[node] + fixed / freeCores;
                price = Math.min(price, perBusy / (nodes.speed[node] * nodes.frequency[node][state]));
            }
            knapsack.offer(price, energy ? work : freeCores * nodes.speed[node] * nodes.frequency[node][first]);
        }
        return knapsack.buy(work);
    }

    private double leastFixed(int node) {
        double least = Double.POSITIVE_INFINITY;
        for (double fixed : cost.fixed[node]) {
            least = Math.min(least, fixed);
        }
        return least;
    }

    private double unloaded(int node, int state) {
        boolean background = !energy && cost.dimension == graph.dimensions.cpu;
        return cost.of(node, state, 1, background ? nodes.background[node] : 0);
    }
}
