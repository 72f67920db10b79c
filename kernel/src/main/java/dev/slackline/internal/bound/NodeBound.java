package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import java.util.Arrays;

/** The fewest nodes that any feasible completion of a partial placement uses. Not thread-safe. */
public final class NodeBound {
    private final BestCase best;
    private final Graph graph;
    private final double demand;
    private final NodeChange amounts;
    private final int forRules;
    private final double[] sizes;

    public NodeBound(BestCase best) {
        this.best = best;
        graph = best.graph;
        demand = best.demand(0, graph.vertexCount);
        sizes = new double[best.usableNodes.length];
        amounts = new NodeChange(graph);
        int needed = 0;
        for (int operator = 0; operator < graph.operators.count; operator++) {
            needed = Math.max(needed, spread(graph, operator));
            amounts.addDemands(operator, graph.operators.parallelism(operator));
        }
        for (int[] group : graph.rules.apart) {
            needed = Math.max(needed, spread(graph, group));
        }
        for (int[] group : graph.rules.apartRacks) {
            needed = Math.max(needed, spread(graph, group));
        }
        forRules = needed;
    }

    /** The nodes that their own limits spread some operators over, if no two of them share one. */
    public static int spread(Graph graph, int... operators) {
        int nodes = 0;
        for (int operator : operators) {
            int most = Math.max(1, Math.min(graph.rules.maxPerNode[operator], graph.rules.maxPerRack[operator]));
            nodes += 1 + (graph.operators.parallelism(operator) - 1) / most;
        }
        return nodes;
    }

    /** More than there are usable nodes if they do not suffice. */
    public int of(Loads loads, double latency) {
        int needed = Math.max(forRules, loads.sums.nodesUsed());
        if (demand > 0) {
            Arrays.setAll(sizes, k -> best.room(best.usableNodes[k]));
            needed = Math.max(needed, toCover(demand, loads));
        }
        for (Dimension resource : graph.dimensions.resources) {
            Arrays.setAll(sizes, k -> resource.capacity[best.usableNodes[k]] * BestCase.LENIENCE);
            needed = Math.max(needed, toCover(amounts.demand(resource), loads));
        }
        if (graph.exclusive) {
            Arrays.setAll(sizes, k -> graph.nodes.speed[best.usableNodes[k]]);
            needed = Math.max(needed, toCover(pace(latency), loads));
        }
        return needed;
    }

    /** The work a second that it takes to end within {@code latency}, and each application within its own limit. */
    private double pace(double latency) {
        double work = 0;
        double pace = 0;
        for (int a = 0; a < graph.applicationCount; a++) {
            double own = best.work(graph.firstVertexOf[a], graph.firstVertexOf[a + 1]);
            work += own;
            pace = own > 0 ? Math.max(pace, own / graph.maxLatency[a]) : pace;
        }
        return (work > 0 ? Math.max(pace, work / latency) : 0) / BestCase.LENIENCE;
    }

    /** The nodes in use count in any case, and the largest of the others make up the rest. */
    private int toCover(double amount, Loads loads) {
        double missing = amount;
        int count = loads.sums.nodesUsed();
        for (int k = 0; k < sizes.length; k++) {
            if (loads.residents.count(best.usableNodes[k]) > 0) {
                missing -= sizes[k];
                sizes[k] = 0;
            }
        }
        if (missing > 0) {
            Arrays.sort(sizes);
        }
        for (int k = sizes.length - 1; k >= 0 && missing > 0; k--) {
            missing -= sizes[k];
            count++;
        }
        return missing > 0 ? sizes.length + 1 : count;
    }
}
