package dev.slackline.search;

import dev.slackline.eval.Figure;
import dev.slackline.graph.Graph;
import java.util.Arrays;
import java.util.Optional;

/** What no feasible placement can beat. */
public final class Bounds {
    private final double latency;

    public Bounds(Graph graph) {
        double[] finish = new double[graph.vertexCount];
        double[] ofApplication = new double[graph.applicationCount];
        for (int vertex = 0; vertex < finish.length; vertex++) {
            double start = 0;
            for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
                start = Math.max(start, finish[graph.edges.source[edge]]);
            }
            double service = graph.service(vertex, 0);
            for (int node = 1; node < graph.nodes.count; node++) {
                service = Math.min(service, graph.service(vertex, node));
            }
            finish[vertex] = start + graph.queued(vertex, service);
            ofApplication[graph.applicationOf[vertex]] =
                    Math.max(ofApplication[graph.applicationOf[vertex]], finish[vertex]);
        }
        latency = Arrays.stream(ofApplication).sum();
    }

    /** No feasible placement has less of this figure. Always finite. */
    public double of(Figure figure) {
        return figure == Figure.LATENCY ? latency : 0;
    }

    /** Why no feasible placement exists, and what would help, if that can be shown quickly. */
    public Optional<String> infeasibility() {
        return Optional.empty();
    }
}
