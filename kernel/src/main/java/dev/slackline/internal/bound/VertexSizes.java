package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What each vertex takes of the CPU and of each resource, beside what each bin has. A bin is a node, or else a rack. The
 * dimensions of which one bin has enough for everything are left out.
 */
public final class VertexSizes {
    /** Leaving resources out only weakens a bound, and keeps the memory linear. */
    private static final int MOST_RESOURCES = 6;

    private static final int MOST_KINDS = 8;

    /** By dimension and vertex. */
    final double[][] amount;

    /** By dimension and bin. */
    final double[][] supply;

    final double[] largest;
    final int vertexCount;

    private final Graph graph;
    private final int bins;
    private final int[] maxPerBin;

    public VertexSizes(BestCase best) {
        this(best, false);
    }

    VertexSizes(BestCase best, boolean ofRacks) {
        graph = best.graph;
        vertexCount = graph.vertexCount;
        bins = ofRacks ? graph.network.rackCount : graph.nodes.count;
        maxPerBin = graph.rules.maxPerRack.clone();
        if (!ofRacks) {
            Arrays.setAll(maxPerBin, operator -> Math.min(maxPerBin[operator], graph.rules.maxPerNode[operator]));
        }
        Dimension[] resources = graph.dimensions.resources;
        List<double[]> amounts = new ArrayList<>();
        List<double[]> supplies = new ArrayList<>();
        for (int resource = -1; resource < Math.min(MOST_RESOURCES, resources.length); resource++) {
            double[] ofVertex = new double[vertexCount];
            double total = 0;
            for (int vertex = 0; vertex < vertexCount; vertex++) {
                ofVertex[vertex] = resource < 0
                        ? best.demand(vertex)
                        : graph.dimensions.demand(graph.operatorOf[vertex], resources[resource]);
                total += ofVertex[vertex];
            }
            double[] ofBin = new double[bins];
            for (int node : best.usableNodes) {
                ofBin[ofRacks ? graph.network.rackOf[node] : node] +=
                        resource < 0 ? best.room(node) : resources[resource].capacity[node] * BestCase.LENIENCE;
            }
            if (total > greatest(ofBin)) {
                amounts.add(ofVertex);
                supplies.add(ofBin);
            }
        }
        amount = amounts.toArray(new double[0][]);
        supply = supplies.toArray(new double[0][]);
        largest = supplies.stream().mapToDouble(VertexSizes::greatest).toArray();
    }

    /** Whether one bin may be able to hold everything. */
    boolean isNegligible() {
        return amount.length == 0;
    }

    /** Adds a vertex to sums by dimension, and says whether some bin may still hold them. */
    boolean addTo(double[] sums, int vertex) {
        boolean fits = true;
        for (int dimension = 0; dimension < amount.length; dimension++) {
            sums[dimension] += amount[dimension][vertex];
            fits &= sums[dimension] <= largest[dimension];
        }
        return fits;
    }

    /** No bin holds more of an operator's instances. */
    int mostInstances(int operator) {
        int first = graph.operators.firstVertex[operator];
        int end = graph.operators.firstVertex[operator + 1];
        double most = Math.min(end - first, maxPerBin[operator]);
        for (int dimension = 0; dimension < amount.length; dimension++) {
            double smallest = amount[dimension][first];
            for (int vertex = first + 1; vertex < end; vertex++) {
                smallest = Math.min(smallest, amount[dimension][vertex]);
            }
            most = smallest > 0 ? Math.min(most, largest[dimension] / smallest) : most;
        }
        return (int) most;
    }

    /** A few supplies by dimension, such that each bin is within one of them: the Pareto front, with any excess merged. */
    List<double[]> largestKinds() {
        List<double[]> kinds = new ArrayList<>();
        for (int bin = 0; bin < bins; bin++) {
            double[] own = new double[supply.length];
            for (int dimension = 0; dimension < own.length; dimension++) {
                own[dimension] = supply[dimension][bin];
            }
            if (kinds.stream().noneMatch(kind -> covers(kind, own))) {
                kinds.removeIf(kind -> covers(own, kind));
                if (kinds.size() == MOST_KINDS) {
                    double[] merged = kinds.remove(MOST_KINDS - 1);
                    Arrays.setAll(own, dimension -> Math.max(own[dimension], merged[dimension]));
                }
                kinds.add(own);
            }
        }
        return kinds;
    }

    private static boolean covers(double[] larger, double[] smaller) {
        boolean covers = true;
        for (int dimension = 0; dimension < larger.length; dimension++) {
            covers &= larger[dimension] >= smaller[dimension];
        }
        return covers;
    }

    private static double greatest(double[] values) {
        return Arrays.stream(values).max().orElse(0);
    }
}
