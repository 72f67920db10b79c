package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.timing.Paths;
import java.util.Arrays;

/**
 * When the last input of a vertex would reach each node, in time parents x zones + nodes.
 *
 * <p>The input that reaches a zone last is the last for every node in it, but for the node that sends it. So each zone
 * takes one look at the parents, and at most one of its nodes a second.
 */
final class ArrivalTimes {
    private final Graph graph;
    private final Paths paths;
    private final int[] nodeOf;
    private final double[] row;
    /** What bundles deliver is the same for all instances of an operator, so the last operator's row is kept. */
    private final double[] bundledRow;

    private int bundledOperator = -1;

    ArrivalTimes(Graph graph, Paths paths, int[] nodeOf) {
        this.graph = graph;
        this.paths = paths;
        this.nodeOf = nodeOf;
        row = new double[graph.nodes.count];
        bundledRow = new double[graph.nodes.count];
    }

    /** By node, valid until the next call. All parents of the vertex must have their node and finish. */
    double[] of(int vertex) {
        for (int zone = 0; zone < graph.network.zoneCount; zone++) {
            fillZone(vertex, zone);
        }
        if (graph.bundlesInto(vertex).length > 0) {
            addBundles(vertex);
        }
        return row;
    }

    private void fillZone(int vertex, int zone) {
        Edges edges = graph.edges;
        Network network = graph.network;
        int[] members = network.nodesByZone.items;
        int first = network.nodesByZone.first[zone];
        int end = network.nodesByZone.first[zone + 1];
        int one = members[first];
        int another = members[end - 1];
        double latest = 0;
        int sender = -1;
        for (int edge = edges.firstIn[vertex], endEdge = edges.firstIn[vertex + 1]; edge < endEdge; edge++) {
            int parent = edges.source[edge];
            int from = nodeOf[parent];
            double arrives =
                    paths.finish[parent] + network.transfer(edges.size[edge], from, from == one ? another : one);
            if (arrives > latest) {
                latest = arrives;
                sender = from;
            }
        }
        for (int member = first; member < end; member++) {
            row[members[member]] = latest;
        }
        if (sender >= 0 && one != another && network.zoneOf[sender] == zone) {
            row[sender] = paths.arrival(vertex, sender);
        }
    }

    private void addBundles(int vertex) {
        if (bundledOperator != graph.operatorOf[vertex]) {
            bundledOperator = graph.operatorOf[vertex];
            Arrays.fill(bundledRow, 0);
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                for (int node = 0; node < row.length; node++) {
                    bundledRow[node] = Math.max(bundledRow[node], paths.senderArrivals.latest(bundle, node));
                }
            }
        }
        for (int node = 0; node < row.length; node++) {
            row[node] = Math.max(row[node], bundledRow[node]);
        }
    }
}
