package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.LatencyBound;
import dev.slackline.internal.construct.FirstFit;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DisjointSets;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/**
 * Contracts what must be local. If a path over an edge is longer than the lower bound even at best-case times, once that
 * edge is a transfer, then no placement reaches the bound unless the edge's ends share a node.
 */
public final class TightGroups {
    private TightGroups() {}

    /** Packs those groups. Where the bound can be reached at all, this often reaches it. */
    public static Solution pack(BestCase best, LatencyBound bound, Deadline deadline) {
        Graph graph = best.graph;
        Edges edges = graph.edges;
        // With all vertices on one node, transfers are 0 and these are the best-case paths.
        Paths paths = new Paths(graph, new int[graph.vertexCount]);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            paths.finish[vertex] = paths.arrival(vertex, 0) + best.time[vertex];
        }
        for (int vertex = graph.vertexCount - 1; vertex >= 0; vertex--) {
            paths.tail[vertex] = paths.remainder(vertex, 0) + best.time[vertex];
        }
        DisjointSets groups = new DisjointSets(graph.vertexCount);
        for (int edge = 0; edge < edges.count; edge++) {
            int source = edges.source[edge];
            int target = edges.target[edge];
            double asTransfer = paths.finish[source] + best.distances.least(edges.size[edge]) + paths.tail[target];
            if (Tolerance.exceeds(asTransfer, bound.of(graph.applicationOf[source]))) {
                groups.union(target, source);
            }
        }
        int[] leader = Arrays.stream(graph.vertices).map(groups::find).toArray();
        return FirstFit.decreasing(graph, leader, deadline);
    }
}
