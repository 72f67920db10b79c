package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;

/**
 * The weighted time on each node under contention, from four sums. It treats all that a node holds as waiting for a core
 * like one vertex of their mean busy, weighted by time, so that a change is priced without a look at the residents.
 */
final class ContentionCost {
    private final Graph graph;
    private final Loads loads;
    private final double[] time;
    private final double[] timeBusy;
    private final double[] squares;
    private final double[] cost;

    ContentionCost(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        time = new double[graph.nodes.count];
        timeBusy = new double[graph.nodes.count];
        squares = new double[graph.nodes.count];
        cost = new double[graph.nodes.count];
    }

    /** Takes in new weights. */
    void recount(SurrogateWeights weights) {
        Arrays.fill(time, 0);
        Arrays.fill(timeBusy, 0);
        Arrays.fill(squares, 0);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int node = loads.nodeOf[vertex];
            double busy = loads.busy(vertex);
            double weighted = weights.ofVertex[vertex] * graph.queued(vertex, loads.service[vertex]);
            time[node] += weighted;
            timeBusy[node] += weighted * busy;
            squares[node] += busy * busy;
        }
        Arrays.setAll(cost, this::cost);
    }

    /** Counts a group that has just joined a node (sign 1) or left it (sign -1). */
    void update(GroupSums moving, int node, int sign) {
        int kind = moving.sumFor(node);
        time[node] += sign * moving.time[kind];
        timeBusy[node] += sign * moving.timeBusy[kind];
        squares[node] += sign * moving.squares[kind];
        cost[node] = cost(node);
    }

    /** By how much the weighted time on a node grows with these additions to its sums. */
    double rise(int node, double moreBusy, double moreTime, double moreTimeBusy, double moreSquares) {
        return cost(
                        node,
                        loads.load(node) + moreBusy,
                        time[node] + moreTime,
                        timeBusy[node] + moreTimeBusy,
                        squares[node] + moreSquares)
                - cost[node];
    }

    private double cost(int node) {
        return cost(node, loads.load(node), time[node], timeBusy[node], squares[node]);
    }

    private double cost(int node, double load, double allTime, double allTimeBusy, double allSquares) {
        if (allTime <= 0) {
            return 0;
        }
        double own = allTimeBusy / allTime;
        own = own < 0 ? 0 : own > load ? load : own;
        return allTime * graph.crowding(node, load - own, allSquares - own * own);
    }
}
