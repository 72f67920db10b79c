package dev.slackline.internal.graph;

import dev.slackline.internal.util.EquivalenceClasses;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The nodes, and the vertices, that can trade places without any figure or excess changing. What counts is the network,
 * the streams, and all that the terms put in the {@link Dimensions} or declare there.
 */
public final class Symmetry {
    /** In a larger cluster, a node with links is taken to be the only one of its kind. */
    private static final int MOST_NODES_COMPARED_BY_LINKS = 64;

    private Symmetry() {}

    /** By node: a number under the count of nodes, equal for those that are interchangeable. */
    public static int[] nodeKinds(Graph graph) {
        EquivalenceClasses kinds =
                new EquivalenceClasses(graph.nodes.count).refine(node -> firstConnectedAlike(graph, node));
        graph.dimensions.nodeTraits.forEach(kinds::refine);
        return kinds.classOf;
    }

    /** By vertex: the first vertex that is interchangeable with it, of any operator. Takes quadratic time. */
    public static int[] firstTwins(Graph graph) {
        EquivalenceClasses operators = new EquivalenceClasses(graph.operators.count);
        graph.dimensions.operatorTraits.forEach(operators::refine);
        int[] twin = new int[graph.vertexCount];
        for (int vertex = 0; vertex < twin.length; vertex++) {
            int kind = operators.classOf[graph.operatorOf[vertex]];
            while (operators.classOf[graph.operatorOf[twin[vertex]]] != kind
                    || !areAlike(graph, twin[vertex], vertex)) {
                twin[vertex]++;
            }
        }
        return twin;
    }

    /** The end of each run of interchangeable instances of one operator. In exclusive timing their order tells them apart. */
    public static int[] runsOfVertices(Graph graph) {
        return IntStream.rangeClosed(1, graph.vertexCount)
                .filter(end -> end == graph.vertexCount
                        || graph.exclusive
                        || graph.operatorOf[end - 1] != graph.operatorOf[end]
                        || !areAlike(graph, end - 1, end))
                .toArray();
    }

    private static int firstConnectedAlike(Graph graph, int node) {
        Network network = graph.network;
        int first = network.nodesByZone.items[network.nodesByZone.first[network.zoneOf[node]]];
        boolean compare = network.linkEnd.length > 0 && graph.nodes.count <= MOST_NODES_COMPARED_BY_LINKS;
        for (int earlier = 0; compare && earlier < first; earlier++) {
            if (areConnectedAlike(graph, earlier, node)) {
                return earlier;
            }
        }
        return first;
    }

    private static boolean areConnectedAlike(Graph graph, int a, int b) {
        Network network = graph.network;
        boolean alike = network.rackOf[a] == network.rackOf[b] && network.bandwidth[a] == network.bandwidth[b];
        for (int other = 0; alike && other < graph.nodes.count; other++) {
            if (other != a && other != b) {
                alike = network.latency(a, other) == network.latency(b, other)
                        && network.secondsPerByte(a, other) == network.secondsPerByte(b, other);
                for (Dimension link : graph.dimensions.links) {
                    alike &= capacity(link, network.channel(a, other)) == capacity(link, network.channel(b, other));
                }
            }
        }
        return alike;
    }

    private static double capacity(Dimension link, int channel) {
        return channel < 0 ? Double.POSITIVE_INFINITY : link.capacity[channel];
    }

    private static boolean areAlike(Graph graph, int a, int b) {
        return haveSameStreams(graph, a, b)
                && graph.dimensions.vertexTraits.stream()
                        .allMatch(trait -> trait.apply(a).equals(trait.apply(b)));
    }

    private static boolean haveSameStreams(Graph graph, int a, int b) {
        boolean same = a == b
                || (graph.rate[a] == graph.rate[b]
                        && graph.meanWeight[a] == graph.meanWeight[b]
                        && haveSameEdges(graph.edges, a, b)
                        && haveSameEdges(graph.feedback, a, b)
                        && Arrays.equals(graph.bundlesInto(a), graph.bundlesInto(b))
                        && Arrays.equals(graph.bundlesOutOf(a), graph.bundlesOutOf(b)));
        // A sender's mass follows from its rate.
        for (Bundle bundle : graph.bundlesInto(a)) {
            same = same && bundle.receiverMass(a) == bundle.receiverMass(b);
        }
        return same;
    }

    private static boolean haveSameEdges(Edges edges, int a, int b) {
        int[] in = edges.firstIn;
        int[] out = edges.firstOut;
        boolean same = Arrays.equals(edges.source, in[a], in[a + 1], edges.source, in[b], in[b + 1])
                && Arrays.equals(edges.arcTarget, out[a], out[a + 1], edges.arcTarget, out[b], out[b + 1]);
        for (int k = 0; same && k < in[a + 1] - in[a]; k++) {
            same = carrySame(edges, in[a] + k, in[b] + k);
        }
        for (int k = 0; same && k < out[a + 1] - out[a]; k++) {
            same = carrySame(edges, edges.arcEdge[out[a] + k], edges.arcEdge[out[b] + k]);
        }
        return same;
    }

    private static boolean carrySame(Edges edges, int a, int b) {
        return edges.size[a] == edges.size[b] && edges.rate[a] == edges.rate[b];
    }
}
