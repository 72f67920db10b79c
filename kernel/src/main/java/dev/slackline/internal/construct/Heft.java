package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;

/**
 * Heterogeneous earliest finish time (Topcuoglu, Hariri and Wu, 2002): the vertex with the highest upward rank is next, and
 * takes the node on which it finishes first.
 */
public final class Heft {
    private Heft() {}

    public static Solution place(Graph graph, Deadline deadline) {
        return ListScheduler.place(graph, order(graph), ListScheduler.Preference.NONE, new DeadlinePoller(deadline));
    }

    /** The vertices by upward rank, which is a topological order. */
    public static int[] order(Graph graph) {
        return new PriorityOrder(graph, new Ranks(graph).upward()).vertices();
    }
}
