package dev.slackline.internal.graph;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The weighted standard deviation of the nodes' used shares of a dimension. Draining nodes have no weight. */
public final class Imbalance {
    /** Past this all shares count alike, which keeps their squares finite. */
    private static final double GREATEST_SHARE = 1e100;

    public final Dimension dimension;

    /** By node. They sum to 1, unless all are 0. */
    public final double[] weight;

    /** By node: the share that a unit of the dimension takes. */
    public final double[] sharePerUnit;

    /** About the mean share of a whole placement. */
    public final double usualShare;

    /** Takes what all nodes use together, in the unit of size × speed. */
    private Imbalance(Nodes nodes, Dimension dimension, double[] size, IntToDoubleFunction speed, double demand) {
        this.dimension = dimension;
        weight = new double[nodes.count];
        Arrays.setAll(weight, node -> nodes.declaration[node].draining() ? 0 : size[node] * speed.applyAsDouble(node));
        double total = Arrays.stream(weight).sum();
        Arrays.setAll(weight, node -> total > 0 ? weight[node] / total : 0);
        sharePerUnit = Arrays.stream(size)
                .map(each -> each > 0 ? Math.min(GREATEST_SHARE, 1 / each) : 0)
                .toArray();
        usualShare = total > 0 ? Math.min(GREATEST_SHARE, demand / total) : 0;
    }

    /** Of the utilization, with each node weighted by cores × speed. */
    public static Imbalance ofCores(Graph graph, Dimension cpu) {
        Nodes nodes = graph.nodes;
        double work = 0;
        for (int node = 0; node < nodes.count; node++) {
            work += nodes.declaration[node].draining() ? 0 : nodes.background[node] * nodes.speed[node];
        }
        for (int vertex : graph.vertices) {
            int[] eligible = graph.eligibleNodes(vertex);
            int node = eligible.length == 0 ? 0 : eligible[0];
            work += graph.busy(vertex, graph.service(vertex, node)) * nodes.speed[node];
        }
        return new Imbalance(nodes, cpu, nodes.cores, node -> nodes.speed[node], work);
    }

    /** With each node weighted by how much it has of the resource. */
    public static Imbalance ofResource(Graph graph, Dimension resource) {
        double demand = Arrays.stream(graph.operators.declaration)
                .mapToDouble(each -> each.parallelism() * each.instanceDemands().getOrDefault(resource.name, 0.0))
                .sum();
        return new Imbalance(graph.nodes, resource, resource.capacity, node -> 1, demand);
    }

    public double share(int node, double used) {
        return Math.min(GREATEST_SHARE, used * sharePerUnit[node]);
    }
}
