package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;

/**
 * The longest paths into and out of each vertex, and the step that extends them by one vertex. It keeps nothing up to
 * date: its owner writes the arrays in topological order, and invalidates the {@link BundleArrivals} that this affects.
 */
public final class Paths {
    /** Equal instances give many paths of one length, which differ only by the order of their additions. */
    private static final double ROUND_OFF = 1e-15;

    /** The longest path into each vertex, its own time included. */
    public final double[] finish;

    /** The longest path out of each vertex, its own time included. */
    public final double[] tail;

    public final BundleArrivals senderArrivals;
    public final BundleArrivals receiverArrivals;

    private final Graph graph;
    private final Edges edges;
    private final Network network;
    private final int[] nodeOf;

    public Paths(Graph graph, int[] nodeOf) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        edges = graph.edges;
        network = graph.network;
        finish = new double[graph.vertexCount];
        tail = new double[graph.vertexCount];
        senderArrivals = new BundleArrivals(graph, true, nodeOf, finish);
        receiverArrivals = new BundleArrivals(graph, false, nodeOf, tail);
    }

    public static boolean isLonger(double length, double other) {
        return length > other * (1 + ROUND_OFF);
    }

    /** When the last input of a vertex would reach a node. All its parents must be placed. */
    public double arrival(int vertex, int node) {
        double latest = 0;
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            int parent = edges.source[edge];
            double arrives = finish[parent] + network.transfer(edges.size[edge], nodeOf[parent], node);
            latest = Math.max(latest, arrives);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            latest = Math.max(latest, senderArrivals.latest(bundle, node));
        }
        return latest;
    }

    /** The longest path after a vertex if it ran on a node. All its children must be placed. */
    public double remainder(int vertex, int node) {
        double longest = 0;
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            int child = edges.arcTarget[arc];
            double length = tail[child] + network.transfer(edges.arcSize[arc], node, nodeOf[child]);
            longest = Math.max(longest, length);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            longest = Math.max(longest, receiverArrivals.latest(bundle, node));
        }
        return longest;
    }

    /** The parent whose output reaches a vertex last, or -1 for a source. Linear in its parents, bundled ones too. */
    public int latestParent(int vertex) {
        int latest = -1;
        double arrival = -1;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int parent = edges.source[edge];
            double arrives = finish[parent] + network.transfer(edges.size[edge], nodeOf[parent], nodeOf[vertex]);
            if (arrives > arrival) {
                arrival = arrives;
                latest = parent;
            }
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            for (int parent = bundle.firstSender; parent < bundle.endSender && !bundle.feedback; parent++) {
                double arrives = finish[parent] + network.transfer(bundle.size, nodeOf[parent], nodeOf[vertex]);
                if (arrives > arrival) {
                    arrival = arrives;
                    latest = parent;
                }
            }
        }
        return latest;
    }
}
