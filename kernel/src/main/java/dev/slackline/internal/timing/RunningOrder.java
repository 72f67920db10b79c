package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Merges the order on each node with the graph's edges into one topological order. */
public final class RunningOrder {
    private final Graph graph;
    private final int[] order;
    private final int[] waiting;
    private int end;

    private RunningOrder(Graph graph) {
        this.graph = graph;
        order = new int[graph.vertexCount];
        waiting = new int[graph.vertexCount];
    }

    /**
     * Returns a topological order in which each node runs its vertices as {@code listed} has them.
     *
     * @throws InvalidInputException if there is none
     */
    public static int[] of(Graph graph, int[] nodeOf, int[] listed) {
        RunningOrder merger = new RunningOrder(graph);
        merger.merge(nodeOf, listed);
        for (int vertex : listed) {
            if (merger.waiting[vertex] > 0) {
                throw new InvalidInputException(
                        "placement, " + graph.instance(vertex),
                        "the order on the nodes contradicts the graph: this instance on node \""
                                + graph.nodes.id(nodeOf[vertex]) + "\" comes before one that it has to wait for");
            }
        }
        return merger.order;
    }

    /** As {@link #of}, or absent. A vertex that is on no node takes no turn. */
    public static Optional<int[]> ifPossible(Graph graph, int[] nodeOf, int[] listed) {
        RunningOrder merger = new RunningOrder(graph);
        merger.merge(nodeOf, listed);
        return merger.end == listed.length ? Optional.of(merger.order) : Optional.empty();
    }

    private void merge(int[] nodeOf, int[] listed) {
        int[] nextOnNode = new int[order.length];
        int[] firstOnNode = new int[graph.nodes.count];
        Arrays.fill(nextOnNode, -1);
        Arrays.fill(firstOnNode, -1);
        for (int at = listed.length - 1; at >= 0; at--) {
            int vertex = listed[at];
            waiting[vertex] += graph.edges.firstIn[vertex + 1] - graph.edges.firstIn[vertex];
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                waiting[vertex] += bundle.feedback ? 0 : 1;
            }
            if (nodeOf[vertex] != Loads.NOWHERE && graph.service(vertex, nodeOf[vertex]) > 0) {
                int next = firstOnNode[nodeOf[vertex]];
                nextOnNode[vertex] = next;
                firstOnNode[nodeOf[vertex]] = vertex;
                if (next >= 0) {
                    waiting[next]++;
                }
            }
        }
        for (int vertex : listed) {
            if (waiting[vertex] == 0) {
                order[end++] = vertex;
            }
        }
        int[] sendersDone = new int[graph.bundles.length];
        for (int at = 0; at < end; at++) {
            releaseChildren(order[at], sendersDone);
            if (nextOnNode[order[at]] >= 0) {
                release(nextOnNode[order[at]]);
            }
        }
    }

    private void releaseChildren(int vertex, int[] sendersDone) {
        for (int arc = graph.edges.firstOut[vertex]; arc < graph.edges.firstOut[vertex + 1]; arc++) {
            release(graph.edges.arcTarget[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback && ++sendersDone[bundle.index] == bundle.endSender - bundle.firstSender) {
                IntStream.range(bundle.firstReceiver, bundle.endReceiver).forEach(this::release);
            }
        }
    }

    private void release(int vertex) {
        if (--waiting[vertex] == 0) {
            order[end++] = vertex;
        }
    }
}
