package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;

/**
 * Vertices whose finishes (forward) or tails (backward) are equal whatever the load on the nodes: they have one operator,
 * rate and node, and edge by edge their neighbours are equivalent in turn. Wide operators have many, and a search need
 * visit only one. It finds most such pairs, not all.
 */
final class PathSymmetry {
    /** By vertex: the one that stands for it. Valid in the applications that are {@link #update}d. */
    final int[] representative;

    private final Graph graph;
    private final int[] nodeOf;
    private final boolean forward;
    private final int[] firstEdge;
    private final int[] neighbour;
    private final double[] size;

    /** By application. */
    private final long[] foundAt;

    /** By node: the vertex that a pass saw there last. Never cleared. */
    private final int[] lastSeen;

    PathSymmetry(Graph graph, int[] nodeOf, boolean forward) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        this.forward = forward;
        Edges edges = graph.edges;
        firstEdge = forward ? edges.firstIn : edges.firstOut;
        neighbour = forward ? edges.source : edges.arcTarget;
        size = forward ? edges.size : edges.arcSize;
        representative = new int[graph.vertexCount];
        foundAt = new long[graph.applicationCount];
        lastSeen = new int[graph.nodes.count];
    }

    /** Takes time in the application's edges if its placement has a new version. */
    void update(int application, long placementVersion) {
        if (foundAt[application] == placementVersion) {
            return;
        }
        foundAt[application] = placementVersion;
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        for (int k = 0; k < end - first; k++) {
            int vertex = forward ? first + k : end - 1 - k;
            int other = lastSeen[nodeOf[vertex]];
            boolean seenInThisPass = forward ? other < vertex : other > vertex;
            representative[vertex] = seenInThisPass && areEquivalent(vertex, other) ? representative[other] : vertex;
            lastSeen[nodeOf[vertex]] = vertex;
        }
    }

    private boolean areEquivalent(int a, int b) {
        int degree = firstEdge[a + 1] - firstEdge[a];
        boolean alike = graph.operatorOf[a] == graph.operatorOf[b]
                && graph.rate[a] == graph.rate[b]
                && nodeOf[a] == nodeOf[b]
                && degree == firstEdge[b + 1] - firstEdge[b];
        for (int k = 0; alike && k < degree; k++) {
            alike = areEquivalentEdges(firstEdge[a] + k, firstEdge[b] + k);
        }
        return alike;
    }

    /** For two edges of vertices on one node. */
    boolean areEquivalentEdges(int a, int b) {
        return representative[neighbour[a]] == representative[neighbour[b]] && size[a] == size[b];
    }
}
