package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.CountMatrix;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Residents;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Worklist;
import java.util.Arrays;

/**
 * The mean latency: a sum of vertex times and transfer times, with weights that no placement changes. Both are booked
 * move by move, except that under contention the times are summed again for each node that has changed.
 */
final class MeanLatency {
    private final Graph graph;
    private final Loads loads;
    private final Network network;

    /** By application, and last their sum. */
    private final CompensatedSums transfers;

    private final CompensatedSums times = new CompensatedSums(1);
    private final double[] timesOnNode;
    private final Worklist staleNodes;
    private final CountMatrix sendersInZone;
    private final CountMatrix sendersOnNode;
    private final CountMatrix receiversInZone;
    private final CountMatrix receiversOnNode;

    MeanLatency(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        network = graph.network;
        transfers = new CompensatedSums(graph.applicationCount + 1);
        timesOnNode = new double[graph.contention ? graph.nodes.count : 0];
        staleNodes = new Worklist(graph.nodes.count);
        sendersInZone = CountMatrix.perBundle(graph, network.zoneCount);
        sendersOnNode = CountMatrix.perBundle(graph, graph.nodes.count);
        receiversInZone = CountMatrix.perBundle(graph, network.zoneCount);
        receiversOnNode = CountMatrix.perBundle(graph, graph.nodes.count);
    }

    void clear() {
        transfers.clear();
        times.clear();
        Arrays.fill(timesOnNode, 0);
        sendersInZone.clear();
        sendersOnNode.clear();
        receiversInZone.clear();
        receiversOnNode.clear();
    }

    /** Books a whole placement, after {@link #clear}. */
    void bookAll() {
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            bookWithInputs(vertex, 1);
        }
    }

    /** Books a vertex just after it is placed (sign 1), or just before it is lifted (sign -1). */
    void book(int vertex, int sign) {
        bookWithInputs(vertex, sign);
        Edges edges = graph.edges;
        for (int arc = edges.firstOut[vertex];
                graph.meanWeight[vertex] > 0 && arc < edges.firstOut[vertex + 1];
                arc++) {
            bookEdge(edges.arcEdge[arc], loads.nodeOf[vertex], edges.arcTarget[arc], sign);
        }
    }

    /** Books the times on a node just before its state changes (sign -1), and just after (sign 1). */
    void bookTimes(int node, int sign) {
        if (graph.contention) {
            staleNodes.add(node);
            return;
        }
        for (int vertex = loads.residents.first(node); vertex != Residents.END; vertex = loads.residents.next(vertex)) {
            times.add(0, sign * weightedTime(vertex));
        }
    }

    double total() {
        for (int node = staleNodes.pollFirst(); node >= 0; node = staleNodes.pollFirst()) {
            times.add(0, -timesOnNode[node]);
            timesOnNode[node] = 0;
            for (int vertex = loads.residents.first(node);
                    vertex != Residents.END;
                    vertex = loads.residents.next(vertex)) {
                timesOnNode[node] += weightedTime(vertex);
            }
            times.add(0, timesOnNode[node]);
        }
        return times.get(0) + transfers.get(graph.applicationCount);
    }

    /** Linear in the application's vertices. */
    double of(int application) {
        double mean = transfers.get(application);
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            mean += weightedTime(vertex);
        }
        return mean;
    }

    /** All of a vertex but the single edges out of it. */
    private void bookWithInputs(int vertex, int sign) {
        int node = loads.nodeOf[vertex];
        if (graph.contention) {
            staleNodes.add(node);
        }
        if (graph.meanWeight[vertex] == 0) {
            return;
        }
        if (!graph.contention) {
            times.add(0, sign * weightedTime(vertex));
        }
        for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
            bookEdge(edge, node, graph.edges.source[edge], sign);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            long mass = sign * bundle.senderMass(vertex);
            addTransfer(vertex, towards(bundle, node, mass, receiversInZone, receiversOnNode));
            sendersInZone.add(bundle.index, network.zoneOf[node], mass);
            sendersOnNode.add(bundle.index, node, mass);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            long mass = sign * bundle.meanMass(vertex);
            addTransfer(vertex, towards(bundle, node, mass, sendersInZone, sendersOnNode));
            receiversInZone.add(bundle.index, network.zoneOf[node], mass);
            receiversOnNode.add(bundle.index, node, mass);
        }
    }

    private double weightedTime(int vertex) {
        return graph.meanWeight[vertex] * loads.timeOn(vertex, loads.nodeOf[vertex]);
    }

    private void bookEdge(int edge, int node, int partner, int sign) {
        int other = loads.nodeOf[partner];
        if (other != node) {
            addTransfer(
                    partner,
                    sign * graph.edges.meanWeight[edge] * network.transfer(graph.edges.size[edge], node, other));
        }
    }

    /** The weighted transfer time between a mass on one node and all that is placed of the bundle's other end. */
    private double towards(Bundle bundle, int node, long mass, CountMatrix inZone, CountMatrix onNode) {
        double weighted = 0;
        for (int zone = 0; zone < network.zoneCount; zone++) {
            long remote = inZone.get(bundle.index, zone)
                    - (zone == network.zoneOf[node] ? onNode.get(bundle.index, node) : 0);
            if (remote != 0) {
                weighted += Bundle.meanWeight(mass, remote)
                        * network.transfer(bundle.size, node, network.otherNodeIn(zone, node));
            }
        }
        return weighted;
    }

    private void addTransfer(int vertex, double weighted) {
        transfers.add(graph.applicationOf[vertex], weighted);
        transfers.add(graph.applicationCount, weighted);
    }
}
