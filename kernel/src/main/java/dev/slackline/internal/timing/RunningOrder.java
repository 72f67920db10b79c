package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Precedence;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.TopologicalSort;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;
import java.util.Optional;

/** Merges the order on each node with the graph's edges into one topological order. */
public final class RunningOrder {
    private RunningOrder() {}

    /**
     * Returns a topological order in which each node runs its vertices as {@code listed} has them.
     *
     * @throws InvalidInputException if there is none
     */
    public static int[] of(Graph graph, int[] nodeOf, int[] listed) {
        TopologicalSort sort = merge(graph, nodeOf, listed);
        for (int vertex : listed) {
            if (sort.waiting[vertex] > 0) {
                throw new InvalidInputException(
                        "placement, " + graph.instance(vertex),
                        "the order on the nodes contradicts the graph: this instance on node \""
                                + graph.nodes.id(nodeOf[vertex]) + "\" comes before one that it has to wait for");
            }
        }
        return sort.ready;
    }

    /** As {@link #of}, or absent. A vertex that is on no node takes no turn. */
    public static Optional<int[]> ifPossible(Graph graph, int[] nodeOf, int[] listed) {
        TopologicalSort sort = merge(graph, nodeOf, listed);
        return sort.readyCount == listed.length ? Optional.of(sort.ready) : Optional.empty();
    }

    private static TopologicalSort merge(Graph graph, int[] nodeOf, int[] listed) {
        Precedence precedence = new Precedence(graph);
        TopologicalSort sort = precedence.sort;
        int[] nextOnNode = new int[graph.vertexCount];
        int[] firstOnNode = new int[graph.nodes.count];
        Arrays.fill(nextOnNode, -1);
        Arrays.fill(firstOnNode, -1);
        for (int at = listed.length - 1; at >= 0; at--) {
            int vertex = listed[at];
            if (nodeOf[vertex] != Loads.NOWHERE && graph.service(vertex, nodeOf[vertex]) > 0) {
                int next = firstOnNode[nodeOf[vertex]];
                nextOnNode[vertex] = next;
                firstOnNode[nodeOf[vertex]] = vertex;
                if (next >= 0) {
                    sort.waiting[next]++;
                }
            }
        }
        Arrays.stream(listed).forEach(sort::start);
        for (int at = 0; at < sort.readyCount; at++) {
            precedence.take(sort.ready[at]);
            if (nextOnNode[sort.ready[at]] >= 0) {
                sort.release(nextOnNode[sort.ready[at]]);
            }
        }
        return sort;
    }
}
