package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Solution;
import dev.slackline.model.Placement;

/** A new best placement, as a listener gets it. Immutable and thread-safe. */
public final class Improvement {
    private final Graph graph;
    private final Solution solution;
    private final double seconds;

    Improvement(Graph graph, Solution solution, double seconds) {
        this.graph = graph;
        this.solution = solution;
        this.seconds = seconds;
    }

    /** Seconds since the call began. */
    public double seconds() {
        return seconds;
    }

    /** Its figures. */
    public Figures figures() {
        return new Figures(graph.dimensions.rules, solution.score);
    }

    /** The placement by name, made on each call in time linear in the instances. */
    public Placement placement() {
        return Placements.named(graph, solution);
    }
}
