package dev.slackline.internal.search.lns;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/**
 * Deals the nodes into parts that hold about equally many vertices, by breadth-first search from random jobs over the nodes that
 * jobs share. Most jobs thus lie wholly in one part.
 */
final class Parts {
    private static final int NONE = -1;

    private final Graph graph;
    private final int count;
    private final Rng rng;
    private final boolean[] reached;
    private final int[] partOfNode;
    private final int[] queue;
    private int queued;

    Parts(Graph graph, int count, Rng rng) {
        this.graph = graph;
        this.count = count;
        this.rng = rng;
        reached = new boolean[graph.applicationCount];
        partOfNode = new int[graph.nodes.count];
        queue = new int[reached.length];
    }

    void deal(int[] nodeOf) {
        Buckets residents = new Buckets(nodeOf, partOfNode.length);
        Arrays.fill(reached, false);
        Arrays.fill(partOfNode, NONE);
        queued = 0;
        long dealt = 0;
        for (int at = 0; at < queue.length; at++) {
            if (at == queued) {
                int job = rng.below(queue.length);
                while (reached[job]) {
                    job = (job + 1) % queue.length;
                }
                enqueue(job);
            }
            int job = queue[at];

            for (int vertex = graph.firstVertexOf[job]; vertex < graph.firstVertexOf[job + 1]; vertex++) {
                int node = nodeOf[vertex];
                if (partOfNode[node] == NONE) {
                    partOfNode[node] = (int) (dealt * count / graph.vertexCount);
                    dealt += residents.size(node);
                    for (int k = residents.first[node]; k < residents.first[node + 1]; k++) {
                        enqueue(graph.applicationOf[residents.items[k]]);
                    }
                }
            }
        }
        Arrays.setAll(partOfNode, node -> partOfNode[node] == NONE ? rng.below(count) : partOfNode[node]);
    }

    /** Any thread may call this between two deals. */
    void grant(int part, Territory territory) {
        territory.take(node -> partOfNode[node] == part, false);
    }

    /** Copies where a part has moved the vertices that it was dealt. */
    void copy(int part, int[] from, int[] to) {
        for (int vertex = 0; vertex < from.length; vertex++) {
            to[vertex] = partOfNode[from[vertex]] == part ? from[vertex] : to[vertex];
        }
    }

    private void enqueue(int job) {
        if (!reached[job]) {
            reached[job] = true;
            queue[queued++] = job;
        }
    }
}
