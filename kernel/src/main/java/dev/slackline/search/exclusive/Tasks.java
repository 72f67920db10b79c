package dev.slackline.search.exclusive;

import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Ranks;
import java.util.Arrays;

/** A graph as the search for schedules reads it: from either end, and with the scales of its times. Immutable. */
final class Tasks {
    final Graph graph;
    final int count;
    final int nodeCount;
    /** The nodes that each vertex may run on. */
    final int[][] eligible;

    /** Each vertex's time on the fastest node that it may run on. */
    final double[] leastTime;

    final double meanTime;
    final double meanDelay;
    /** No vertex of any length is shorter than this on any node. */
    final double shortest;

    private final Arcs parents;
    private final Arcs children;
    private final double[] leastBefore;
    private final double[] leastAfter;

    Tasks(Graph graph) {
        this.graph = graph;
        count = graph.vertexCount;
        nodeCount = graph.nodes.count;
        Ranks ranks = new Ranks(graph);
        parents = new Arcs(graph, true, ranks);
        children = new Arcs(graph, false, ranks);
        eligible = new int[count][];
        leastTime = new double[count];
        double least = Double.MAX_VALUE;
        for (int vertex = 0; vertex < count; vertex++) {
            eligible[vertex] = graph.rules.eligibleNodes[graph.operatorOf[vertex]];
            if (vertex > 0 && graph.operatorOf[vertex] == graph.operatorOf[vertex - 1]) {
                leastTime[vertex] = leastTime[vertex - 1];
                continue;
            }
            leastTime[vertex] = Double.MAX_VALUE;
            for (int node : eligible[vertex]) {
                double time = graph.service(vertex, node);
                leastTime[vertex] = Math.min(leastTime[vertex], time);
                least = time > 0 && time < least ? time : least;
            }
        }
        shortest = least;
        meanTime = Arrays.stream(leastTime).average().orElse(0);
        meanDelay = Arrays.stream(parents.delay).average().orElse(0);
        leastBefore = leastPaths(true);
        leastAfter = leastPaths(false);
    }

    /** The arcs to what a vertex waits for, when time runs this way. */
    Arcs inputs(boolean forward) {
        return forward ? parents : children;
    }

    Arcs outputs(boolean forward) {
        return inputs(!forward);
    }

    /** By vertex: no schedule ends sooner than this after it, when time runs this way. */
    double[] leastRemainder(boolean forward) {
        return forward ? leastAfter : leastBefore;
    }

    int arcCount() {
        return parents.other.length;
    }

    private double[] leastPaths(boolean forward) {
        Arcs arcs = inputs(forward);
        double[] length = new double[count];
        for (int at = 0; at < count; at++) {
            int vertex = forward ? at : count - 1 - at;
            for (int arc = arcs.first[vertex]; arc < arcs.first[vertex + 1]; arc++) {
                length[vertex] = Math.max(length[vertex], length[arcs.other[arc]] + leastTime[arcs.other[arc]]);
            }
        }
        return length;
    }
}
