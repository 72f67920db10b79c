package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/**
 * What HEFT, CPOP and PEFT share: take the vertices in a given order, and give each the node with room on which it
 * finishes first. In exclusive timing it may slip into an idle gap; in pipelined timing it waits only for its inputs.
 */
final class ListScheduler {
    /** How a scheduler deviates from the earliest finish. */
    interface Preference {
        Preference NONE = new Preference() {};

        /** The node that a vertex takes whenever it has room there, or {@link Loads#NOWHERE}. */
        default int favourite(int vertex) {
            return Loads.NOWHERE;
        }

        /** Seconds to add to a vertex's finish on a node before the nodes are compared. */
        default double extraCost(int vertex, int node) {
            return 0;
        }
    }

    private final Graph graph;
    private final Preference preference;
    private final int[] nodeOf;
    private final double[] start;

    /** By node: the time of the vertex in hand, unless contention makes that depend on the load. */
    private final double[] timeOn;

    private final Paths paths;
    private final ArrivalTimes arrivals;
    private final IdleIntervals gaps;
    private final DeadlinePoller poller;
    private final NextFit nextFit;

    private ListScheduler(Graph graph, Preference preference, DeadlinePoller poller) {
        this.poller = poller;
        nextFit = new NextFit(graph);
        this.graph = graph;
        this.preference = preference;
        nodeOf = new int[graph.vertexCount];
        start = new double[graph.vertexCount];
        timeOn = new double[graph.nodes.count];
        paths = new Paths(graph, nodeOf);
        arrivals = new ArrivalTimes(graph, paths, nodeOf);
        gaps = new IdleIntervals(graph.nodes.count, 0);
    }

    /** Places the vertices in a topological order. */
    static Solution place(Graph graph, int[] order, Preference preference, DeadlinePoller poller) {
        if (GreedyAssigner.isUnlimited(graph)) {
            return new ListScheduler(graph, preference, poller).schedule(order, null);
        }
        return GreedyAssigner.run(
                graph, poller, assigner -> new ListScheduler(graph, preference, poller).schedule(order, assigner));
    }

    private Solution schedule(int[] order, @Nullable GreedyAssigner assigner) {
        if (assigner != null && !graph.exclusive) {
            assigner.spreadOnTies();
        }
        for (int vertex : order) {
            if (poller.passedAfter(graph.nodes.count)) {
                nodeOf[vertex] =
                        assigner == null ? nextFit.next(vertex) : assigner.assign(vertex, Loads.NOWHERE, node -> 0);
                start[vertex] = Double.POSITIVE_INFINITY;
            } else {
                add(vertex, assigner);
            }
        }
        if (!graph.exclusive) {
            return Solution.of(graph, nodeOf, graph.vertices);
        }
        // The sort is stable, so a vertex of no length, or one added after the deadline, stays before its children.
        int[] byStart = order.clone();
        IntArrays.mergeSort(byStart, (a, b) -> Double.compare(start[a], start[b]));
        return Solution.of(graph, nodeOf, byStart);
    }

    private void add(int vertex, @Nullable GreedyAssigner assigner) {
        double[] ready = arrivals.of(vertex);
        int node = preference.favourite(vertex);
        if (assigner != null && graph.contention) {
            node = assigner.assign(vertex, node, on -> cost(vertex, on, ready[on], assigner.loads.timeOn(vertex, on)));
        } else if (assigner != null) {
            graph.services(vertex, timeOn);
            graph.queueAll(vertex, timeOn);
            node = assigner.assign(vertex, node, on -> cost(vertex, on, ready[on], timeOn[on]));
        } else if (node == Loads.NOWHERE) {
            node = cheapest(vertex, ready);
        }
        double time = assigner == null
                ? graph.queued(vertex, graph.service(vertex, node))
                : assigner.loads.timeOn(vertex, node);
        nodeOf[vertex] = node;
        start[vertex] = gaps.earliestStart(node, ready[node], time);
        paths.finish[vertex] = start[vertex] + time;
        if (graph.exclusive) {
            gaps.occupy(node, start[vertex], time);
        }
    }

    private int cheapest(int vertex, double[] ready) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < ready.length; node++) {
            double time = graph.service(vertex, node);
            if (ready[node] + time < least) {
                double cost = cost(vertex, node, ready[node], time);
                if (Tolerance.exceeds(least, cost)) {
                    least = cost;
                    best = node;
                }
            }
        }
        return best;
    }

    private double cost(int vertex, int node, double ready, double time) {
        return (graph.exclusive ? gaps.earliestStart(node, ready, time) : ready)
                + time
                + preference.extraCost(vertex, node);
    }
}
