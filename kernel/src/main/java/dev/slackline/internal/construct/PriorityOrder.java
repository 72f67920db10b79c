package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;

/** The topological order that always takes the ready vertex of the highest priority, and of those the first declared. */
final class PriorityOrder {
    private final Graph graph;
    /** Lower is sooner. High half: -priority, rounded so that round-off breaks no tie. Low half: declaration order. */
    private final long[] key;

    private final int[] declaredAt;
    private final int[] waiting;
    private final LongHeapPriorityQueue ready = new LongHeapPriorityQueue();

    PriorityOrder(Graph graph, double[] priority) {
        this.graph = graph;
        key = new long[graph.vertexCount];
        declaredAt = new int[graph.vertexCount];
        waiting = new int[graph.vertexCount];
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
        Edges edges = graph.edges;
        for (int vertex = 0; vertex < waiting.length; vertex++) {
            waiting[vertex] = 1 + edges.firstIn[vertex + 1] - edges.firstIn[vertex];
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                waiting[vertex] += bundle.feedback ? 0 : 1;
            }
            release(vertex);
        }
        int[] order = new int[waiting.length];
        int[] sendersDone = new int[graph.bundles.length];
        for (int at = 0; at < order.length; at++) {
            int vertex = declaredAt[(int) ready.dequeueLong()];
            order[at] = vertex;
            for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
                release(edges.arcTarget[arc]);
            }
            for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                if (!bundle.feedback && ++sendersDone[bundle.index] == bundle.endSender - bundle.firstSender) {
                    for (int receiver = bundle.firstReceiver; receiver < bundle.endReceiver; receiver++) {
                        release(receiver);
                    }
                }
            }
        }
        return order;
    }

    private void release(int vertex) {
        if (--waiting[vertex] == 0) {
            ready.enqueue(key[vertex]);
        }
    }
}
