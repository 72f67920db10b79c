package dev.slackline.heuristic;

import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;

/**
 * Heterogeneous earliest finish time (Topcuoglu, Hariri and Wu, 2002): the vertex with the longest way to go is next, and
 * takes the node on which it finishes first.
 */
public final class Heft {
    private Heft() {}

    public static Solution place(Graph graph) {
        int[] order = new PriorityOrder(graph, new Ranks(graph).upward()).vertices();
        return ListScheduler.place(graph, order, ListScheduler.Preference.NONE);
    }
}
