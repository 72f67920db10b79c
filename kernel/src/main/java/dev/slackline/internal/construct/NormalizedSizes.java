package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;

/** The size of a vertex and of a node as one number each, in shares of all that the vertices ask for. */
final class NormalizedSizes {
    private final Graph graph;
    private final double[] allDemand;
    private final double allWork;

    NormalizedSizes(Graph graph) {
        this.graph = graph;
        allDemand = new double[graph.rules.supply.length];
        double work = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            work += work(vertex);
            int operator = graph.operatorOf[vertex];
            for (int k = 0; k < graph.rules.demands[operator].length; k++) {
                allDemand[graph.rules.demandedResources[operator][k]] += graph.rules.demands[operator][k];
            }
        }
        allWork = work;
    }

    double ofVertex(int vertex) {
        double size = allWork > 0 ? work(vertex) / allWork : 0;
        int operator = graph.operatorOf[vertex];
        for (int k = 0; k < graph.rules.demands[operator].length; k++) {
            size += graph.rules.demands[operator][k] / allDemand[graph.rules.demandedResources[operator][k]];
        }
        return size;
    }

    /** The share that a node could hold of what it is shortest of; its speed if nothing limits it. */
    double ofNode(int node) {
        Nodes nodes = graph.nodes;
        double size = allWork > 0
                ? (nodes.capacity[node] - nodes.background[node]) * nodes.speed[node] / allWork
                : Double.POSITIVE_INFINITY;
        for (int resource = 0; resource < allDemand.length; resource++) {
            size = Math.min(size, graph.rules.supply[resource][node] / allDemand[resource]);
        }
        return Double.isFinite(size) ? size : nodes.speed[node];
    }

    private double work(int vertex) {
        return graph.rate[vertex] * graph.service(vertex, 0) * graph.nodes.speed[0];
    }
}
