package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.BitSet;

/**
 * What instances need and nodes have, in the dimensions that can bind. Amounts are in fixed point, so that loads stay
 * exact over any number of moves, and {@link #UNIT} is the largest capacity of each dimension.
 *
 * <p>CPU is counted as work, which is the same on every node. An operator with its own {@code costs} takes the most work
 * that it has on any eligible node. What remote traffic adds to a dimension is left out.
 */
final class Capacities {
    static final long UNIT = 1L << 40;

    final int dimensions;

    /** At {@code node * dimensions + dimension}. */
    final long[] capacity;

    /** By the same index: the index of the total that the node adds to, which the nodes of a group share. */
    final int[] totalOf;

    private final Graph graph;
    private final Dimension[] binding;
    private final double[] scale;
    private final double[] workOfOperator;
    private final double slowest;

    Capacities(Graph graph) {
        this.graph = graph;
        slowest = Arrays.stream(graph.nodes.speed).min().orElse(1);
        workOfOperator = new double[graph.operators.count];
        Arrays.setAll(workOfOperator, this::mostWork);
        double[] total = totalDemands();
        binding = Arrays.stream(graph.dimensions.onNodes)
                .filter(row -> canBind(row, total[row.index]))
                .toArray(Dimension[]::new);
        dimensions = binding.length;
        scale = new double[dimensions];
        capacity = new long[graph.nodes.count * dimensions];
        totalOf = new int[capacity.length];
        for (int d = 0; d < dimensions; d++) {
            tabulate(d, total[binding[d].index]);
        }
    }

    long amount(int vertex, int dimension) {
        Dimension row = binding[dimension];
        double demand = row.source == Dimension.Source.BUSY
                ? work(vertex)
                : graph.dimensions.demand(graph.operatorOf[vertex], row);
        // Rounded down, so that any number of instances that fill a node exactly still fit.
        return demand == 0 ? 0 : Math.max(1, Math.min(2 * UNIT, (long) (demand * scale[dimension])));
    }

    /** Whether some node may be too slow for the vertex's one thread. */
    boolean mayOverloadThread(int vertex) {
        return graph.threadOverflow(vertex, workOfOperator[graph.operatorOf[vertex]] / slowest) > 0;
    }

    /** The nodes on which a vertex is eligible and its thread keeps up, but for those that background load overfills. */
    BitSet allowedNodes(int vertex) {
        BitSet allowed = new BitSet(graph.nodes.count);
        for (int node : graph.eligibleNodes(vertex)) {
            if (graph.threadOverflow(vertex, graph.service(vertex, node)) == 0
                    && !Tolerance.exceeds(graph.nodes.background[node], graph.dimensions.cpu.capacity[node])) {
                allowed.set(node);
            }
        }
        return allowed;
    }

    private double mostWork(int operator) {
        if (graph.operators.declaration[operator].costs().isEmpty()) {
            return graph.operators.declaration[operator].work();
        }
        double most = 0;
        for (int node : graph.rules.eligibleNodes[operator]) {
            most = Math.max(most, graph.service(graph.operators.firstVertex[operator], node) * graph.nodes.speed[node]);
        }
        return most;
    }

    private double work(int vertex) {
        return graph.busy(vertex, workOfOperator[graph.operatorOf[vertex]]);
    }

    private double[] totalDemands() {
        double[] total = new double[graph.dimensions.all.length];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            total[graph.dimensions.cpu.index] += work(vertex);
            Dimension[] demanded = graph.dimensions.demanded[graph.operatorOf[vertex]];
            for (int k = 0; k < demanded.length; k++) {
                total[demanded[k].index] += graph.dimensions.demand[graph.operatorOf[vertex]][k];
            }
        }
        return total;
    }

    private boolean canBind(Dimension row, double total) {
        for (int node = 0; node < graph.nodes.count; node++) {
            if (supply(row, node) < total) {
                return true;
            }
        }
        return false;
    }

    private double supply(Dimension row, int node) {
        return row.source == Dimension.Source.BUSY
                ? Math.max(0, row.capacity[node] - graph.nodes.background[node]) * graph.nodes.speed[node]
                : row.capacity[node];
    }

    private void tabulate(int d, double total) {
        Dimension row = binding[d];
        double largest = 0;
        for (int node = 0; node < graph.nodes.count; node++) {
            largest = Math.max(largest, Math.min(supply(row, node), total));
        }
        scale[d] = UNIT / (largest > 0 ? largest : total);
        for (int node = 0; node < graph.nodes.count; node++) {
            // Half of the model's tolerance: 0.1 + 0.2 fits in 0.3, and the other half is left for the rounding.
            double forgiving = Math.min(supply(row, node), total) * (1 + Tolerance.RELATIVE / 2);
            capacity[node * dimensions + d] = (long) (forgiving * scale[d]);
            totalOf[node * dimensions + d] = row.placeOf[node] * dimensions + d;
        }
    }
}
