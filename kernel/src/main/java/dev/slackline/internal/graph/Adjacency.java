package dev.slackline.internal.graph;

/**
 * The edges of each vertex on some of its sides, in compressed sparse rows, so that one loop meets them all. The arcs of
 * v are {@code first[v]} up to {@code first[v + 1]}, side by side in the order asked for; 40 bytes an arc.
 */
public final class Adjacency {
    public enum Side {
        PARENTS,
        CHILDREN,
        FEEDBACK_IN,
        FEEDBACK_OUT
    }

    public final int[] first;
    public final int[] partner;

    /** The number in {@link Graph#edges}; those of {@link Graph#feedback} follow them. -1 for an arc of a bundle. */
    public final int[] edge;

    /** As in {@link Edges}. */
    public final double[] size;

    public final double[] meanWeight;

    /** Bytes a second: positive if the vertex sends them, negative if it receives them. */
    public final double[] flow;

    /** Tuples a second. */
    public final double[] tuples;

    private int count;

    /** Leaves the bundles out. */
    public static Adjacency of(Graph graph, Side... sides) {
        return new Adjacency(graph, false, sides);
    }

    /** Spells each bundle out, with an arc for each pair of a sender and a receiver. */
    public static Adjacency withBundles(Graph graph, Side... sides) {
        return new Adjacency(graph, true, sides);
    }

    private Adjacency(Graph graph, boolean withBundles, Side... sides) {
        int arcs = 0;
        for (Side side : sides) {
            arcs += edges(graph, side).count;
            for (Bundle bundle : graph.bundles) {
                arcs += withBundles && bundle.feedback == isFeedback(side) ? Math.toIntExact(bundle.pairCount()) : 0;
            }
        }
        first = new int[graph.vertexCount + 1];
        partner = new int[arcs];
        edge = new int[arcs];
        size = new double[arcs];
        meanWeight = new double[arcs];
        flow = new double[arcs];
        tuples = new double[arcs];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            for (Side side : sides) {
                boolean out = side == Side.CHILDREN || side == Side.FEEDBACK_OUT;
                addEdges(edges(graph, side), isFeedback(side) ? graph.edges.count : 0, vertex, out);
                for (Bundle bundle : out ? graph.bundlesOutOf(vertex) : graph.bundlesInto(vertex)) {
                    if (withBundles && bundle.feedback == isFeedback(side)) {
                        addBundle(bundle, vertex, out);
                    }
                }
            }
            first[vertex + 1] = count;
        }
    }

    private static boolean isFeedback(Side side) {
        return side == Side.FEEDBACK_IN || side == Side.FEEDBACK_OUT;
    }

    private static Edges edges(Graph graph, Side side) {
        return isFeedback(side) ? graph.feedback : graph.edges;
    }

    private void addEdges(Edges edges, int offset, int vertex, boolean out) {
        int[] from = out ? edges.firstOut : edges.firstIn;
        for (int k = from[vertex]; k < from[vertex + 1]; k++) {
            int e = out ? edges.arcEdge[k] : k;
            add(out ? edges.target[e] : edges.source[e], offset + e, edges.size[e], edges.meanWeight[e]);
            tuples[count] = edges.rate[e];
            flow[count++] = out ? edges.bytes[e] : -edges.bytes[e];
        }
    }

    private void addBundle(Bundle bundle, int vertex, boolean out) {
        int end = out ? bundle.endReceiver : bundle.endSender;
        for (int other = out ? bundle.firstReceiver : bundle.firstSender; other < end; other++) {
            if (other != vertex) {
                long sending = bundle.senderMass(out ? vertex : other);
                int receiver = out ? other : vertex;
                add(other, -1, bundle.size, Bundle.meanWeight(sending, bundle.meanMass(receiver)));
                tuples[count] = bundle.tuples(sending, bundle.receiverMass(receiver));
                flow[count++] = (out ? 1 : -1) * bundle.bytes(sending, bundle.receiverMass(receiver));
            }
        }
    }

    private void add(int other, int number, double bytesPerTuple, double weight) {
        partner[count] = other;
        edge[count] = number;
        size[count] = bytesPerTuple;
        meanWeight[count] = weight;
    }
}
