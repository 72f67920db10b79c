package dev.slackline.internal.state;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.util.CompensatedSums;
import org.jspecify.annotations.Nullable;

/**
 * Bytes a second into and out of each node and over each link. In a partial placement a partner that is not placed yet
 * counts as being on another node, so that placing a vertex changes the figures of its own node and its links alone.
 */
public final class Traffic {
    private final Graph graph;
    private final Network network;
    private final int[] nodeOf;
    private final Excess excess;
    private final Dimension[] links;
    private final boolean countsTuples;
    private final CompensatedSums sent;
    private final CompensatedSums received;
    private final CompensatedSums tuples;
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
        links = graph.dimensions.links;
        countsTuples = graph.dimensions.countsTuples;
        tuples = new CompensatedSums(countsTuples ? graph.nodes.count : 0);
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

    /** Tuples a second to and from other nodes; 0 unless a dimension counts them. */
    public double tuples(int node) {
        return countsTuples ? tuples.get(node) : 0;
    }

    /** The summed mass of a bundle's senders on a node. */
    public long senderMass(Bundle bundle, int node) {
        return senders.get(bundle.index, node);
    }

    public long receiverMass(Bundle bundle, int node) {
        return receivers.get(bundle.index, node);
    }

    /** Bytes a second; 0 unless some link has a limit. */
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

    /** As {@link #bundledWith}, in tuples. */
    public double tuplesBundledWith(int vertex, int node) {
        double sum = 0;
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            sum += bundle.tuples(bundle.senderMass(vertex), receivers.get(bundle.index, node));
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            sum += bundle.tuples(senders.get(bundle.index, node), bundle.receiverMass(vertex));
        }
        return sum;
    }

    /** The greatest used share of a node's links, with so many more bytes a second over each channel. */
    double linkStrain(int node, double @Nullable [] more) {
        double strain = 0;
        for (Dimension link : links) {
            for (int k = network.channelsBySender.first[node]; k < network.channelsBySender.first[node + 1]; k++) {
                int channel = network.channelsBySender.items[k];
                double out = overChannel(channel) + (more == null ? 0 : more[channel]);
                double back = overChannel(channel ^ 1) + (more == null ? 0 : more[channel ^ 1]);
                double share = Math.max(out, back) / link.capacity[channel];
                strain = share > strain ? share : strain;
            }
        }
        return strain;
    }

    /** Counts a vertex's arrival on a node (sign 1) or its departure (sign -1). */
    void update(int vertex, int node, int sign) {
        if (!graph.flows) {
            return;
        }
        addEdges(graph.edges, vertex, node, sign);
        if (graph.feedback.count > 0) {
            addEdges(graph.feedback, vertex, node, sign);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            addMasses(bundle, node, sign * bundle.senderMass(vertex), 0);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            addMasses(bundle, node, 0, sign * bundle.receiverMass(vertex));
        }
    }

    /** Counts a complete placement after {@link #clear}: each edge once, and a bundle's neighbours on a node at once. */
    void addAll() {
        if (!graph.flows) {
            return;
        }
        addRemoteEdges(graph.edges);
        addRemoteEdges(graph.feedback);
        for (Bundle bundle : graph.bundles) {
            addEnd(bundle, true, bundle.firstSender, bundle.endSender);
            addEnd(bundle, false, bundle.firstReceiver, bundle.endReceiver);
        }
    }

    void clear() {
        sent.clear();
        received.clear();
        tuples.clear();
        overChannel.clear();
        total.clear();
        senders.clear();
        receivers.clear();
    }

    private void addRemoteEdges(Edges edges) {
        for (int edge = 0; edge < edges.count; edge++) {
            int from = nodeOf[edges.source[edge]];
            int to = nodeOf[edges.target[edge]];
            if (from == to) {
                continue;
            }
            addSent(from, edges.bytes[edge]);
            received.add(to, edges.bytes[edge]);
            if (links.length > 0) {
                replaceOnChannel(network.channel(from, to), 0, edges.bytes[edge]);
            }
            if (countsTuples) {
                tuples.add(from, edges.rate[edge]);
                tuples.add(to, edges.rate[edge]);
            }
        }
    }

    private void addEnd(Bundle bundle, boolean sends, int first, int end) {
        long mass = 0;
        for (int vertex = first; vertex < end; vertex++) {
            mass += sends ? bundle.senderMass(vertex) : bundle.receiverMass(vertex);
            if (vertex + 1 == end || nodeOf[vertex + 1] != nodeOf[vertex]) {
                addMasses(bundle, nodeOf[vertex], sends ? mass : 0, sends ? 0 : mass);
                mass = 0;
            }
        }
    }

    private void addEdges(Edges edges, int vertex, int node, int sign) {
        boolean linked = links.length > 0 && network.channelsBySender.size(node) > 0;
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int other = nodeOf[edges.source[edge]];
            double bytes = sign * edges.bytes[edge];
            if (other == node) {
                addSent(node, -bytes);
            } else {
                received.add(node, bytes);
                if (linked && other != Loads.NOWHERE) {
                    replaceOnChannel(network.channel(other, node), 0, bytes);
                }
            }
            if (countsTuples) {
                tuples.add(node, (other == node ? -sign : sign) * edges.rate[edge]);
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
                    replaceOnChannel(network.channel(node, other), 0, bytes);
                }
            }
            if (countsTuples) {
                tuples.add(node, (other == node ? -sign : sign) * edges.rate[edges.arcEdge[arc]]);
            }
        }
    }

    /** Each product of masses is taken away as it was added, so the sums return to exactly 0. */
    private void addMasses(Bundle bundle, int node, long moreSending, long moreReceiving) {
        boolean sends = moreSending != 0;
        long sending = sends ? senders.add(bundle.index, node, moreSending) : senders.get(bundle.index, node);
        long receiving = sends ? receivers.get(bundle.index, node) : receivers.add(bundle.index, node, moreReceiving);
        addRemote(bundle, node, sending, receiving, -1);
        addRemote(bundle, node, sending + moreSending, receiving + moreReceiving, 1);
        if (links.length > 0) {
            long before = sends ? sending : receiving;
            addToChannels(bundle, node, sends, before, before + moreSending + moreReceiving);
        }
    }

    /** The mass at one end of a bundle has changed on a node. */
    private void addToChannels(Bundle bundle, int node, boolean sends, long before, long after) {
        CountMatrix partners = sends ? receivers : senders;
        for (int k = network.channelsBySender.first[node]; k < network.channelsBySender.first[node + 1]; k++) {
            int channel = network.channelsBySender.items[k];
            long there = partners.get(bundle.index, network.linkEnd[channel ^ 1]);
            if (there != 0) {
                replaceOnChannel(
                        sends ? channel : channel ^ 1, bundle.bytes(before, there), bundle.bytes(after, there));
            }
        }
    }

    private void addRemote(Bundle bundle, int node, long sending, long receiving, int sign) {
        addSent(node, sign * bundle.bytes(sending, bundle.allReceivers - receiving));
        received.add(node, sign * bundle.bytes(bundle.allSenders - sending, receiving));
        if (countsTuples) {
            tuples.add(node, sign * bundle.tuples(sending, bundle.allReceivers - receiving));
            tuples.add(node, sign * bundle.tuples(bundle.allSenders - sending, receiving));
        }
    }

    private void addSent(int node, double bytes) {
        sent.add(node, bytes);
        total.add(0, bytes);
    }

    private void replaceOnChannel(int channel, double oldBytes, double newBytes) {
        if (channel < 0) {
            return;
        }
        double before = overChannel(channel);
        overChannel.add(channel, -oldBytes);
        overChannel.add(channel, newBytes);
        for (Dimension link : links) {
            excess.add(link.rule, -1, link.overflow(channel, before));
            excess.add(link.rule, 1, link.overflow(channel, overChannel(channel)));
        }
    }
}
