package dev.slackline.internal.construct;

import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/** Finds a node with room for a vertex that has none. */
public final class NodeChoice {
    private NodeChoice() {}

    /**
     * The node of least cost among those where a vertex fits, ties going to the earlier, or {@link Loads#NOWHERE}. A cost
     * is not negative, and an infinite one rules its node out.
     */
    public static int cheapestFit(Loads loads, int vertex, IntToDoubleFunction cost) {
        return cheapestFit(loads, vertex, node -> true, cost);
    }

    /** As the other {@code cheapestFit}, among the nodes that pass a test which is quicker than that for room. */
    static int cheapestFit(Loads loads, int vertex, IntPredicate among, IntToDoubleFunction cost) {
        // The network's limits take longest to check and seldom bind, so at first only the winner is asked about them.
        int best = cheapest(loads, vertex, among, cost, false);
        return best == Loads.NOWHERE || loads.checks.fits(vertex, best)
                ? best
                : cheapest(loads, vertex, among, cost, true);
    }

    private static int cheapest(
            Loads loads, int vertex, IntPredicate among, IntToDoubleFunction cost, boolean withNetwork) {
        int best = Loads.NOWHERE;
        double least = Double.POSITIVE_INFINITY;
        for (int node : loads.graph.eligibleNodes(vertex)) {
            if (among.test(node) && loads.checks.hasRoom(vertex, node)) {
                double here = cost.applyAsDouble(node);
                if (Tolerance.exceeds(least, here) && (!withNetwork || loads.checks.fits(vertex, node))) {
                    least = here;
                    best = node;
                }
            }
        }
        return best;
    }
}
