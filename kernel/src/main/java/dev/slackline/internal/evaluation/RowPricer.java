package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.timing.Timeline;
import java.util.Arrays;

/**
 * The longest path through one vertex on every node at once, without contention or bundles. Each edge is one loop over
 * the nodes with no branch, call or indirection, which the JIT compiles to vector instructions.
 */
final class RowPricer {
    private static final int MOST_CELLS = 1 << 18;

    private final Graph graph;
    private final Loads loads;
    private final Paths paths;

    /** By zone and node: the delay and the seconds per byte from another node of that zone. */
    private final double[][] latency;

    private final double[][] secondsPerByte;
    private final double[] arrival;
    private final double[] remainder;

    RowPricer(Timeline timeline) {
        graph = timeline.graph;
        loads = timeline.loads;
        paths = timeline.paths;
        Network network = graph.network;
        latency = new double[network.zoneCount][graph.nodes.count];
        secondsPerByte = new double[network.zoneCount][graph.nodes.count];
        for (int zone = 0; zone < network.zoneCount; zone++) {
            for (int node = 0; node < graph.nodes.count; node++) {
                latency[zone][node] = network.latency(network.otherNodeIn(zone, node), node);
                secondsPerByte[zone][node] = network.secondsPerByte(network.otherNodeIn(zone, node), node);
            }
        }
        arrival = new double[graph.nodes.count];
        remainder = new double[graph.nodes.count];
    }

    static boolean suits(Graph graph) {
        return graph.bundles.length == 0 && (long) graph.network.zoneCount * graph.nodes.count <= MOST_CELLS;
    }

    /** Fills a row with {@code offset} plus the greater of {@code floor} and the path through the vertex on each node. */
    void price(int vertex, double floor, double offset, double[] row) {
        Edges edges = graph.edges;
        Arrays.fill(arrival, 0);
        Arrays.fill(remainder, 0);
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int parent = edges.source[edge];
            extend(arrival, paths.finish[parent], edges.size[edge], loads.nodeOf[parent]);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            int child = edges.arcTarget[arc];
            extend(remainder, paths.tail[child], edges.arcSize[arc], loads.nodeOf[child]);
        }
        graph.services(vertex, row);
        for (int node = 0; graph.nodes.scalable && node < arrival.length; node++) {
            row[node] /= graph.nodes.frequency[node][loads.stateOf[node]];
        }
        graph.queueAll(vertex, row);
        double[] before = arrival;
        double[] after = remainder;
        for (int node = 0; node < before.length; node++) {
            row[node] = offset + Math.max(floor, before[node] + row[node] + after[node]);
        }
    }

    private void extend(double[] longest, double length, double size, int from) {
        double[] delay = latency[graph.network.zoneOf[from]];
        double[] perByte = secondsPerByte[graph.network.zoneOf[from]];
        double local = Math.max(longest[from], length);
        for (int node = 0; node < longest.length; node++) {
            longest[node] = Math.max(longest[node], length + (delay[node] + size * perByte[node]));
        }
        longest[from] = local;
    }
}
