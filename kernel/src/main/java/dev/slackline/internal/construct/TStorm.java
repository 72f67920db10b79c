package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/**
 * Traffic-aware scheduling after T-Storm (Xu, Chen, Tang and Su, 2014): the vertex with the heaviest traffic is next, and
 * takes the node with room where it adds the least traffic between nodes.
 */
public final class TStorm {
    private final Graph graph;
    private final GreedyAssigner assigner;
    private final Loads loads;

    /** Bytes a second between the vertex whose turn it is and each node, and all that it exchanges with placed ones. */
    private final double[] local;

    private double exchanged;

    private TStorm(GreedyAssigner assigner) {
        this.assigner = assigner;
        loads = assigner.loads;
        graph = loads.graph;
        local = new double[graph.nodes.count];
    }

    public static Solution place(Graph graph, Deadline deadline) {
        int[] heaviestFirst = heaviestFirst(graph);
        int[] order = graph.exclusive ? Heft.order(graph) : graph.vertices;
        return GreedyAssigner.run(graph, new DeadlinePoller(deadline), assigner -> {
            TStorm scheduler = new TStorm(assigner);
            Arrays.stream(heaviestFirst).forEach(scheduler::assign);
            return Solution.of(graph, assigner.loads.nodeOf, order);
        });
    }

    private static int[] heaviestFirst(Graph graph) {
        double[] traffic = new double[graph.vertexCount];
        for (Edges edges : new Edges[] {graph.edges, graph.feedback}) {
            for (int edge = 0; edge < edges.count; edge++) {
                traffic[edges.source[edge]] += weight(graph, edges, edge);
                traffic[edges.target[edge]] += weight(graph, edges, edge);
            }
        }
        for (int vertex = 0; vertex < traffic.length; vertex++) {
            for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                traffic[vertex] += bundle.bytes(bundle.senderMass(vertex), bundle.allReceivers);
            }
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                traffic[vertex] += bundle.bytes(bundle.allSenders, bundle.receiverMass(vertex));
            }
        }
        int[] order = graph.vertices.clone();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(traffic[b], traffic[a]));
        return order;
    }

    /** A task graph has no rates, and each of its edges carries its size once. */
    private static double weight(Graph graph, Edges edges, int edge) {
        return graph.offered[graph.applicationOf[edges.source[edge]]] > 0 ? edges.bytes[edge] : edges.size[edge];
    }

    private void assign(int vertex) {
        if (!assigner.isOutOfTime()) {
            sumTraffic(vertex);
        }
        assigner.assign(vertex, Loads.NOWHERE, node -> Math.max(0, exchanged - local[node]));
    }

    private void sumTraffic(int vertex) {
        Arrays.fill(local, 0);
        exchanged = 0;
        addEdges(graph.edges, vertex);
        addEdges(graph.feedback, vertex);
        for (int node = 0; node < local.length; node++) {
            for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                add(node, bundle.bytes(bundle.senderMass(vertex), loads.traffic.receiverMass(bundle, node)));
            }
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                add(node, bundle.bytes(loads.traffic.senderMass(bundle, node), bundle.receiverMass(vertex)));
            }
        }
    }

    private void addEdges(Edges edges, int vertex) {
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            add(loads.nodeOf[edges.source[edge]], weight(graph, edges, edge));
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            add(loads.nodeOf[edges.arcTarget[arc]], weight(graph, edges, edges.arcEdge[arc]));
        }
    }

    private void add(int node, double bytes) {
        if (node != Loads.NOWHERE) {
            local[node] += bytes;
            exchanged += bytes;
        }
    }
}
