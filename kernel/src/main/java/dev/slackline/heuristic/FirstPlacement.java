package dev.slackline.heuristic;

import dev.slackline.eval.Loads;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Bundle;
import dev.slackline.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;

/**
 * Re-Stream's Algorithm 1. Until all are placed: take the waiting vertex of least slack, and place its waiting ancestors
 * in topological order and then it, each on the node with room where it finishes first.
 */
public final class FirstPlacement {
    /** How often slack is worked out at most. Up to so many vertices, that is after every choice, as printed. */
    private static final int MOST_REFRESHES = 64;

    private final Graph graph;
    private final Room room;
    private final Loads loads;
    private final Outlook outlook;
    private final Gaps gaps;
    private final double[] slack;
    private final double[] start;

    /** By vertex and by bundle: whether it, or every sender, has had its turn or is about to. */
    private final boolean[] taken;

    private final boolean[] sendersTaken;
    private final IntArrayList placed;

    private FirstPlacement(Room room) {
        this.room = room;
        loads = room.loads;
        graph = loads.graph;
        outlook = new Outlook(loads);
        gaps = new Gaps(graph.nodes.count, 0);
        slack = new double[graph.vertexCount];
        start = new double[graph.vertexCount];
        taken = new boolean[graph.vertexCount];
        sendersTaken = new boolean[graph.bundles.length];
        placed = new IntArrayList(graph.vertexCount);
    }

    public static Solution place(Graph graph) {
        return Room.seatAll(graph, room -> new FirstPlacement(room).schedule());
    }

    private Solution schedule() {
        while (placed.size() < graph.vertexCount) {
            int nextRefresh = placed.size() + 1 + (graph.vertexCount - 1) / MOST_REFRESHES;
            IntHeapPriorityQueue waiting = waitingBySlack();
            while (placed.size() < nextRefresh && !waiting.isEmpty()) {
                int vertex = waiting.dequeueInt();
                if (!taken[vertex]) {
                    Arrays.stream(withWaitingAncestors(vertex)).forEach(this::seat);
                }
            }
        }
        // The sort is stable, so a vertex of no length stays before its children.
        int[] order = placed.toIntArray();
        IntArrays.mergeSort(order, (a, b) -> Double.compare(start[a], start[b]));
        return Solution.of(graph, loads.nodeOf, order);
    }

    private IntHeapPriorityQueue waitingBySlack() {
        outlook.refresh();
        int[] waiting = new int[graph.vertexCount - placed.size()];
        for (int vertex = 0, count = 0; count < waiting.length; vertex++) {
            if (!taken[vertex]) {
                slack[vertex] = outlook.slack(vertex);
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

    private void seat(int vertex) {
        int node = room.seat(vertex, Loads.NOWHERE, candidate -> {
            double time = loads.timeOn(vertex, candidate);
            return startOn(vertex, candidate, time) + time;
        });
        double time = loads.timeOn(vertex, node);
        start[vertex] = startOn(vertex, node, time);
        outlook.startAt(vertex, start[vertex]);
        if (graph.exclusive) {
            gaps.occupy(node, start[vertex], time);
        }
        placed.add(vertex);
    }

    private double startOn(int vertex, int node, double time) {
        return gaps.earliestStart(node, outlook.arrival(vertex, node), time);
    }
}
