package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.graph.Precedence;
import dev.slackline.internal.util.TopologicalSort;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;

/** The topological order that always takes the ready vertex of the highest priority, and of those the first declared. */
final class PriorityOrder {
    private final Graph graph;
    /** Lower is sooner. High half: -priority, rounded so that round-off breaks no tie. Low half: declaration order. */
    private final long[] key;

    private final int[] declaredAt;

    PriorityOrder(Graph graph, double[] priority) {
        this.graph = graph;
        key = new long[graph.vertexCount];
        declaredAt = new int[graph.vertexCount];

        double highest = Double.MIN_NORMAL;
        for (double ofVertex : priority) {
            highest = Math.max(highest, ofVertex);
        }
        Operators operators = graph.operators;
        int[] declared = new int[operators.count];
        for (int operator = 0; operator < operators.count; operator++) {
            declared[operators.declaredIndex[operator]] = operator;
        }
        int place = 0;
        for (int operator : declared) {
            for (int vertex = operators.firstVertex[operator]; vertex < operators.firstVertex[operator + 1]; vertex++) {
                key[vertex] = (-Math.round(priority[vertex] / highest * 0x1p30) << Integer.SIZE) | place;
                declaredAt[place++] = vertex;
            }
        }
    }

    /** Whichever of two vertices goes first when both are ready; {@code a} may be -1 for none. */
    int sooner(int a, int b) {
        return a >= 0 && key[a] < key[b] ? a : b;
    }

    int[] vertices() {
        Precedence precedence = new Precedence(graph);
        TopologicalSort sort = precedence.sort;
        for (int vertex : graph.vertices) {
            sort.start(vertex);
        }
        LongHeapPriorityQueue ready = new LongHeapPriorityQueue();
        int[] order = new int[graph.vertexCount];
        for (int at = 0; at < order.length; at++) {
            while (sort.readyCount > 0) {
                ready.enqueue(key[sort.pop()]);
            }
            order[at] = declaredAt[(int) ready.dequeueLong()];
            precedence.take(order[at]);
        }
        return order;
    }
}
