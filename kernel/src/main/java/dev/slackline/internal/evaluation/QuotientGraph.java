package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.BundleArrivals;
import dev.slackline.internal.timing.Timeline;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Each application with its {@link EquivalentVertices} merged into classes. A wide job on a few nodes has few of them, so one flat
 * pass gives its latency under new times sooner than a search finds what has changed.
 *
 * <p>An application's classes are numbered from its first vertex on, in topological order, and its arcs from its first edge on,
 * by target. They are found again when it is next priced after one of its vertices has moved.
 */
final class QuotientGraph {
    private final Graph graph;
    private final Edges edges;
    private final Network network;
    private final int[] nodeOf;
    private final double[] presentTime;
    private final ResidentGroups groups;
    private final TimeChanges times;
    private final EquivalentVertices equivalent;

    /** By vertex. */
    private final int[] classOf;

    /** By class: its first member, its node, and the first arc into it. */
    private final int[] member;

    private final int[] nodeOfClass;
    private final int[] firstArc;

    /** By operator: its classes. */
    private final int[] firstClass;

    private final int[] endClass;

    /** By arc. */
    private final int[] source;

    private final int[] target;
    private final double[] transfer;

    /** By application: the placement's version when it was merged, the end of its arcs, and its bundles by receiver. */
    private final long[] mergedAt;

    private final int[] endArc;
    private final Bundle[][] bundles;

    /** By class, during a pass. */
    private final double[] time;

    private final double[] finish;
    private final BundleArrivals arrivals;
    private int nextArc;
    private int nextBundle;

    QuotientGraph(Timeline timeline, ResidentGroups groups, TimeChanges times) {
        this.groups = groups;
        this.times = times;
        graph = timeline.graph;
        edges = graph.edges;
        network = graph.network;
        nodeOf = timeline.loads.nodeOf;
        presentTime = timeline.time;
        equivalent = new EquivalentVertices(graph, nodeOf);
        classOf = new int[graph.vertexCount];
        member = new int[graph.vertexCount];
        nodeOfClass = new int[graph.vertexCount];
        firstArc = new int[graph.vertexCount];
        firstClass = new int[graph.operators.count];
        endClass = new int[graph.operators.count];
        source = new int[edges.count];
        target = new int[edges.count];
        transfer = new double[edges.count];
        mergedAt = new long[graph.applicationCount];
        endArc = new int[graph.applicationCount];
        bundles = new Bundle[graph.applicationCount][];
        Arrays.setAll(bundles, this::bundlesOf);
        time = new double[graph.vertexCount];
        finish = new double[graph.vertexCount];
        arrivals = new BundleArrivals(graph, true, nodeOfClass, finish);
    }

    /** The latency under the {@link TimeChanges}, if at most one of the application's vertices moves, to a node. */
    double latency(int application, int moved, int node) {
        if (mergedAt[application] != groups.placementVersion[application]) {
            merge(application);
        }
        int first = graph.firstVertexOf[application];
        int end = endClass[graph.operators.firstOfApplication[application + 1] - 1];
        for (int at = first; at < end; at++) {
            setTime(at, timeIfItStays(member[at]));
        }
        nextArc = edges.firstIn[first];
        nextBundle = 0;
        double longest = moved == Trial.NONE ? 0 : passThrough(application, moved, node);
        advance(application, graph.operators.count, endArc[application]);
        for (int at = graph.firstSinkOf[application]; at < graph.firstSinkOf[application + 1]; at++) {
            double ofSink = finish[classOf[graph.sinks[at]]];
            longest = ofSink > longest ? ofSink : longest;
        }
        return longest;
    }

    private double timeIfItStays(int vertex) {
        return presentTime[vertex] + times.changeOf(vertex);
    }

    private void setTime(int at, double seconds) {
        time[at] = seconds;
        finish[at] = seconds;
    }

    /** The moved vertex stands beside its class, which takes the time of another member, or lapses if it has none. Returns the vertex's finish. */
    private double passThrough(int application, int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        if (member[classOf[vertex]] == vertex) {
            int twin = equivalent.next[vertex];
            setTime(classOf[vertex], twin == EquivalentVertices.NONE ? Double.NEGATIVE_INFINITY : timeIfItStays(twin));
        }
        advance(application, operator, firstArc[firstClass[operator]]);
        double start = 0;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int parent = edges.source[edge];
            double arrives = finish[classOf[parent]] + network.transfer(edges.size[edge], nodeOf[parent], node);
            start = arrives > start ? arrives : start;
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            start = Math.max(start, arrivals.latest(bundle, node));
        }
        double end = start + times.timeAfter(vertex);
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            int child = edges.arcTarget[arc];
            reach(classOf[child], end + network.transfer(edges.arcSize[arc], node, nodeOf[child]));
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            int receiver = graph.operatorOf[bundle.firstReceiver];
            for (int at = firstClass[receiver]; at < endClass[receiver] && !bundle.feedback; at++) {
                reach(at, end + network.transfer(bundle.size, node, nodeOfClass[at]));
            }
        }
        return end;
    }

    /** Goes on with the pass, over the bundles into an operator and those before it, and over the arcs before one. */
    private void advance(int application, int lastOperator, int arcLimit) {
        for (Bundle[] own = bundles[application]; nextBundle < own.length; nextBundle++) {
            Bundle bundle = own[nextBundle];
            int sender = graph.operatorOf[bundle.firstSender];
            int receiver = graph.operatorOf[bundle.firstReceiver];
            if (receiver > lastOperator) {
                break;
            }
            followArcs(firstArc[firstClass[receiver]]);
            arrivals.summarise(bundle, firstClass[sender], endClass[sender]);
            receive(bundle, receiver);
        }
        followArcs(arcLimit);
    }

    /** A bundle reaches all nodes of a zone at the same time, but for the one that holds its latest sender there. */
    private void receive(Bundle bundle, int receiver) {
        int zone = -1;
        double inZone = 0;
        int leading = Loads.NOWHERE;
        for (int at = firstClass[receiver]; at < endClass[receiver]; at++) {
            int node = nodeOfClass[at];
            if (network.zoneOf[node] != zone) {
                zone = network.zoneOf[node];
                leading = arrivals.leadingNode(bundle, zone);
                inZone = Double.NaN;
            }
            if (node == leading) {
                reach(at, arrivals.latest(bundle, node));
            } else {
                inZone = Double.isNaN(inZone) ? arrivals.latest(bundle, node) : inZone;
                reach(at, inZone);
            }
        }
    }

    private void followArcs(int limit) {
        for (int arc = nextArc; arc < limit; arc++) {
            reach(target[arc], finish[source[arc]] + transfer[arc]);
        }
        nextArc = limit;
    }

    private void reach(int at, double arrival) {
        finish[at] = Math.max(finish[at], arrival + time[at]);
    }

    private void merge(int application) {
        int first = graph.firstVertexOf[application];
        equivalent.find(first, graph.firstVertexOf[application + 1]);
        int count = first;
        int arc = edges.firstIn[first];
        Operators operators = graph.operators;
        for (int operator = operators.firstOfApplication[application];
                operator < operators.firstOfApplication[application + 1];
                operator++) {
            firstClass[operator] = count;
            for (int vertex = operators.firstVertex[operator]; vertex < operators.firstVertex[operator + 1]; vertex++) {
                int twin = equivalent.previous[vertex];
                classOf[vertex] = twin == EquivalentVertices.NONE ? count++ : classOf[twin];
                arc = twin == EquivalentVertices.NONE ? addClass(vertex, arc) : arc;
            }
            endClass[operator] = count;
        }
        endArc[application] = arc;
        mergedAt[application] = groups.placementVersion[application];
    }

    /** Edges in a row from one class and of one size become one arc. Returns the next free arc. */
    private int addClass(int vertex, int firstFree) {
        int at = classOf[vertex];
        int arc = firstFree;
        member[at] = vertex;
        nodeOfClass[at] = nodeOf[vertex];
        firstArc[at] = arc;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int parent = edges.source[edge];
            if (arc == firstFree || source[arc - 1] != classOf[parent] || edges.size[edge] != edges.size[edge - 1]) {
                source[arc] = classOf[parent];
                target[arc] = at;
                transfer[arc++] = network.transfer(edges.size[edge], nodeOf[parent], nodeOf[vertex]);
            }
        }
        return arc;
    }

    private Bundle[] bundlesOf(int application) {
        Operators operators = graph.operators;
        return IntStream.range(operators.firstOfApplication[application], operators.firstOfApplication[application + 1])
                .mapToObj(operator -> graph.bundlesInto(operators.firstVertex[operator]))
                .flatMap(Arrays::stream)
                .filter(bundle -> !bundle.feedback)
                .toArray(Bundle[]::new);
    }
}
