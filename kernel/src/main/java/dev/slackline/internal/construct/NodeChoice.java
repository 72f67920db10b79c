package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import java.util.function.IntToDoubleFunction;

/** Picks the node for a vertex that has none. */
public final class NodeChoice {
    private NodeChoice() {}

    /** The node of least cost among those where a vertex fits, or else the one where it adds the least excess. */
    static int best(Loads loads, int vertex, IntToDoubleFunction cost) {
        int fitting = cheapestFit(loads, vertex, cost);
        return fitting == Loads.NOWHERE ? leastHarmful(loads, vertex) : fitting;
    }

    /**
     * The node of least cost among those where a vertex fits, ties going to the earlier, or {@link Loads#NOWHERE}. A cost
     * is not negative, and an infinite one rules its node out.
     */
    public static int cheapestFit(Loads loads, int vertex, IntToDoubleFunction cost) {
        // The network's limits take longest to check and seldom bind, so at first only the winner is asked about them.
        int best = cheapest(loads, vertex, cost, false);
        return best == Loads.NOWHERE || loads.fits(vertex, best) ? best : cheapest(loads, vertex, cost, true);
    }

    private static int cheapest(Loads loads, int vertex, IntToDoubleFunction cost, boolean withNetwork) {
        int best = Loads.NOWHERE;
        double least = Double.POSITIVE_INFINITY;
        for (int node : loads.graph.rules.eligibleNodes[loads.graph.operatorOf[vertex]]) {
            if (loads.hasRoom(vertex, node)) {
                double here = cost.applyAsDouble(node);
                if (Tolerance.exceeds(least, here) && (!withNetwork || loads.fits(vertex, node))) {
                    least = here;
                    best = node;
                }
            }
        }
        return best;
    }

    private static int leastHarmful(Loads loads, int vertex) {
        Graph graph = loads.graph;
        boolean anyEligible = graph.rules.eligibleNodes[graph.operatorOf[vertex]].length > 0;
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < graph.nodes.count; node++) {
            if (anyEligible ? graph.isEligible(vertex, node) : !graph.nodes.declaration[node].draining()) {
                double harm = loads.harm(vertex, node);
                if (harm < least) {
                    least = harm;
                    best = node;
                }
            }
        }
        return best;
    }
}
