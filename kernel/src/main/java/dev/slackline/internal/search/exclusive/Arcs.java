package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.construct.Ranks;
import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;

/**
 * The parents, or the children, of each vertex, with bundles spelt out; 20 bytes an arc. Both directions have this one
 * shape, so that the same loop runs a schedule forward or backward in time.
 */
final class Arcs {
    /** The arcs of vertex v are {@code first[v]} up to {@code first[v + 1]}. */
    final int[] first;

    final int[] other;
    /** Whether all pairs of nodes are equally far apart, so that {@link #delay} is any transfer's time. */
    final boolean uniform;
    /** Seconds between two different nodes: exact if the network is uniform, and otherwise the mean. */
    final double[] delay;

    private final double[] size;
    private final Network network;

    Arcs(Graph graph, boolean toParents, Ranks ranks) {
        network = graph.network;
        uniform = network.zoneCount == 1;
        Adjacency arcs = Adjacency.withBundles(graph, toParents ? Adjacency.Side.PARENTS : Adjacency.Side.CHILDREN);
        first = arcs.first;
        other = arcs.partner;
        size = arcs.size;
        delay = new double[size.length];
        for (int arc = 0; arc < delay.length; arc++) {
            delay[arc] = ranks.meanTransfer(size[arc]);
        }
    }

    int degree(int vertex) {
        return first[vertex + 1] - first[vertex];
    }

    /** Seconds that an arc takes when its ends are on these nodes. */
    double transfer(int arc, int a, int b) {
        return uniform ? delay[arc] * apart(a, b) : network.transfer(size[arc], a, b);
    }

    /** 1 if two nodes differ and else 0. A factor, since whether an arc's ends share a node is beyond branch prediction. */
    static int apart(int a, int b) {
        return -(a ^ b) >>> 31;
    }
}
