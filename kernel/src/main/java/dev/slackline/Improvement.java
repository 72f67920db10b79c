package dev.slackline;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;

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

    /** The problem that it places. While sizing, or searching for the capacity, that has other rates or parallelism than the given one. */
    public Problem problem() {
        return graph.problem;
    }

    /** Its figures. */
    public Figures figures() {
        return new Figures(graph, solution.score);
    }

    /** The placement by name, made on each call in time linear in the instances. */
    public Placement placement() {
        return Placements.named(graph, solution);
    }
}
