package dev.slackline.internal.graph;

import dev.slackline.internal.util.TopologicalSort;

/** A {@link TopologicalSort} of the vertices, in which each waits for its parents. A bundle counts as one parent. */
public final class Precedence {
    public final TopologicalSort sort;

    private final Graph graph;
    private final int[] sendersTaken;

    /** No vertex is started yet. */
    public Precedence(Graph graph) {
        this.graph = graph;
        sort = new TopologicalSort(graph.vertexCount);
        sendersTaken = new int[graph.bundles.length];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            sort.waiting[vertex] = graph.edges.firstIn[vertex + 1] - graph.edges.firstIn[vertex];
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                sort.waiting[vertex] += bundle.feedback ? 0 : 1;
            }
        }
    }

    /** Releases the children of a vertex. */
    public void take(int vertex) {
        Edges edges = graph.edges;
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            sort.release(edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback && ++sendersTaken[bundle.index] == bundle.endSender - bundle.firstSender) {
                for (int receiver = bundle.firstReceiver; receiver < bundle.endReceiver; receiver++) {
                    sort.release(receiver);
                }
            }
        }
    }
}
