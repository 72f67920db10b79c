package dev.slackline.internal.state;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.util.CompensatedSums;

/**
 * Bytes a second into and out of each node and over each link. In a partial placement a partner that is not placed yet
 * counts as being on another node, so that placing a vertex changes the figures of its own node and its links alone.
 */
public final class Traffic {
    private final Graph graph;
    private final Network network;
    private final int[] nodeOf;
    private final Excess excess;
    private final CompensatedSums sent;
    private final CompensatedSums received;
    private final CompensatedSums overChannel;
    private final CompensatedSums total = new CompensatedSums(1);

    /** The masses on each node, by bundle. */
    private final CountMatrix senders;

    private final CountMatrix receivers;

    Traffic(Graph graph, int[] nodeOf, Excess excess) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        this.excess = excess;
        network = graph.network;
        sent = new CompensatedSums(graph.nodes.count);
        received = new CompensatedSums(graph.nodes.count);
        overChannel = new CompensatedSums(network.linkEnd.length);
        senders = CountMatrix.perBundle(graph, graph.nodes.count);
        receivers = CountMatrix.perBundle(graph, graph.nodes.count);
    }

    public double total() {
        return total.get(0);
    }

    public double sent(int node) {
        return sent.get(node);
    }

    public double received(int node) {
        return received.get(node);
    }

    /** The summed mass of a bundle's senders on a node. */
    public long senderMass(Bundle bundle, int node) {
        return senders.get(bundle.index, node);
    }

    public long receiverMass(Bundle bundle, int node) {
        return receivers.get(bundle.index, node);
    }

    public double overChannel(int channel) {
        return overChannel.get(channel);
    }

    /** Bytes a second, both ways, that a vertex exchanges over its bundles with what is on a node. */
    public double bundledWith(int vertex, int node) {
        double bytes = 0;
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            bytes += bundle.bytes(bundle.senderMass(vertex), receivers.get(bundle.index, node));
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            bytes += bundle.bytes(senders.get(bundle.index, node), bundle.receiverMass(vertex));
        }
        return bytes;
    }

    /** The greatest used share of a node's bandwidth and of its links. */
    double strain(int node) {
        double strain = Math.max(sent(node), received(node)) / network.bandwidth[node];
        for (int k = network.channelsBySender.first[node]; k < network.channelsBySender.first[node + 1]; k++) {
            int channel = network.channelsBySender.items[k];
            strain = Math.max(
                    strain,
                    Math.max(overChannel(channel), overChannel(channel ^ 1)) / network.linkBandwidth[channel >> 1]);
        }
        return strain;
    }

    /** Books a vertex's arrival on a node (sign 1) or its departure (sign -1). */
    void book(int vertex, int node, int sign) {
        if (!graph.flows) {
            return;
        }
        bookOverflow(node, -1);
        bookEdges(graph.edges, vertex, node, sign);
        if (graph.feedback.count > 0) {
            bookEdges(graph.feedback, vertex, node, sign);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            bookBundle(bundle, node, sign * bundle.senderMass(vertex), 0);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            bookBundle(bundle, node, 0, sign * bundle.receiverMass(vertex));
        }
        bookOverflow(node, 1);
    }

    void clear() {
        sent.clear();
        received.clear();
        overChannel.clear();
        total.clear();
        senders.clear();
        receivers.clear();
    }

    private void bookEdges(Edges edges, int vertex, int node, int sign) {
        boolean linked = network.channelsBySender.size(node) > 0;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int other = nodeOf[edges.source[edge]];
            double bytes = sign * edges.bytes[edge];
            if (other == node) {
                addSent(node, -bytes);
            } else {
                received.add(node, bytes);
                if (linked && other != Loads.NOWHERE) {
                    addToChannel(network.channel(other, node), bytes);
                }
            }
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            int other = nodeOf[edges.arcTarget[arc]];
            double bytes = sign * edges.bytes[edges.arcEdge[arc]];
            if (other == node) {
                received.add(node, -bytes);
            } else {
                addSent(node, bytes);
                if (linked && other != Loads.NOWHERE) {
                    addToChannel(network.channel(node, other), bytes);
                }
            }
        }
    }

    private void bookBundle(Bundle bundle, int node, long senderMass, long receiverMass) {
        bookMasses(bundle, node, -1);
        senders.add(bundle.index, node, senderMass);
        receivers.add(bundle.index, node, receiverMass);
        bookMasses(bundle, node, 1);
    }

    private void bookMasses(Bundle bundle, int node, int sign) {
        long sending = senders.get(bundle.index, node);
        long receiving = receivers.get(bundle.index, node);
        addSent(node, sign * bundle.bytes(sending, bundle.allReceivers - receiving));
        received.add(node, sign * bundle.bytes(bundle.allSenders - sending, receiving));
        for (int k = network.channelsBySender.first[node]; k < network.channelsBySender.first[node + 1]; k++) {
            int channel = network.channelsBySender.items[k];
            int other = network.linkEnd[channel ^ 1];
            addToChannel(channel, sign * bundle.bytes(sending, receivers.get(bundle.index, other)));
            addToChannel(channel ^ 1, sign * bundle.bytes(senders.get(bundle.index, other), receiving));
        }
    }

    private void addSent(int node, double bytes) {
        sent.add(node, bytes);
        total.add(0, bytes);
    }

    private void addToChannel(int channel, double bytes) {
        if (channel >= 0) {
            double bandwidth = network.linkBandwidth[channel >> 1];
            excess.book(Rule.LINK, -1, Rule.overflow(overChannel(channel), bandwidth));
            overChannel.add(channel, bytes);
            excess.book(Rule.LINK, 1, Rule.overflow(overChannel(channel), bandwidth));
        }
    }

    private void bookOverflow(int node, int sign) {
        excess.book(Rule.BANDWIDTH, sign, Rule.overflow(sent(node), network.bandwidth[node]));
        excess.book(Rule.BANDWIDTH, sign, Rule.overflow(received(node), network.bandwidth[node]));
    }
}
