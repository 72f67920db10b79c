package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Buckets;
import java.util.ArrayList;
import java.util.List;

/** Each vertex's edges of one kind, bundles spelt out: those of v are {@code first[v]} up to {@code first[v + 1]}. */
final class Adjacency {
    final int[] first;
    final int[] partner;

    /** As in {@link Edges}. */
    final double[] size;

    final double[] bytes;
    final double[] meanWeight;

    /** An edge as one of its ends sees it. */
    record Arc(int owner, int partner, double size, double bytes, double meanWeight) {
        Arc reversed() {
            return new Arc(partner, owner, size, bytes, meanWeight);
        }
    }

    Adjacency(int vertexCount, List<Arc> arcs) {
        int[] owners = new int[arcs.size()];
        for (int k = 0; k < owners.length; k++) {
            owners[k] = arcs.get(k).owner;
        }
        Buckets byOwner = new Buckets(owners, vertexCount);
        first = byOwner.first;
        partner = new int[owners.length];
        size = new double[owners.length];
        bytes = new double[owners.length];
        meanWeight = new double[owners.length];
        for (int k = 0; k < owners.length; k++) {
            Arc arc = arcs.get(byOwner.items[k]);
            partner[k] = arc.partner;
            size[k] = arc.size;
            bytes[k] = arc.bytes;
            meanWeight[k] = arc.meanWeight;
        }
    }

    /** The edges that lie on paths, or the feedback edges, each as its source sees it. */
    static List<Arc> arcsOf(Graph graph, boolean feedback) {
        Edges edges = feedback ? graph.feedback : graph.edges;
        List<Arc> arcs = new ArrayList<>();
        for (int e = 0; e < edges.count; e++) {
            arcs.add(new Arc(edges.source[e], edges.target[e], edges.size[e], edges.bytes[e], edges.meanWeight[e]));
        }
        for (Bundle bundle : graph.bundles) {
            for (int from = bundle.firstSender; from < bundle.endSender && bundle.feedback == feedback; from++) {
                long mass = bundle.senderMass(from);
                for (int to = bundle.firstReceiver; to < bundle.endReceiver; to++) {
                    if (from != to) {
                        double bytes = bundle.bytes(mass, bundle.receiverMass(to));
                        arcs.add(new Arc(from, to, bundle.size, bytes, Bundle.meanWeight(mass, bundle.meanMass(to))));
                    }
                }
            }
        }
        return arcs;
    }

    /** Equal for two vertices exactly when they have the same edges to the same partners. */
    List<Arc> signature(int vertex) {
        List<Arc> arcs = new ArrayList<>();
        for (int k = first[vertex]; k < first[vertex + 1]; k++) {
            arcs.add(new Arc(0, partner[k], size[k], bytes[k], meanWeight[k]));
        }
        return arcs;
    }
}
