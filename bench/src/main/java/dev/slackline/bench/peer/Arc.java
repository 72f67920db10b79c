package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An edge with its bytes per tuple and its bytes a second. */
record Arc(int source, int target, double size, double bytes) {

    /** Every edge that lies on paths. No peer has bundles, so those are spelt out. */
    static List<Arc> of(Graph graph) {
        return list(graph, graph.edges, false);
    }

    /** The edges that only carry bytes. */
    static List<Arc> feedbackOf(Graph graph) {
        return list(graph, graph.feedback, true);
    }

    private static List<Arc> list(Graph graph, Edges edges, boolean feedback) {
        List<Arc> arcs = new ArrayList<>();
        for (int edge = 0; edge < edges.count; edge++) {
            arcs.add(new Arc(edges.source[edge], edges.target[edge], edges.size[edge], edges.bytes[edge]));
        }
        for (Bundle bundle : graph.bundles) {
            for (int from = bundle.firstSender; from < bundle.endSender && bundle.feedback == feedback; from++) {
                for (int to = bundle.firstReceiver; to < bundle.endReceiver; to++) {
                    arcs.add(new Arc(
                            from, to, bundle.size, bundle.bytes(bundle.senderMass(from), bundle.receiverMass(to))));
                }
            }
        }
        return arcs;
    }

    /** The arcs at each vertex. */
    static Arc[][] grouped(List<Arc> arcs, int vertices, ToIntFunction<Arc> end) {
        Map<Integer, List<Arc>> byEnd = arcs.stream().collect(Collectors.groupingBy(end::applyAsInt));
        return IntStream.range(0, vertices)
                .mapToObj(vertex -> byEnd.getOrDefault(vertex, List.of()).toArray(Arc[]::new))
                .toArray(Arc[][]::new);
    }
}
