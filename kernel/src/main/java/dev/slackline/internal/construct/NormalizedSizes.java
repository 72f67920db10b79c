package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;

/** The size of a vertex and of a node as one number each, relative to total demand. A vertex's is sum(demand / total). */
final class NormalizedSizes {
    private final Graph graph;
    private final Dimensions dimensions;

    /** By {@link Dimension#index}. */
    private final double[] allDemand;

    private final double allWork;

    NormalizedSizes(Graph graph) {
        this.graph = graph;
        dimensions = graph.dimensions;
        allDemand = new double[dimensions.all.length];
        double work = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            work += work(vertex);
            int operator = graph.operatorOf[vertex];
            for (int k = 0; k < dimensions.demand[operator].length; k++) {
                allDemand[dimensions.demanded[operator][k].index] += dimensions.demand[operator][k];
            }
        }
        allWork = work;
    }

    double ofVertex(int vertex) {
        double size = allWork > 0 ? work(vertex) / allWork : 0;
        int operator = graph.operatorOf[vertex];
        for (int k = 0; k < dimensions.demand[operator].length; k++) {
            size += dimensions.demand[operator][k] / allDemand[dimensions.demanded[operator][k].index];
        }
        return size;
    }

    /** The least of capacity / total demand over the dimensions of a node; its speed if nothing limits it. */
    double ofNode(int node) {
        Nodes nodes = graph.nodes;
        double size = allWork > 0
                ? (dimensions.cpu.capacity[node] - nodes.background[node]) * nodes.speed[node] / allWork
                : Double.POSITIVE_INFINITY;
        for (Dimension resource : dimensions.resources) {
            size = Math.min(size, resource.capacity[node] / allDemand[resource.index]);
        }
        return Double.isFinite(size) ? size : nodes.speed[node];
    }

    private double work(int vertex) {
        return graph.busy(vertex, graph.service(vertex, 0)) * graph.nodes.speed[0];
    }
}
