package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import it.unimi.dsi.fastutil.ints.IntArrays;

/** The least strain: that of the fullest thread on its fastest node, or of all work spread evenly over all cores. */
public final class StrainBound {
    private StrainBound() {}

    public static double of(BestCase best) {
        Graph graph = best.graph;
        double thread = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            thread = Math.max(thread, graph.fill(vertex, best.service[vertex]));
        }
        return Math.max(thread, evenLevel(best));
    }

    /** Water-filling: a node takes work only once the level has passed its background load. */
    private static double evenLevel(BestCase best) {
        Nodes nodes = best.graph.nodes;
        int[] byBackground = best.usableNodes.clone();
        IntArrays.mergeSort(
                byBackground,
                (a, b) -> Double.compare(
                        nodes.background[a] / nodes.reliableCores[a], nodes.background[b] / nodes.reliableCores[b]));
        double work = best.demand(0, best.graph.vertexCount);
        double supply = 0;
        double level = work > 0 && byBackground.length > 0 ? Double.POSITIVE_INFINITY : 0;
        for (int node : byBackground) {
            if (nodes.background[node] / nodes.reliableCores[node] < level) {
                work += nodes.background[node] * nodes.speed[node];
                supply += nodes.reliableCores[node] * nodes.speed[node];
                level = work / supply;
            }
        }
        return level;
    }
}
