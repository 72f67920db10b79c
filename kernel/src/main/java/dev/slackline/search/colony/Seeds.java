package dev.slackline.search.colony;

import dev.slackline.eval.Loads;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.RoundRobin;
import dev.slackline.search.Crew;
import dev.slackline.search.Run;
import java.util.ArrayList;
import java.util.List;

/** The colony's first food sources: the placements of the constructive heuristics. */
final class Seeds {
    private Seeds() {}

    /** Offers the run at least one whole placement, and returns all that it made. */
    static List<Solution> sow(Run run, Crew crew) {
        Graph graph = run.graph;
        List<Solution> seeds = new ArrayList<>();
        run.bestIfAny().ifPresent(seeds::add);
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
        seeds.add(Solution.of(graph, loads.nodeOf, graph.vertices));
        seeds.add(RoundRobin.place(graph));
        seeds.forEach(run::offer);
        return seeds;
    }
}
