package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/** Roulette selection among kinds of change, in proportion to recent successes / cost. Every kind keeps some chance. */
final class AdaptiveMoveSelector {
    private static final int TRIES_PER_UPDATE = 256;
    private static final double DECAY = 0.9;
    /** The share of the probability that is spread evenly. */
    private static final double EVEN = 0.25;

    private final double[] successes;
    private final double[] costs;
    /** Each kind appears in proportion to its probability. */
    private final int[] table = new int[256];

    private int tries;

    AdaptiveMoveSelector(int kinds) {
        successes = new double[kinds];
        costs = new double[kinds];
        Arrays.setAll(table, entry -> entry % kinds);
    }

    int select(Rng rng) {
        return rng.pick(table);
    }

    void record(int kind, boolean success, long cost) {
        successes[kind] += success ? 1 : 0;
        costs[kind] += (double) cost;
        if (++tries % TRIES_PER_UPDATE == 0) {
            updateTable();
        }
    }

    private void updateTable() {
        double total = 0;
        for (int kind = 0; kind < costs.length; kind++) {
            total += successPerCost(kind);
        }
        double share = 0;
        int entry = 0;
        for (int kind = 0; kind < costs.length; kind++) {
            share += EVEN / costs.length + (1 - EVEN) * successPerCost(kind) / total;
            while (entry < table.length && entry < share * table.length) {
                table[entry++] = kind;
            }
            successes[kind] *= DECAY;
            costs[kind] *= DECAY;
        }
    }

    private double successPerCost(int kind) {
        return (successes[kind] + 0.1) / (costs[kind] + 1);
    }
}
