package dev.slackline.internal.search.fleet;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/**
 * Deals jobs and nodes into parts of about equal size, by breadth-first search from random jobs over the nodes that jobs
 * share. Most jobs thus lie wholly on the nodes of their own part.
 */
final class Parts {
    private static final int NONE = -1;

    private final Graph graph;
    private final int count;
    private final Rng rng;
    private final int[] partOfJob;
    private final int[] partOfNode;
    private final int[] queue;
    private int queued;

    Parts(Graph graph, int count, Rng rng) {
        this.graph = graph;
        this.count = count;
        this.rng = rng;
        partOfJob = new int[graph.applicationCount];
        partOfNode = new int[graph.nodes.count];
        queue = new int[partOfJob.length];
    }

    void deal(int[] nodeOf) {
        Buckets residents = new Buckets(nodeOf, partOfNode.length);
        Arrays.fill(partOfJob, NONE);
        Arrays.fill(partOfNode, NONE);
        queued = 0;
        long dealt = 0;
        for (int at = 0; at < queue.length; at++) {
            if (at == queued) {
                int job = rng.below(queue.length);
                while (partOfJob[job] != NONE) {
                    job = (job + 1) % queue.length;
                }
                enqueue(job);
            }
            int job = queue[at];
            partOfJob[job] = (int) Math.min(count - 1, dealt * count / graph.vertexCount);
            for (int vertex = graph.firstVertexOf[job]; vertex < graph.firstVertexOf[job + 1]; vertex++, dealt++) {
                int node = nodeOf[vertex];
                if (partOfNode[node] == NONE) {
                    partOfNode[node] = partOfJob[job];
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
        territory.take(job -> partOfJob[job] == part, node -> partOfNode[node] == part);
    }

    /** Copies the nodes of a part's jobs. */
    void copyJobs(int part, int[] from, int[] to) {
        for (int job = 0; job < partOfJob.length; job++) {
            int first = graph.firstVertexOf[job];
            if (partOfJob[job] == part) {
                System.arraycopy(from, first, to, first, graph.firstVertexOf[job + 1] - first);
            }
        }
    }

    /** A job in the queue has some part, and gets its true one when its turn comes. */
    private void enqueue(int job) {
        if (partOfJob[job] == NONE) {
            partOfJob[job] = 0;
            queue[queued++] = job;
        }
    }
}
