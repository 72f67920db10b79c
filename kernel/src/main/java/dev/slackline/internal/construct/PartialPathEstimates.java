package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/**
 * Estimates of the longest paths of a placement that may be partial: real costs for the vertices that have a node, and
 * mean costs for the others. It reads the nodes as they are now and the paths as of the last {@link #refresh}, so a run of
 * moves costs no repair. On a whole pipelined placement that has not changed since, it is exact.
 */
public final class PartialPathEstimates {
    private final Graph graph;
    private final Loads loads;
    private final Edges edges;
    private final Paths paths;
    private final MeanCosts mean;
    private final double[] time;
    private final double[] latency;

    /** By vertex: whether it had no node at the last refresh, and has got no start since. */
    private final boolean[] unplaced;

    /** By vertex: a start that a schedule has fixed, or 0. */
    private final double[] notBefore;

    /** By bundle: the latest finish among its senders and the longest tail among its receivers, placed or not. */
    private final double[] latestSender;

    private final double[] longestReceiver;
    private final int[] unplacedSenders;
    private final int[] unplacedReceivers;

    /** Call {@link #refresh} first. */
    public PartialPathEstimates(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        edges = graph.edges;
        paths = new Paths(graph, loads.nodeOf);
        mean = new MeanCosts(graph);
        time = new double[graph.vertexCount];
        latency = new double[graph.applicationCount];
        unplaced = new boolean[graph.vertexCount];
        notBefore = new double[graph.vertexCount];
        latestSender = new double[graph.bundles.length];
        longestReceiver = new double[graph.bundles.length];
        unplacedSenders = new int[graph.bundles.length];
        unplacedReceivers = new int[graph.bundles.length];
    }

    /** Works out every path afresh, in one pass each way. */
    public PartialPathEstimates refresh() {
        paths.senderArrivals.invalidateAll();
        paths.receiverArrivals.invalidateAll();
        Arrays.fill(latency, 0);
        Arrays.fill(latestSender, 0);
        Arrays.fill(longestReceiver, 0);
        Arrays.fill(unplacedSenders, 0);
        Arrays.fill(unplacedReceivers, 0);
        for (int vertex = 0; vertex < time.length; vertex++) {
            int node = loads.nodeOf[vertex];
            if (node != Loads.NOWHERE) {
                time[vertex] = loads.timeOn(vertex, node);
            } else if (!unplaced[vertex]) {
                time[vertex] = mean.time(vertex);
            }
            unplaced[vertex] = node == Loads.NOWHERE;
            double finish = Math.max(notBefore[vertex], arrival(vertex, node)) + time[vertex];
            paths.finish[vertex] = finish;
            latency[graph.applicationOf[vertex]] = Math.max(latency[graph.applicationOf[vertex]], finish);
            for (Bundle bundle : graph.bundlesOutOf(vertex)) {
                latestSender[bundle.index] = Math.max(latestSender[bundle.index], finish);
                unplacedSenders[bundle.index] += node == Loads.NOWHERE ? 1 : 0;
            }
        }
        for (int vertex = time.length - 1; vertex >= 0; vertex--) {
            int node = loads.nodeOf[vertex];
            paths.tail[vertex] = time[vertex] + remainder(vertex, node);
            for (Bundle bundle : graph.bundlesInto(vertex)) {
                longestReceiver[bundle.index] = Math.max(longestReceiver[bundle.index], paths.tail[vertex]);
                unplacedReceivers[bundle.index] += node == Loads.NOWHERE ? 1 : 0;
            }
        }
        return this;
    }

    /** Sets the start of a placed vertex, and returns its finish. In exclusive timing the start outlasts a refresh. */
    public double startAt(int vertex, double start) {
        notBefore[vertex] = graph.exclusive ? start : 0;
        paths.finish[vertex] = start + loads.timeOn(vertex, loads.nodeOf[vertex]);
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            paths.senderArrivals.invalidate(bundle);
            unplacedSenders[bundle.index] -= unplaced[vertex] ? 1 : 0;
        }
        unplaced[vertex] = false;
        return paths.finish[vertex];
    }

    /** The longest path over a vertex's own edges if it ran on a node. */
    public double through(int vertex, int node) {
        return arrival(vertex, node) + loads.timeOn(vertex, node) + remainder(vertex, node);
    }

    /** Exactly 0 for a critical vertex. */
    public double slack(int vertex) {
        double whole = latency[graph.applicationOf[vertex]];
        double slack = whole - (paths.finish[vertex] - time[vertex] + paths.tail[vertex]);
        return slack > Tolerance.RELATIVE * whole ? slack : 0;
    }

    /** When the last input of a vertex would reach a node, which may be {@link Loads#NOWHERE}. */
    public double arrival(int vertex, int node) {
        double latest = 0;
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            int parent = edges.source[edge];
            double arrives = paths.finish[parent] + transfer(edges.size[edge], loads.nodeOf[parent], node);
            latest = arrives > latest ? arrives : latest;
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (!bundle.feedback) {
                latest = Math.max(
                        latest,
                        node == Loads.NOWHERE || unplacedSenders[bundle.index] > 0
                                ? latestSender[bundle.index] + mean.transfer(bundle.size)
                                : paths.senderArrivals.latest(bundle, node));
            }
        }
        return latest;
    }

    /** The longest path after a vertex if it ran on a node, which may be {@link Loads#NOWHERE}. */
    double remainder(int vertex, int node) {
        double longest = 0;
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            int child = edges.arcTarget[arc];
            double length = paths.tail[child] + transfer(edges.arcSize[arc], node, loads.nodeOf[child]);
            longest = length > longest ? length : longest;
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                longest = Math.max(
                        longest,
                        node == Loads.NOWHERE || unplacedReceivers[bundle.index] > 0
                                ? longestReceiver[bundle.index] + mean.transfer(bundle.size)
                                : paths.receiverArrivals.latest(bundle, node));
            }
        }
        return longest;
    }

    private double transfer(double size, int a, int b) {
        return a == Loads.NOWHERE || b == Loads.NOWHERE ? mean.transfer(size) : graph.network.transfer(size, a, b);
    }
}
