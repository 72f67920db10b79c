package dev.slackline.internal.paper;

import dev.slackline.internal.construct.GreedyAssigner;
import dev.slackline.internal.construct.IdleIntervals;
import dev.slackline.internal.construct.PartialPathEstimates;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;

/**
 * Re-Stream's Algorithm 1. Until all are placed: take the waiting vertex of least slack, and place its waiting ancestors
 * in topological order and then it, each on the node with room where it finishes first.
 */
public final class LeastSlackFirst {
    /** How often slack is worked out at most. Up to so many vertices, that is after every choice, as printed. */
    private static final int MOST_REFRESHES = 64;

    private final Graph graph;
    private final GreedyAssigner assigner;
    private final Loads loads;
    private final PartialPathEstimates estimates;
    private final IdleIntervals gaps;
    private final double[] slack;
    private final double[] start;

    /** By vertex and by bundle: whether it, or every sender, has had its turn or is about to. */
    private final boolean[] taken;

    private final boolean[] sendersTaken;
    private final IntArrayList placed;

    private LeastSlackFirst(GreedyAssigner assigner) {
        this.assigner = assigner;
        loads = assigner.loads;
        graph = loads.graph;
        estimates = new PartialPathEstimates(loads);
        gaps = new IdleIntervals(graph.nodes.count, 0);
        slack = new double[graph.vertexCount];
        start = new double[graph.vertexCount];
        taken = new boolean[graph.vertexCount];
        sendersTaken = new boolean[graph.bundles.length];
        placed = new IntArrayList(graph.vertexCount);
    }

    public static Solution place(Graph graph, Deadline deadline) {
        return GreedyAssigner.run(
                graph, new DeadlinePoller(deadline), assigner -> new LeastSlackFirst(assigner).schedule());
    }

    private Solution schedule() {
        while (placed.size() < graph.vertexCount && !assigner.isOutOfTime()) {
            int nextRefresh = placed.size() + 1 + (graph.vertexCount - 1) / MOST_REFRESHES;
            IntHeapPriorityQueue waiting = waitingBySlack();
            while (placed.size() < nextRefresh && !waiting.isEmpty() && !assigner.isOutOfTime()) {
                int vertex = waiting.dequeueInt();
                if (!taken[vertex]) {
                    Arrays.stream(withWaitingAncestors(vertex)).forEach(this::assign);
                }
            }
        }
        for (int vertex = 0; vertex < taken.length; vertex++) {
            if (!taken[vertex]) {
                assign(vertex);
            }
        }
        // The sort is stable, so a vertex of no length, or one added after the deadline, stays before its children.
        int[] order = placed.toIntArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(start[a], start[b]));
        return Solution.of(graph, loads.nodeOf, order);
    }

    private IntHeapPriorityQueue waitingBySlack() {
        estimates.refresh();
        int[] waiting = new int[graph.vertexCount - placed.size()];
        for (int vertex = 0, count = 0; count < waiting.length; vertex++) {
            if (!taken[vertex]) {
                slack[vertex] = estimates.slack(vertex);
                waiting[count++] = vertex;
            }
        }
        return new IntHeapPriorityQueue(
                waiting, (a, b) -> slack[a] == slack[b] ? a - b : Double.compare(slack[a], slack[b]));
    }

    private int[] withWaitingAncestors(int last) {
        IntArrayList found = new IntArrayList();
        take(last, found);
        for (int at = 0; at < found.size(); at++) {
            int vertex = found.getInt(at);
            for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
                take(graph.edges.source[edge], found);
            }
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                if (!bundle.feedback && !sendersTaken[bundle.index]) {
                    sendersTaken[bundle.index] = true;
                    for (int sender = bundle.firstSender; sender < bundle.endSender; sender++) {
                        take(sender, found);
                    }
                }
            }
        }
        int[] topological = found.toIntArray();
        Arrays.sort(topological);
        return topological;
    }

    private void take(int vertex, IntArrayList found) {
        if (!taken[vertex]) {
            taken[vertex] = true;
            found.add(vertex);
        }
    }

    private void assign(int vertex) {
        int node = assigner.assign(vertex, Loads.NOWHERE, candidate -> {
            double time = loads.timeOn(vertex, candidate);
            return startOn(vertex, candidate, time) + time;
        });
        placed.add(vertex);
        if (assigner.isOutOfTime()) {
            start[vertex] = Double.POSITIVE_INFINITY;
            return;
        }
        double time = loads.timeOn(vertex, node);
        start[vertex] = startOn(vertex, node, time);
        estimates.startAt(vertex, start[vertex]);
        if (graph.exclusive) {
            gaps.occupy(node, start[vertex], time);
        }
    }

    private double startOn(int vertex, int node, double time) {
        return gaps.earliestStart(node, estimates.arrival(vertex, node), time);
    }
}
