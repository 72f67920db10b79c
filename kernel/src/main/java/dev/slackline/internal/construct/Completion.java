package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;

/** Completes a partial placement, leaving what is placed where it is. */
public final class Completion {
    /** Among equally long paths through it, a vertex prefers the node where it finishes first. */
    private static final double WEIGHT_OF_FINISH = 1e-3;

    private final Loads loads;
    private final Graph graph;
    private final PartialPathEstimates estimates;

    /** In exclusive timing: when each node has finished what comes earlier in the order. */
    private final double[] idleFrom;

    private Completion(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        estimates = new PartialPathEstimates(loads).refresh();
        idleFrom = new double[graph.nodes.count];
    }

    /**
     * Visits the vertices in a topological order, and puts each that has no node where the path through it is shortest.
     * If the goal favours few nodes, it switches a node on only if it must.
     */
    public static void complete(Loads loads, int[] order, Goal goal, Deadline deadline) {
        new Completion(loads).sweep(order, favoursFewNodes(loads.graph, goal), new DeadlinePoller(deadline));
    }

    /** Whether the first figure of a goal has a cost for each node, as power does. */
    public static boolean favoursFewNodes(Graph graph, Goal goal) {
        return graph.dimensions.costsOf(goal.first()).length > 0;
    }

    private void sweep(int[] order, boolean consolidating, DeadlinePoller poller) {
        GreedyAssigner assigner = new GreedyAssigner(loads, poller);
        for (int vertex : order) {
            if (loads.nodeOf[vertex] == Loads.NOWHERE) {
                int inUse = consolidating && !poller.passedAfter(graph.nodes.count) ? bestInUse(vertex) : Loads.NOWHERE;
                loads.place(vertex, assigner.choose(vertex, inUse, node -> cost(vertex, node), node -> 0));
            }
            if (assigner.isOutOfTime()) {
                continue;
            }
            int node = loads.nodeOf[vertex];
            double finish = estimates.startAt(vertex, start(vertex, node));
            if (graph.exclusive && loads.service[vertex] > 0) {
                idleFrom[node] = finish;
            }
        }
    }

    private int bestInUse(int vertex) {
        return NodeChoice.cheapestFit(
                loads, vertex, node -> loads.residents.count(node) > 0, node -> cost(vertex, node));
    }

    private double cost(int vertex, int node) {
        double finish = start(vertex, node) + loads.timeOn(vertex, node);
        return finish * (1 + WEIGHT_OF_FINISH) + estimates.remainder(vertex, node);
    }

    private double start(int vertex, int node) {
        double arrival = estimates.arrival(vertex, node);
        return idleFrom[node] > arrival && loads.serviceOn(vertex, node) > 0 ? idleFrom[node] : arrival;
    }
}
