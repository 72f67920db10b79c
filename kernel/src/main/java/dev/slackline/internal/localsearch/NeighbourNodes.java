package dev.slackline.internal.localsearch;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Lists the other nodes that hold a parent or a child of a vertex. */
public final class NeighbourNodes {
    /** Of a bundle's end, at most so many vertices for each node are looked at, evenly spread. */
    private static final int SAMPLES_PER_NODE = 4;

    private final Graph graph;
    private final int[] nodeOf;
    private final IntArrayList nodes = new IntArrayList();
    private final boolean[] listed;

    public NeighbourNodes(Loads loads) {
        graph = loads.graph;
        nodeOf = loads.nodeOf;
        listed = new boolean[graph.nodes.count];
    }

    /** The nodes of a placed vertex's neighbours, each once and without its own. */
    public int[] nodesAround(int vertex) {
        nodes.clear();
        listed[nodeOf[vertex]] = true;
        Edges edges = graph.edges;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            add(edges.source[edge]);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            add(edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            addRange(bundle, bundle.firstSender, bundle.endSender);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            addRange(bundle, bundle.firstReceiver, bundle.endReceiver);
        }
        int[] around = nodes.toIntArray();
        listed[nodeOf[vertex]] = false;
        for (int node : around) {
            listed[node] = false;
        }
        return around;
    }

    private void addRange(Bundle bundle, int first, int end) {
        int stride = 1 + (end - first - 1) / (SAMPLES_PER_NODE * listed.length);
        for (int other = first; other < end && !bundle.feedback; other += stride) {
            add(other);
        }
    }

    private void add(int neighbour) {
        if (!listed[nodeOf[neighbour]]) {
            listed[nodeOf[neighbour]] = true;
            nodes.add(nodeOf[neighbour]);
        }
    }
}
