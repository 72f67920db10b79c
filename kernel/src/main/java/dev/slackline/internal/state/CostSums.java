package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.util.CompensatedSums;
import java.util.Arrays;

/** The figures of some {@link Loads} that are sums, with each node's part in them. */
public final class CostSums {
    /** By node and then {@link Dimensions#costs}: what is counted in {@link #totals}. */
    final double[] counted;

    private final Loads loads;
    private final Dimensions dimensions;
    private final NodeCost[] rows;

    /** By {@link Figure#index}: the costs of all nodes. */
    private final CompensatedSums totals;

    CostSums(Loads loads) {
        this.loads = loads;
        dimensions = loads.graph.dimensions;
        rows = dimensions.costs;
        counted = new double[loads.graph.nodes.count * rows.length];
        totals = new CompensatedSums(dimensions.perRemoteByte.length);
    }

    public double total(Figure figure) {
        return withoutTallies(figure.index) + loads.tallies.sum(figure.index);
    }

    /** The part of {@link #total} that the nodes' costs make up. */
    public double ofNodes(Figure figure) {
        return totals.get(figure.index);
    }

    public double ofNode(Figure figure, int node) {
        double total = 0;
        for (int k = 0; k < rows.length; k++) {
            total += rows[k].figure == figure ? counted[node * rows.length + k] : 0;
        }
        return total;
    }

    /** What {@link #ofNode} would give after a change to the node. */
    public double after(Figure figure, NodeChange change) {
        int node = change.node;
        int count = loads.residents.count(node) + change.residents;
        double total = 0;
        for (NodeCost row : rows) {
            total += row.figure == figure
                    ? row.of(node, loads.stateOf[node], count, loads.usedAfter(row.dimension, change))
                    : 0;
        }
        return total;
    }

    public int nodesUsed() {
        return (int) totals.get(Figure.NODES_USED.index);
    }

    double withoutTallies(int index) {
        return totals.get(index) + dimensions.perRemoteByte[index] * loads.traffic.total();
    }

    void clear() {
        Arrays.fill(counted, 0);
        totals.clear();
    }

    /** Counts a node afresh, which holds so many vertices and has this load. */
    void update(int node, int residents, double load) {
        for (int k = 0, at = node * rows.length; k < rows.length; k++, at++) {
            NodeCost row = rows[k];
            // A constant that is already counted can only change by the node becoming empty.
            if (!row.constant || residents == 0 || counted[at] == 0) {
                double used = row.dimension == dimensions.cpu ? load : loads.used(row.dimension, node);
                double now = row.of(node, loads.stateOf[node], residents, used);
                totals.add(row.figure.index, -counted[at]);
                totals.add(row.figure.index, now);
                counted[at] = now;
            }
        }
    }
}
