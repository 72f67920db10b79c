package dev.slackline.eval;

import dev.slackline.graph.Graph;
import dev.slackline.graph.Network;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The latency of any placement from scratch, in pipelined timing without contention or bundles. It keeps nothing but
 * starts, and runs one flat loop over all edges: a loop per vertex, of two or three turns each, would spend most of its
 * time on mispredicted exits. Times come from a table by kind of node, which saves two divisions a vertex.
 */
final class LatencyPass {
    private static final int MOST_TABULATED_TIMES = 1 << 22;

    private final Graph graph;
    private final int[] kindOf;
    private final int kinds;

    /** By vertex and kind. */
    private final double[] times;

    private final double[] time;
    private final double[] start;

    private LatencyPass(Loads loads, Kinds sorted) {
        graph = loads.graph;
        kindOf = sorted.of;
        kinds = sorted.count();
        times = new double[graph.vertexCount * kinds];
        Arrays.setAll(
                times, cell -> graph.queued(cell / kinds, loads.serviceOn(cell / kinds, sorted.example(cell % kinds))));
        time = new double[graph.vertexCount];
        start = new double[graph.vertexCount];
    }

    /** A pass for the nodes' present states, or null if the problem is not of its sort. */
    static @Nullable LatencyPass forStatesOf(Loads loads) {
        Graph graph = loads.graph;
        if (graph.exclusive || graph.contention || graph.bundles.length > 0) {
            return null;
        }
        Kinds kinds = new Kinds(loads);
        return (long) kinds.count() * graph.vertexCount > MOST_TABULATED_TIMES ? null : new LatencyPass(loads, kinds);
    }

    double latency(int[] nodeOf) {
        for (int vertex = 0; vertex < time.length; vertex++) {
            time[vertex] = times[vertex * kinds + kindOf[nodeOf[vertex]]];
        }
        Arrays.fill(start, 0);
        int[] source = graph.edges.source;
        int[] target = graph.edges.target;
        double[] size = graph.edges.size;
        Network network = graph.network;
        // Edges are sorted by target, so all edges into a source come before any edge out of it.
        for (int edge = 0; edge < source.length; edge++) {
            int from = source[edge];
            int to = target[edge];
            double arrival = start[from] + (time[from] + network.transfer(size[edge], nodeOf[from], nodeOf[to]));
            start[to] = Math.max(start[to], arrival);
        }
        double total = 0;
        for (int application = 0; application < graph.applicationCount; application++) {
            double latency = 0;
            for (int vertex = graph.firstVertexOf[application], end = graph.firstVertexOf[application + 1];
                    vertex < end;
                    vertex++) {
                double finish = start[vertex] + time[vertex];
                latency = finish > latency ? finish : latency;
            }
            total += latency;
        }
        return total;
    }
}
