package dev.slackline.search.colony;

import dev.slackline.eval.Loads;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.search.Run;

/** The artificial bee colony. */
public final class Colony {
    private Colony() {}

    public static void search(Run run) {
        Graph graph = run.graph;
        Loads loads = new Loads(graph);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int best = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int node = 0; node < graph.nodes.count && least > 0; node++) {
                double harm = loads.harm(vertex, node);
                if (harm < least) {
                    least = harm;
                    best = node;
                }
            }
            loads.place(vertex, best);
        }
        run.offer(Solution.of(graph, loads.nodeOf, graph.vertices));
    }
}
