package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;

/** What ties one group of vertices to each node: the weights and the bytes of the edges that leave the group. */
final class GroupConnectivity {
    /** The nodes that the group has an edge to. */
    final int[] nodes;

    int nodeCount;

    /** Bytes a second that the group sends to, and receives from, all other vertices. */
    double sent;

    double received;

    /** Tuples a second both ways; 0 unless a dimension counts them. */
    double tuples;

    /** Set by {@link #measureTieTo}: the weighted transfer time of the edges to another group, and their bytes and tuples a second. */
    double tieCost;

    double tieBytes;
    double tieTuples;

    private final Graph graph;
    private final Network network;
    private final Adjacency neighbours;
    private final SurrogateWeights weights;
    private final int[] nodeOf;
    private final double[] weightOn;
    private final double[] weightedSizeOn;
    private final double[] bytesOn;
    private final double[] tuplesOn;
    private final double[] weightInRack;
    private final boolean[] listed;

    GroupConnectivity(Loads loads, Adjacency neighbours, SurrogateWeights weights) {
        this.neighbours = neighbours;
        this.weights = weights;
        graph = loads.graph;
        network = graph.network;
        nodeOf = loads.nodeOf;
        int count = loads.graph.nodes.count;
        nodes = new int[count + 1];
        weightOn = new double[count];
        weightedSizeOn = new double[count];
        bytesOn = new double[count];
        tuplesOn = new double[count];
        weightInRack = new double[network.rackCount];
        listed = new boolean[count];
    }

    void clear() {
        for (int k = 0; k < nodeCount; k++) {
            int node = nodes[k];
            weightOn[node] = 0;
            weightedSizeOn[node] = 0;
            bytesOn[node] = 0;
            tuplesOn[node] = 0;
            weightInRack[network.rackOf[node]] = 0;
            listed[node] = false;
        }
        nodeCount = 0;
        sent = 0;
        received = 0;
        tuples = 0;
    }

    /** Adds the edges of one member that leave the group. Returns how many it looked at. */
    int add(int vertex, VertexGroup group) {
        int first = neighbours.first[vertex];
        int end = neighbours.first[vertex + 1];
        double net = 0;
        double gross = 0;
        for (int at = first; at < end; at++) {
            int other = neighbours.partner[at];
            if (group.contains(other)) {
                continue;
            }
            int node = nodeOf[other];
            double weight = weights.ofEdge[neighbours.edge[at]];
            double bytes = Math.abs(neighbours.flow[at]);
            nodes[nodeCount] = node;
            nodeCount += listed[node] ? 0 : 1;
            listed[node] = true;
            weightOn[node] += weight;
            weightedSizeOn[node] += weight * neighbours.size[at];
            bytesOn[node] += bytes;
            weightInRack[network.rackOf[node]] += weight;
            net += neighbours.flow[at];
            gross += bytes;
        }
        sent += (gross + net) / 2;
        received += (gross - net) / 2;
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            sent += bundle.bytes(bundle.senderMass(vertex), bundle.allReceivers);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            received += bundle.bytes(bundle.allSenders, bundle.receiverMass(vertex));
        }
        if (graph.dimensions.countsTuples) {
            addTuples(vertex, group);
        }
        return end - first;
    }

    private void addTuples(int vertex, VertexGroup group) {
        for (int at = neighbours.first[vertex]; at < neighbours.first[vertex + 1]; at++) {
            if (!group.contains(neighbours.partner[at])) {
                tuplesOn[nodeOf[neighbours.partner[at]]] += neighbours.tuples[at];
                tuples += neighbours.tuples[at];
            }
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            tuples += bundle.tuples(bundle.senderMass(vertex), bundle.allReceivers);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            tuples += bundle.tuples(bundle.allSenders, bundle.receiverMass(vertex));
        }
    }

    void measureTieTo(VertexGroup other, VertexGroup own) {
        tieCost = 0;
        tieBytes = 0;
        tieTuples = 0;
        for (int k = 0; k < own.size && listed[other.home]; k++) {
            for (int at = neighbours.first[own.members[k]]; at < neighbours.first[own.members[k] + 1]; at++) {
                if (other.contains(neighbours.partner[at])) {
                    tieCost += weights.ofEdge[neighbours.edge[at]]
                            * network.transfer(neighbours.size[at], own.home, other.home);
                    tieBytes += Math.abs(neighbours.flow[at]);
                    tieTuples += neighbours.tuples[at];
                }
            }
        }
    }

    /** Bytes a second between the group and the other vertices on a node, both ways. */
    double bytesWith(int node) {
        return bytesOn[node];
    }

    double tuplesWith(int node) {
        return tuplesOn[node];
    }

    /** The weighted transfer time of the group's edges if it were on a node, less a constant. */
    double cost(int node) {
        if (network.uniform) {
            return -(weightOn[node] * network.rackLatency
                    + weightedSizeOn[node] * network.typicalSecondsPerByte
                    + weightInRack[network.rackOf[node]] * (network.crossRackLatency - network.rackLatency));
        }
        double cost = 0;
        for (int k = 0; k < nodeCount; k++) {
            int other = nodes[k];
            if (weightOn[other] > 0) {
                cost += weightOn[other] * network.transfer(weightedSizeOn[other] / weightOn[other], node, other);
            }
        }
        return cost;
    }
}
