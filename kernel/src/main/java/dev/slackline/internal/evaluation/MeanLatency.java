package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Worklist;
import java.util.Arrays;

/**
 * The mean latency: Σ weight × time over vertices plus Σ weight × transfer over edges, with weights that no placement
 * changes. Both are updated move by move, except that under contention the times are summed again for each changed node.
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

    /** By bundle: the senders' masses, and the receivers' {@link Bundle#meanMass}es. */
    private final CountMatrix sendersInZone;

    private final CountMatrix receiversInZone;
    private final CountMatrix receiversOnNode;

    /** By node, and all 0 between bundles. */
    private final long[] receivingMass;

    MeanLatency(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        network = graph.network;
        transfers = new CompensatedSums(graph.applicationCount + 1);
        timesOnNode = new double[graph.contention ? graph.nodes.count : 0];
        staleNodes = new Worklist(graph.nodes.count);
        sendersInZone = CountMatrix.perBundle(graph, network.zoneCount);
        receiversInZone = CountMatrix.perBundle(graph, network.zoneCount);
        receiversOnNode = CountMatrix.perBundle(graph, graph.nodes.count);
        receivingMass = new long[graph.nodes.count];
    }

    /** Starts afresh from the whole placement in the loads. */
    void reset(Timeline timeline) {
        transfers.clear();
        times.clear();
        sendersInZone.clear();
        receiversInZone.clear();
        receiversOnNode.clear();
        if (!graph.flows) {
            return;
        }
        resetTimes(timeline);
        Edges edges = graph.edges;
        for (int edge = 0; edge < edges.count; edge++) {
            updateEdge(edge, loads.nodeOf[edges.target[edge]], edges.source[edge], 1);
        }
        for (Bundle bundle : graph.bundles) {
            if (!bundle.feedback) {
                addBundle(bundle);
            }
        }
    }

    /** Adds a vertex just after it is placed (sign 1), or removes it just before it is unassigned (sign -1). */
    void update(int vertex, int sign) {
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
        Edges edges = graph.edges;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            updateEdge(edge, node, edges.source[edge], sign);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            updateEdge(edges.arcEdge[arc], node, edges.arcTarget[arc], sign);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                long mass = sign * bundle.senderMass(vertex);
                addTransfer(vertex, toReceivers(bundle, node, mass));
                sendersInZone.add(bundle.index, network.zoneOf[node], mass);
            }
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (!bundle.feedback) {
                addReceivers(bundle, node, sign * bundle.meanMass(vertex));
            }
        }
    }

    /** Removes the times on a node just before its state changes (sign -1), and adds them just after (sign 1). */
    void updateTimes(int node, int sign) {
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

    /** What a trial would add to Σ weight × transfer over bundles. */
    double bundledChange(Trial trial) {
        double change = bundledChange(trial.first, trial.home, trial.target);
        if (!trial.isSwap()) {
            return change;
        }
        change += bundledChange(trial.second, trial.target, trial.home);
        // Each of the two counted the bundled edge between them as becoming local, but it only turns round.
        for (Bundle bundle : graph.bundlesOutOf(trial.first)) {
            if (graph.operatorOf[bundle.firstReceiver] == graph.operatorOf[trial.second]) {
                change += 2
                        * Bundle.meanWeight(bundle.senderMass(trial.first), bundle.meanMass(trial.second))
                        * network.transfer(bundle.size, trial.home, trial.target);
            }
        }
        return change;
    }

    private double bundledChange(int vertex, int from, int to) {
        if (graph.meanWeight[vertex] == 0) {
            return 0;
        }
        double change = 0;
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                long mass = bundle.senderMass(vertex);
                change += toReceivers(bundle, to, mass) - toReceivers(bundle, from, mass);
            }
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (!bundle.feedback) {
                long mass = bundle.meanMass(vertex);
                change += fromSenders(bundle, to, mass) - fromSenders(bundle, from, mass);
            }
        }
        return change;
    }

    /** Takes the times from the timeline, which needs them anyway. */
    private void resetTimes(Timeline timeline) {
        timeline.repairStarts();
        Arrays.fill(timesOnNode, 0);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            if (graph.contention) {
                timesOnNode[loads.nodeOf[vertex]] += graph.meanWeight[vertex] * timeline.time[vertex];
            } else {
                times.add(0, graph.meanWeight[vertex] * timeline.time[vertex]);
            }
        }
        for (double onNode : timesOnNode) {
            times.add(0, onNode);
        }
    }

    private void addBundle(Bundle bundle) {
        int[] nodeOf = loads.nodeOf;
        for (int vertex = bundle.firstSender; vertex < bundle.endSender; vertex++) {
            if (graph.meanWeight[vertex] > 0) {
                sendersInZone.add(bundle.index, network.zoneOf[nodeOf[vertex]], bundle.senderMass(vertex));
            }
        }
        // Each node's receivers are added at once, since the senders may be in many zones.
        for (int vertex = bundle.firstReceiver; vertex < bundle.endReceiver; vertex++) {
            receivingMass[nodeOf[vertex]] += bundle.meanMass(vertex);
        }
        for (int vertex = bundle.firstReceiver; vertex < bundle.endReceiver; vertex++) {
            if (receivingMass[nodeOf[vertex]] > 0) {
                addReceivers(bundle, nodeOf[vertex], receivingMass[nodeOf[vertex]]);
                receivingMass[nodeOf[vertex]] = 0;
            }
        }
    }

    private void addReceivers(Bundle bundle, int node, long mass) {
        addTransfer(bundle.firstReceiver, fromSenders(bundle, node, mass));
        receiversInZone.add(bundle.index, network.zoneOf[node], mass);
        receiversOnNode.add(bundle.index, node, mass);
    }

    private double weightedTime(int vertex) {
        return graph.meanWeight[vertex] * loads.timeOn(vertex, loads.nodeOf[vertex]);
    }

    private void updateEdge(int edge, int node, int neighbour, int sign) {
        int other = loads.nodeOf[neighbour];
        if (other != node) {
            addTransfer(
                    neighbour,
                    sign * graph.edges.meanWeight[edge] * network.transfer(graph.edges.size[edge], node, other));
        }
    }

    private double toReceivers(Bundle bundle, int node, long senderMass) {
        if (isNarrow(bundle.endReceiver - bundle.firstReceiver)) {
            double weighted = 0;
            for (int vertex = bundle.firstReceiver; vertex < bundle.endReceiver; vertex++) {
                weighted += Bundle.meanWeight(senderMass, bundle.meanMass(vertex))
                        * network.transfer(bundle.size, node, loads.nodeOf[vertex]);
            }
            return weighted;
        }
        return weightedTransfer(bundle, node, senderMass, receiversInZone, receiversOnNode.get(bundle.index, node));
    }

    private double fromSenders(Bundle bundle, int node, long meanMass) {
        if (isNarrow(bundle.endSender - bundle.firstSender)) {
            double weighted = 0;
            for (int vertex = bundle.firstSender; vertex < bundle.endSender; vertex++) {
                weighted += Bundle.meanWeight(bundle.senderMass(vertex), meanMass)
                        * network.transfer(bundle.size, node, loads.nodeOf[vertex]);
            }
            return weighted;
        }
        return weightedTransfer(bundle, node, meanMass, sendersInZone, loads.traffic.senderMass(bundle, node));
    }

    /** Whether an end of a bundle is quicker to sum vertex by vertex than zone by zone. */
    private boolean isNarrow(int width) {
        return width < network.zoneCount;
    }

    /** Σ weight × transfer between a mass on one node and the bundle's other end, of which {@code local} is there too. */
    private double weightedTransfer(Bundle bundle, int node, long mass, CountMatrix inZone, long local) {
        double weighted = 0;
        for (int zone = 0; zone < network.zoneCount; zone++) {
            long remote = inZone.get(bundle.index, zone) - (zone == network.zoneOf[node] ? local : 0);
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
