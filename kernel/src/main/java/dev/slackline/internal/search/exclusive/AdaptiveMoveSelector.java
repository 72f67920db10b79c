package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/** Chooses among kinds of change by how often each has lately succeeded for its cost. None is ever left out. */
final class AdaptiveMoveSelector {
    private static final int PLAYS_PER_ROUND = 256;
    private static final double MEMORY = 0.9;
    /** The part of all plays that is spread evenly. */
    private static final double EVEN = 0.25;

    private final double[] successes;
    private final double[] costs;
    /** Each kind fills as many pockets as it deserves. */
    private final int[] pockets = new int[256];

    private int plays;

    AdaptiveMoveSelector(int kinds) {
        successes = new double[kinds];
        costs = new double[kinds];
        Arrays.setAll(pockets, pocket -> pocket % kinds);
    }

    int spin(Rng rng) {
        return rng.pick(pockets);
    }

    void record(int kind, boolean success, long cost) {
        successes[kind] += success ? 1 : 0;
        costs[kind] += (double) cost;
        if (++plays % PLAYS_PER_ROUND == 0) {
            deal();
        }
    }

    private void deal() {
        double total = 0;
        for (int kind = 0; kind < costs.length; kind++) {
            total += yieldOf(kind);
        }
        double share = 0;
        int pocket = 0;
        for (int kind = 0; kind < costs.length; kind++) {
            share += EVEN / costs.length + (1 - EVEN) * yieldOf(kind) / total;
            while (pocket < pockets.length && pocket < share * pockets.length) {
                pockets[pocket++] = kind;
            }
            successes[kind] *= MEMORY;
            costs[kind] *= MEMORY;
        }
    }

    private double yieldOf(int kind) {
        return (successes[kind] + 0.1) / (costs[kind] + 1);
    }
}
