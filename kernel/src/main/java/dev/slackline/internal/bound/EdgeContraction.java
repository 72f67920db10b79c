package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.doubles.DoubleHeapSemiIndirectPriorityQueue;

/**
 * Transfers that cannot all be avoided. To beat a latency, every edge whose longest path would reach it as a transfer must
 * be local. Edges are contracted from the longest such path down, until a group fits on no node or, in exclusive timing,
 * takes longer on one node than that path.
 */
final class EdgeContraction {
    private final BestCase best;
    private final Graph graph;
    private final ContractedSets groups;
    private final double[] head;
    private final double[] tail;

    /** By edge: the longest path over it as a transfer, negated. */
    private final double[] key;

    /** By group, in exclusive timing: the least head, the summed time and the least tail. */
    private final double[] groupHead;

    private final double[] groupTime;
    private final double[] groupTail;

    EdgeContraction(BestCase best, VertexSizes sizes, double[] head, double[] tail) {
        this.best = best;
        this.head = head;
        this.tail = tail;
        graph = best.graph;
        groups = new ContractedSets(sizes);
        key = new double[graph.edges.count];
        groupHead = graph.exclusive ? head.clone() : head;
        groupTime = graph.exclusive ? best.time.clone() : best.time;
        groupTail = graph.exclusive ? tail.clone() : tail;
    }

    /** Improves a known bound on an application's latency. Once for each application. */
    double raise(int application, double known) {
        Edges edges = graph.edges;
        int first = edges.firstIn[graph.firstVertexOf[application]];
        int end = edges.firstIn[graph.firstVertexOf[application + 1]];
        int[] urgent = new int[end - first];
        int count = 0;
        for (int edge = first; edge < end; edge++) {
            int source = edges.source[edge];
            int target = edges.target[edge];
            double sent = head[source] + best.time[source];
            key[edge] = -(sent + best.distances.least(edges.size[edge]) + best.time[target] + tail[target]);
            urgent[count] = edge;
            count += -key[edge] > known ? 1 : 0;
        }
        DoubleHeapSemiIndirectPriorityQueue queue = new DoubleHeapSemiIndirectPriorityQueue(key, urgent, count);
        double bound = known;
        while (!queue.isEmpty() && -key[queue.first()] > bound) {
            int edge = queue.dequeue();
            int kept = groups.sets.find(edges.source[edge]);
            int absorbed = groups.sets.find(edges.target[edge]);
            if (kept != absorbed) {
                bound = Math.max(bound, Math.min(-key[edge], latencyOnOneNode(kept, absorbed)));
            }
        }
        return bound;
    }

    /** Merges two groups, and returns the least latency if they share a node. */
    private double latencyOnOneNode(int kept, int absorbed) {
        groups.merge(kept, absorbed);
        if (groups.nodesNeeded(kept) > 1) {
            return Double.POSITIVE_INFINITY;
        }
        if (!graph.exclusive) {
            return 0;
        }
        groupHead[kept] = Math.min(groupHead[kept], groupHead[absorbed]);
        groupTime[kept] += groupTime[absorbed];
        groupTail[kept] = Math.min(groupTail[kept], groupTail[absorbed]);
        return groupHead[kept] + groupTime[kept] + groupTail[kept];
    }
}
