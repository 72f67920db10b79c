package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;

/** Every edge from both of its ends, feedback too, so that one loop meets all that a vertex is joined to. */
final class IncidentEdges {
    /** The entries of vertex v are {@code first[v]} up to {@code first[v + 1]}. */
    final int[] first;

    final int[] other;

    /** The edge's number in {@link SurrogateWeights#ofEdge}. */
    final int[] edge;

    final double[] size;

    /** Bytes a second: positive if the vertex sends them, negative if it receives them. */
    final double[] flow;

    private int entries;

    IncidentEdges(Graph graph) {
        int count = 2 * (graph.edges.count + graph.feedback.count);
        first = new int[graph.vertexCount + 1];
        other = new int[count];
        edge = new int[count];
        size = new double[count];
        flow = new double[count];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            addAll(graph.edges, vertex, 0);
            addAll(graph.feedback, vertex, graph.edges.count);
            first[vertex + 1] = entries;
        }
    }

    private void addAll(Edges edges, int vertex, int firstNumber) {
        for (int e = edges.firstIn[vertex]; e < edges.firstIn[vertex + 1]; e++) {
            add(edges.source[e], firstNumber + e, edges.size[e], -edges.bytes[e]);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            add(
                    edges.arcTarget[arc],
                    firstNumber + edges.arcEdge[arc],
                    edges.arcSize[arc],
                    edges.bytes[edges.arcEdge[arc]]);
        }
    }

    private void add(int vertex, int number, double bytesPerTuple, double bytes) {
        other[entries] = vertex;
        edge[entries] = number;
        size[entries] = bytesPerTuple;
        flow[entries++] = bytes;
    }
}
