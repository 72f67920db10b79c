package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * What each vertex takes of the CPU and of each resource, beside the most that any node has. The dimensions of which one
 * node has enough for everything are left out.
 */
public final class VertexSizes {
    /** Leaving resources out only weakens a bound, and keeps the memory linear. */
    private static final int MOST_RESOURCES = 6;

    /** By dimension and vertex. */
    final double[][] amount;

    final double[] largest;
    final int vertexCount;

    /** By dimension: what a node has. */
    private final List<IntToDoubleFunction> supplies = new ArrayList<>();

    public VertexSizes(BestCase best) {
        Graph graph = best.graph;
        Dimension[] resources = graph.dimensions.resources;
        vertexCount = graph.vertexCount;
        List<double[]> amounts = new ArrayList<>();
        double[] most = new double[1 + Math.min(MOST_RESOURCES, resources.length)];
        for (int resource = -1; resource < most.length - 1; resource++) {
            double[] ofVertex = new double[graph.vertexCount];
            double total = 0;
            for (int vertex = 0; vertex < ofVertex.length; vertex++) {
                ofVertex[vertex] = resource < 0
                        ? best.demand(vertex)
                        : graph.dimensions.demand(graph.operatorOf[vertex], resources[resource]);
                total += ofVertex[vertex];
            }
            Dimension row = resource < 0 ? graph.dimensions.cpu : resources[resource];
            IntToDoubleFunction ofNode = resource < 0 ? best::room : node -> row.capacity[node] * BestCase.LENIENCE;
            double supply = 0;
            for (int node : best.usableNodes) {
                supply = Math.max(supply, ofNode.applyAsDouble(node));
            }
            if (total > supply) {
                most[amounts.size()] = supply;
                amounts.add(ofVertex);
                supplies.add(ofNode);
            }
        }
        amount = amounts.toArray(new double[0][]);
        largest = Arrays.copyOf(most, amount.length);
    }

    double supply(int dimension, int node) {
        return supplies.get(dimension).applyAsDouble(node);
    }

    /** Whether one node may be able to hold everything. */
    boolean isNegligible() {
        return amount.length == 0;
    }

    /** Adds a vertex to sums by dimension, and says whether some node may still hold them. */
    boolean addTo(double[] sums, int vertex) {
        boolean fits = true;
        for (int dimension = 0; dimension < amount.length; dimension++) {
            sums[dimension] += amount[dimension][vertex];
            fits &= sums[dimension] <= largest[dimension];
        }
        return fits;
    }
}
