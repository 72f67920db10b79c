package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.List;

/** An edge with its bytes per tuple and its bytes a second. */
record Arc(int source, int target, double size, double bytes) {
    /** Every edge that lies on paths. No peer has bundles, so those are spelt out. */
    static List<Arc> of(Graph graph) {
        List<Arc> arcs = new ArrayList<>();
        Edges edges = graph.edges;
        for (int edge = 0; edge < edges.count; edge++) {
            arcs.add(new Arc(edges.source[edge], edges.target[edge], edges.size[edge], edges.bytes[edge]));
        }
        for (Bundle bundle : graph.bundles) {
            for (int from = bundle.firstSender; from < bundle.endSender && !bundle.feedback; from++) {
                for (int to = bundle.firstReceiver; to < bundle.endReceiver; to++) {
                    double bytes = bundle.bytes(bundle.senderMass(from), bundle.receiverMass(to));
                    arcs.add(new Arc(from, to, bundle.size, bytes));
                }
            }
        }
        return arcs;
    }
}
