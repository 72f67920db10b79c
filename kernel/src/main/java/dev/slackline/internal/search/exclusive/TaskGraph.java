package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.construct.ColocationGroups;
import dev.slackline.internal.construct.Ranks;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.EquivalenceClasses;
import java.util.Arrays;
import java.util.List;

/** A graph as the search for schedules reads it: from either end, and with the scales of its times. Immutable. */
final class TaskGraph {
    private static final double DELAY_SHARE = 0.3;

    final Graph graph;
    final int count;
    final int nodeCount;
    /** The nodes that each vertex may run on. */
    final int[][] eligible;

    /** Each vertex's time on the fastest node that it may run on. */
    final double[] leastTime;

    /** Nodes that only a limit could tell apart are of one kind. */
    final int[] kindOf;

    final int[] nodeOfKind;
    final ColocationGroups colocation;
    final double meanDelay;
    /** The scale of temperatures: a mean vertex's time, and part of a mean transfer's. */
    final double typicalTime;
    /** No vertex of any length is shorter than this on any node. */
    final double shortest;

    private final Arcs parents;
    private final Arcs children;
    private final double[] leastBefore;
    private final double[] leastAfter;

    TaskGraph(Graph graph) {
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
            eligible[vertex] = graph.eligibleNodes(vertex);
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
        meanDelay = Arrays.stream(parents.delay).average().orElse(0);
        typicalTime = Arrays.stream(leastTime).average().orElse(0) + DELAY_SHARE * meanDelay;
        colocation = new ColocationGroups(graph);
        EquivalenceClasses kinds = new EquivalenceClasses(nodeCount)
                .refine(node -> List.of(graph.nodes.speed[node], graph.hasCosts() ? node : graph.network.zoneOf[node]));
        kindOf = kinds.classOf;
        nodeOfKind = kinds.examples();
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
