package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Tally;
import java.util.Arrays;

/** Follows the bytes a second between racks, over the edges that are placed at both ends. */
abstract class RackTraffic implements Tally {
    private static final int NONE = -1;

    final Graph graph;

    /** The masses in each rack, by bundle. */
    final CountMatrix senders;

    final CountMatrix receivers;
    private final int[] rackOfVertex;

    RackTraffic(Graph graph) {
        this.graph = graph;
        senders = CountMatrix.perBundle(graph, graph.network.rackCount);
        receivers = CountMatrix.perBundle(graph, graph.network.rackCount);
        rackOfVertex = new int[graph.vertexCount];
        Arrays.fill(rackOfVertex, NONE);
    }

    /** An edge between two different racks comes (bytes above 0) or goes (bytes under 0). */
    abstract void addEdge(int from, int to, double bytes);

    /** A mass, which is negative if it leaves, is about to join one end of a bundle in a rack. */
    abstract void addMass(Bundle bundle, boolean sends, int rack, long mass);

    @Override
    public final void update(int vertex, int node, int sign) {
        int rack = graph.network.rackOf[node];
        rackOfVertex[vertex] = sign > 0 ? rack : NONE;
        addEdges(graph.edges, vertex, rack, sign);
        if (graph.feedback.count > 0) {
            addEdges(graph.feedback, vertex, rack, sign);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            addMass(bundle, true, rack, sign * bundle.senderMass(vertex));
            senders.add(bundle.index, rack, sign * bundle.senderMass(vertex));
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            addMass(bundle, false, rack, sign * bundle.receiverMass(vertex));
            receivers.add(bundle.index, rack, sign * bundle.receiverMass(vertex));
        }
    }

    @Override
    public void clear() {
        senders.clear();
        receivers.clear();
        Arrays.fill(rackOfVertex, NONE);
    }

    private void addEdges(Edges edges, int vertex, int rack, int sign) {
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int other = rackOfVertex[edges.source[edge]];
            if (other != NONE && other != rack) {
                addEdge(other, rack, sign * edges.bytes[edge]);
            }
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            int other = rackOfVertex[edges.arcTarget[arc]];
            if (other != NONE && other != rack) {
                addEdge(rack, other, sign * edges.bytes[edges.arcEdge[arc]]);
            }
        }
    }
}
