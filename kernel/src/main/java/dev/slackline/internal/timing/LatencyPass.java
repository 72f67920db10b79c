package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.SpeedClasses;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The latency of any placement from scratch, in pipelined timing without contention or bundles. It keeps nothing but
 * starts, and runs one flat loop over all edges: a loop per vertex, of two or three turns each, would spend most of its
 * time on mispredicted exits. Times come from a table by speed class, which saves two divisions a vertex.
 */
public final class LatencyPass {
    private static final int MOST_TABULATED_TIMES = 1 << 22;

    /** Enough for the most nodes that a problem may have. */
    private static final int NODE_BITS = 16;

    private final Graph graph;
    private final int[] classOf;
    private final int classes;

    /** By vertex and speed class. */
    private final double[] times;

    /** A node's rack above its number. On a uniform network, the leading bits that two addresses share tell the delay. */
    private final int[] addressOfNode;

    /** Latency and seconds per byte, side by side, by the number of those bits. */
    private final double[] delays = new double[2 * (Integer.SIZE + 1)];

    private final int[] address;
    private final double[] time;
    private final double[] start;

    private LatencyPass(Loads loads, SpeedClasses sorted) {
        graph = loads.graph;
        classOf = sorted.of;
        classes = sorted.count();
        times = new double[graph.vertexCount * classes];
        Arrays.setAll(
                times,
                cell -> graph.queued(cell / classes, loads.serviceOn(cell / classes, sorted.example(cell % classes))));
        Network network = graph.network;
        addressOfNode = new int[graph.nodes.count];
        Arrays.setAll(addressOfNode, node -> (network.rackOf[node] << NODE_BITS) | node);
        for (int shared = 0; shared < Integer.SIZE; shared++) {
            delays[2 * shared] = shared < Integer.SIZE - NODE_BITS ? network.crossRackLatency : network.rackLatency;
            delays[2 * shared + 1] = network.typicalSecondsPerByte;
        }
        address = new int[graph.vertexCount];
        time = new double[graph.vertexCount];
        start = new double[graph.vertexCount];
    }

    /** A pass for the nodes' present states, or null if the problem has what this pass leaves out. */
    public static @Nullable LatencyPass forStatesOf(Loads loads) {
        Graph graph = loads.graph;
        if (graph.exclusive || graph.contention || graph.bundles.length > 0) {
            return null;
        }
        SpeedClasses classes = new SpeedClasses(loads);
        return (long) classes.count() * graph.vertexCount > MOST_TABULATED_TIMES
                ? null
                : new LatencyPass(loads, classes);
    }

    public double latency(int[] nodeOf) {
        for (int vertex = 0; vertex < time.length; vertex++) {
            time[vertex] = times[vertex * classes + classOf[nodeOf[vertex]]];
            address[vertex] = addressOfNode[nodeOf[vertex]];
        }
        Arrays.fill(start, 0);
        if (graph.network.uniform) {
            spreadByAddress();
        } else {
            spread(nodeOf);
        }
        double total = 0;
        for (int application = 0; application < graph.applicationCount; application++) {
            double latency = 0;
            for (int at = graph.firstSinkOf[application], end = graph.firstSinkOf[application + 1]; at < end; at++) {
                double finish = start[graph.sinks[at]] + time[graph.sinks[at]];
                latency = finish > latency ? finish : latency;
            }
            total += latency;
        }
        return total;
    }

    /** Edges are sorted by target, so all edges into a source come before any edge out of it. */
    private void spread(int[] nodeOf) {
        Edges edges = graph.edges;
        for (int edge = 0; edge < edges.count; edge++) {
            int from = edges.source[edge];
            int to = edges.target[edge];
            extend(from, to, graph.network.transfer(edges.size[edge], nodeOf[from], nodeOf[to]));
        }
    }

    private void spreadByAddress() {
        Edges edges = graph.edges;
        for (int edge = 0; edge < edges.count; edge++) {
            int from = edges.source[edge];
            int to = edges.target[edge];
            int cell = 2 * Integer.numberOfLeadingZeros(address[from] ^ address[to]);
            extend(from, to, delays[cell] + edges.size[edge] * delays[cell + 1]);
        }
    }

    private void extend(int from, int to, double transfer) {
        start[to] = Math.max(start[to], start[from] + (time[from] + transfer));
    }
}
