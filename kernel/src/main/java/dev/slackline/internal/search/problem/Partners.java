package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/** What each of the {@link Units} exchanges with other vertices, over single edges and over bundles, feedback too. */
public final class Partners {
    /** The edges that leave unit u, in either direction, are {@code firstEdge[u]} up to {@code firstEdge[u + 1]}. */
    public final int[] firstEdge;

    public final int[] other;

    /** Bytes a second: positive if the unit sends them, and negative if it receives them. */
    public final double[] flow;

    public final double[] edgeTuples;

    /** What the edge's transfer would add to the job's latency, shared among the edges of its stream. */
    public final double[] edgeSeconds;

    /** The bundles in which unit u has vertices are {@code firstEnd[u]} up to {@code firstEnd[u + 1]}. */
    public final int[] firstEnd;

    public final int[] bundle;
    public final int[] instances;

    /** The unit's share of the bundle's senders, and of its receivers. */
    public final double[] sending;

    public final double[] receiving;

    /** By bundle: all its bytes and tuples a second, and what its transfer would add to the job's latency. */
    public final double[] bundleBytes;

    public final double[] bundleTuples;
    public final double[] bundleSeconds;

    /** By unit: bytes a second to and from other vertices, and tuples a second both ways. */
    public final double[] sent;

    public final double[] received;
    final double[] tuples;

    private final Graph graph;
    private final Neighbourhoods neighbourhoods;
    private final int[] laneOf;
    private int edges;
    private int ends;

    Partners(Graph graph, Neighbourhoods neighbourhoods, int[] laneOf, int[] firstMember, int[] member) {
        this.neighbourhoods = neighbourhoods;
        this.graph = graph;
        this.laneOf = laneOf;
        int units = firstMember.length - 1;
        firstEdge = new int[units + 1];
        firstEnd = new int[units + 1];
        int mostEdges = 0;
        int mostEnds = 0;
        for (int vertex : member) {
            mostEdges += degree(graph.edges, vertex) + degree(graph.feedback, vertex);
            mostEnds += graph.bundlesInto(vertex).length + graph.bundlesOutOf(vertex).length;
        }
        other = new int[mostEdges];
        flow = new double[mostEdges];
        edgeTuples = new double[mostEdges];
        edgeSeconds = new double[mostEdges];
        bundle = new int[mostEnds];
        instances = new int[mostEnds];
        sending = new double[mostEnds];
        receiving = new double[mostEnds];
        bundleBytes = new double[graph.bundles.length];
        bundleTuples = new double[graph.bundles.length];
        bundleSeconds = new double[graph.bundles.length];
        Arrays.stream(graph.bundles).forEach(this::describe);
        sent = new double[units];
        received = new double[units];
        tuples = new double[units];
        for (int unit = 0; unit < units; unit++) {
            for (int at = firstMember[unit]; at < firstMember[unit + 1]; at++) {
                addEdges(unit, member[at], graph.edges, true);
                addEdges(unit, member[at], graph.feedback, false);
                addEnds(unit, member[at]);
            }
            firstEdge[unit + 1] = edges;
            firstEnd[unit + 1] = ends;
            sumBundles(unit);
        }
    }

    /** A random vertex with which a unit exchanges something, or else the given one. */
    public int draw(int unit, int otherwise, Rng rng) {
        int edgeCount = firstEdge[unit + 1] - firstEdge[unit];
        int choices = edgeCount + firstEnd[unit + 1] - firstEnd[unit];
        int choice = rng.below(choices);
        if (choices == 0 || choice < edgeCount) {
            return choices == 0 ? otherwise : other[firstEdge[unit] + choice];
        }
        int end = firstEnd[unit] + choice - edgeCount;
        Bundle stream = graph.bundles[bundle[end]];
        return sending[end] > 0
                ? stream.firstReceiver + rng.below(stream.endReceiver - stream.firstReceiver)
                : stream.firstSender + rng.below(stream.endSender - stream.firstSender);
    }

    private static int degree(Edges list, int vertex) {
        return list.firstIn[vertex + 1] - list.firstIn[vertex] + list.firstOut[vertex + 1] - list.firstOut[vertex];
    }

    private void describe(Bundle stream) {
        bundleBytes[stream.index] = stream.bytes(stream.allSenders, stream.allReceivers);
        bundleTuples[stream.index] = stream.tuples(stream.allSenders, stream.allReceivers);
        bundleSeconds[stream.index] = stream.feedback ? 0 : neighbourhoods.shortHop(stream.size);
    }

    private void addEdges(int unit, int vertex, Edges list, boolean delays) {
        for (int edge = list.firstIn[vertex]; edge < list.firstIn[vertex + 1]; edge++) {
            addEdge(unit, list, edge, list.source[edge], delays);
        }
        for (int arc = list.firstOut[vertex]; arc < list.firstOut[vertex + 1]; arc++) {
            addEdge(unit, list, list.arcEdge[arc], list.arcTarget[arc], delays);
        }
    }

    private void addEdge(int unit, Edges list, int edge, int partner, boolean delays) {
        if (laneOf[partner] == unit) {
            return;
        }
        boolean sends = partner == list.target[edge];
        int width = Math.max(width(list.source[edge]), width(list.target[edge]));
        other[edges] = partner;
        flow[edges] = sends ? list.bytes[edge] : -list.bytes[edge];
        edgeTuples[edges] = list.rate[edge];
        edgeSeconds[edges++] = delays ? neighbourhoods.shortHop(list.size[edge]) / width : 0;
        (sends ? sent : received)[unit] += list.bytes[edge];
        tuples[unit] += list.rate[edge];
    }

    private int width(int vertex) {
        return graph.operators.parallelism(graph.operatorOf[vertex]);
    }

    private void addEnds(int unit, int vertex) {
        for (Bundle stream : graph.bundlesOutOf(vertex)) {
            sending[end(unit, stream)] += share(stream.senderMass(vertex), stream.allSenders);
        }
        for (Bundle stream : graph.bundlesInto(vertex)) {
            receiving[end(unit, stream)] += share(stream.receiverMass(vertex), stream.allReceivers);
        }
    }

    private static double share(long mass, long all) {
        return mass == 0 ? 0 : (double) mass / (double) all;
    }

    /** Finds or adds the unit's entry for a bundle, and counts one more instance in it. */
    private int end(int unit, Bundle stream) {
        int end = firstEnd[unit];
        while (end < ends && bundle[end] != stream.index) {
            end++;
        }
        ends = Math.max(ends, end + 1);
        bundle[end] = stream.index;
        instances[end]++;
        return end;
    }

    private void sumBundles(int unit) {
        for (int end = firstEnd[unit]; end < ends; end++) {
            double out = sending[end] * (1 - receiving[end]);
            double in = receiving[end] * (1 - sending[end]);
            sent[unit] += bundleBytes[bundle[end]] * out;
            received[unit] += bundleBytes[bundle[end]] * in;
            tuples[unit] += bundleTuples[bundle[end]] * (out + in);
        }
    }
}
