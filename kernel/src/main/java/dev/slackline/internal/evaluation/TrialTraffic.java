package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * What a {@link Trial} would change in the traffic of its two nodes and of their links. A third node sends and receives as
 * much as before. A swap is two moves in turn, of which the second sees the first vertex on its new node.
 */
final class TrialTraffic {
    /** The channels whose traffic changes; none unless some link has a limit. */
    final IntArrayList channels;

    /** By channel: the change in bytes a second. */
    final double[] overChannel;

    /** Σ meanWeight × (new transfer - old transfer) over single edges, which shares the walk over them. */
    double weightedTransferChange;

    private final Graph graph;
    private final Loads loads;
    private final Network network;
    private final Trial trial;
    private final boolean countsTuples;
    private final boolean[] listed;

    /** The move in hand. */
    private int vertex;

    private int from;
    private int to;
    private boolean linked;

    TrialTraffic(Loads loads, Trial trial) {
        this.loads = loads;
        this.trial = trial;
        graph = loads.graph;
        network = graph.network;
        countsTuples = graph.dimensions.countsTuples;
        overChannel = new double[graph.dimensions.links.length == 0 ? 0 : network.linkEnd.length];
        listed = new boolean[overChannel.length];
        channels = new IntArrayList(overChannel.length);
    }

    void compute(NodeChange home, NodeChange target) {
        while (linked && !channels.isEmpty()) {
            int channel = channels.popInt();
            overChannel[channel] = 0;
            listed[channel] = false;
        }
        weightedTransferChange = 0;
        linked = overChannel.length > 0
                && network.channelsBySender.size(home.node) + network.channelsBySender.size(target.node) > 0;
        addMove(trial.first, home, target);
        if (trial.isSwap()) {
            addMove(trial.second, target, home);
        }
    }

    private void addMove(int moved, NodeChange left, NodeChange joined) {
        vertex = moved;
        from = left.node;
        to = joined.node;
        addEdges(graph.edges, left, joined);
        if (graph.feedback.count > 0) {
            addEdges(graph.feedback, left, joined);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            addBundle(bundle, true, left, joined);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            addBundle(bundle, false, left, joined);
        }
    }

    /** The node that the vertex leaves loses its remote edges, and its local ones become remote; conversely on the other. */
    private void addEdges(Edges edges, NodeChange left, NodeChange joined) {
        double sent = 0;
        double received = 0;
        double withLeft = 0;
        double withJoined = 0;
        double weighted = 0;
        for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
            int other = nodeOf(edges.source[edge]);
            received += edges.bytes[edge];
            withLeft += other == from ? edges.bytes[edge] : 0;
            withJoined += other == to ? edges.bytes[edge] : 0;
            weighted += edges.meanWeight[edge] * transferChange(edges.size[edge], other);
            if (linked || countsTuples) {
                addLinksAndTuples(edges, edge, false, other, left, joined);
            }
        }
        for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
            int edge = edges.arcEdge[arc];
            int other = nodeOf(edges.arcTarget[arc]);
            sent += edges.bytes[edge];
            withLeft += other == from ? edges.bytes[edge] : 0;
            withJoined += other == to ? edges.bytes[edge] : 0;
            weighted += edges.meanWeight[edge] * transferChange(edges.arcSize[arc], other);
            if (linked || countsTuples) {
                addLinksAndTuples(edges, edge, true, other, left, joined);
            }
        }
        weightedTransferChange += weighted;
        left.addTraffic(withLeft - sent, withLeft - received, 0);
        joined.addTraffic(sent - withJoined, received - withJoined, 0);
    }

    private double transferChange(double size, int other) {
        return network.transfer(size, to, other) - network.transfer(size, from, other);
    }

    private void addLinksAndTuples(
            Edges edges, int edge, boolean sends, int other, NodeChange left, NodeChange joined) {
        left.addTraffic(0, 0, other == from ? edges.rate[edge] : -edges.rate[edge]);
        joined.addTraffic(0, 0, other == to ? -edges.rate[edge] : edges.rate[edge]);
        if (linked) {
            addToChannel(network.channel(from, other), sends, -edges.bytes[edge]);
            addToChannel(network.channel(to, other), sends, edges.bytes[edge]);
        }
    }

    private void addBundle(Bundle bundle, boolean sends, NodeChange left, NodeChange joined) {
        long own = massOf(bundle, sends, vertex);
        long all = (sends ? bundle.allReceivers : bundle.allSenders) - massOf(bundle, !sends, vertex);
        addBundle(bundle, sends, -own, all, left);
        addBundle(bundle, sends, own, all, joined);
    }

    /** Adds a mass to one end of a bundle on a node. The other end has mass {@code all}, without the vertex itself. */
    private void addBundle(Bundle bundle, boolean sends, long mass, long all, NodeChange change) {
        int node = change.node;
        long local = partnersOn(bundle, sends, node);
        double remote = bundle.bytes(mass, all - local);
        double nowLocal = bundle.bytes(mass, local);
        change.addTraffic(
                sends ? remote : -nowLocal, sends ? -nowLocal : remote, bundle.tuples(mass, all - local - local));
        if (!linked) {
            return;
        }
        for (int k = network.channelsBySender.first[node]; k < network.channelsBySender.first[node + 1]; k++) {
            int channel = network.channelsBySender.items[k];
            addToChannel(channel, sends, bundle.bytes(mass, partnersOn(bundle, sends, network.linkEnd[channel ^ 1])));
        }
    }

    /** The mass of the other end on a node. A feedback stream may have the vertex at both ends, and it is left out. */
    private long partnersOn(Bundle bundle, boolean sends, int node) {
        long mass = sends ? loads.traffic.receiverMass(bundle, node) : loads.traffic.senderMass(bundle, node);
        long movedBefore = vertex == trial.second ? massOf(bundle, !sends, trial.first) : 0;
        if (node == from) {
            return mass + movedBefore - massOf(bundle, !sends, vertex);
        }
        return node == to ? mass - movedBefore : mass;
    }

    /** The mass of a vertex among a bundle's senders or receivers; 0 if it is not one. */
    private static long massOf(Bundle bundle, boolean asSender, int member) {
        if (asSender) {
            return member >= bundle.firstSender && member < bundle.endSender ? bundle.senderMass(member) : 0;
        }
        return member >= bundle.firstReceiver && member < bundle.endReceiver ? bundle.receiverMass(member) : 0;
    }

    private int nodeOf(int neighbour) {
        return neighbour == trial.first ? trial.target : loads.nodeOf[neighbour];
    }

    /** Takes the channel that leaves the moved vertex's node, or -1. */
    private void addToChannel(int outward, boolean sends, double bytes) {
        if (outward < 0 || bytes == 0) {
            return;
        }
        int channel = sends ? outward : outward ^ 1;
        overChannel[channel] += bytes;
        if (!listed[channel]) {
            listed[channel] = true;
            channels.add(channel);
        }
    }
}
