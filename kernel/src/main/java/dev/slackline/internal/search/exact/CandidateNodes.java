package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Nodes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/** The nodes worth considering, by kind. Nodes of one kind can trade places, so no more of them count than vertices. */
final class CandidateNodes {
    /** In a larger cluster, a node with links is taken to be the only one of its kind. */
    private static final int MOST_NODES_COMPARED_BY_LINKS = 64;

    final int count;
    final int[] node;
    final int[] kind;

    /** How many slots of its kind come before each slot. */
    final int[] rank;

    private final Graph graph;

    /** Gives up, with a count above {@code most}, as soon as there are more than that. */
    CandidateNodes(Graph graph, int[] usableNodes, int most) {
        this.graph = graph;
        IntArrayList nodes = new IntArrayList();
        IntArrayList kinds = new IntArrayList();
        IntArrayList ranks = new IntArrayList();
        IntArrayList samples = new IntArrayList();
        int[] ofKind = new int[usableNodes.length];
        for (int k = 0; k < usableNodes.length && nodes.size() <= most; k++) {
            int found = 0;
            while (found < samples.size() && !areAlike(samples.getInt(found), usableNodes[k])) {
                found++;
            }
            if (found == samples.size()) {
                samples.add(usableNodes[k]);
            }
            if (ofKind[found] < graph.vertexCount) {
                nodes.add(usableNodes[k]);
                kinds.add(found);
                ranks.add(ofKind[found]++);
            }
        }
        count = nodes.size();
        node = nodes.toIntArray();
        kind = kinds.toIntArray();
        rank = ranks.toIntArray();
    }

    private boolean areAlike(int a, int b) {
        Nodes nodes = graph.nodes;
        boolean alike = nodes.speed[a] == nodes.speed[b]
                && graph.network.rackOf[a] == graph.network.rackOf[b]
                && nodes.cores[a] == nodes.cores[b]
                && nodes.reliableCores[a] == nodes.reliableCores[b]
                && nodes.background[a] == nodes.background[b]
                && nodes.staysOn[a] == nodes.staysOn[b]
                && Arrays.equals(nodes.frequency[a], nodes.frequency[b])
                && Arrays.equals(nodes.idlePower[a], nodes.idlePower[b])
                && Arrays.equals(nodes.loadPower[a], nodes.loadPower[b])
                && areConnectedAlike(a, b);
        for (int resource = 0; alike && resource < graph.rules.supply.length; resource++) {
            alike = graph.rules.supply[resource][a] == graph.rules.supply[resource][b];
        }
        for (int operator = 0; alike && operator < graph.operators.count; operator++) {
            int vertex = graph.operators.firstVertex[operator];
            alike = graph.isEligible(vertex, a) == graph.isEligible(vertex, b)
                    && graph.service(vertex, a) == graph.service(vertex, b);
        }
        return alike;
    }

    private boolean areConnectedAlike(int a, int b) {
        Network network = graph.network;
        if (network.zoneOf[a] == network.zoneOf[b]) {
            return true;
        }
        boolean alike =
                graph.nodes.count <= MOST_NODES_COMPARED_BY_LINKS && network.bandwidth[a] == network.bandwidth[b];
        for (int other = 0; alike && other < graph.nodes.count; other++) {
            alike = other == a
                    || other == b
                    || (network.latency(a, other) == network.latency(b, other)
                            && linkBandwidth(a, other) == linkBandwidth(b, other));
        }
        return alike;
    }

    private double linkBandwidth(int a, int b) {
        int channel = graph.network.channel(a, b);
        return channel < 0 ? Double.POSITIVE_INFINITY : graph.network.linkBandwidth[channel >> 1];
    }
}
