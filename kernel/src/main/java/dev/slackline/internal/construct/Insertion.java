package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Figure;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;

/** Completes a partial placement, leaving what is placed where it is. */
public final class Insertion {
    /** Among equally long paths through it, a vertex prefers the node where it finishes first. */
    private static final double WEIGHT_OF_FINISH = 1e-3;

    /** So many vertices get a good node even when time has run out, which takes a few milliseconds. */
    private static final int ALWAYS_CHOSEN = 500;

    private final Loads loads;
    private final Graph graph;
    private final PartialPathEstimates estimates;

    /** In exclusive timing: when each node has finished what comes earlier in the order. */
    private final double[] idleFrom;

    private Insertion(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        estimates = new PartialPathEstimates(loads).refresh();
        idleFrom = new double[graph.nodes.count];
    }

    /**
     * Visits the vertices in a topological order, and puts each that has no node where the path through it is shortest.
     * Under a thrifty goal it switches a node on only if it must.
     */
    public static void complete(Loads loads, int[] order, Goal goal, Deadline deadline) {
        new Insertion(loads).sweep(order, isThrifty(goal), deadline);
    }

    /** Whether a goal starts with power or nodes. */
    public static boolean isThrifty(Goal goal) {
        return goal.first() == Figure.POWER || goal.first() == Figure.NODES_USED;
    }

    private void sweep(int[] order, boolean thrifty, Deadline deadline) {
        int latest = 0;
        int inserted = 0;
        for (int vertex : order) {
            if (loads.nodeOf[vertex] == Loads.NOWHERE) {
                latest = ++inserted > ALWAYS_CHOSEN && deadline.passed()
                        ? NodeChoice.nextWithRoom(loads, vertex, latest)
                        : choose(vertex, thrifty);
                loads.place(vertex, latest);
            }
            int node = loads.nodeOf[vertex];
            double finish = estimates.startAt(vertex, start(vertex, node));
            if (graph.exclusive && loads.service[vertex] > 0) {
                idleFrom[node] = finish;
            }
        }
    }

    private int choose(int vertex, boolean thrifty) {
        int inUse = thrifty
                ? NodeChoice.cheapestFit(
                        loads,
                        vertex,
                        node -> loads.residents.count(node) > 0 ? cost(vertex, node) : Double.POSITIVE_INFINITY)
                : Loads.NOWHERE;
        return inUse == Loads.NOWHERE ? NodeChoice.best(loads, vertex, node -> cost(vertex, node)) : inUse;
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
