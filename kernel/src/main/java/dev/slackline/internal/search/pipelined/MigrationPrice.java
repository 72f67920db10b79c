package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.tally.MigrationTally;
import dev.slackline.internal.tally.Migrations;

/**
 * The moves of a re-placement in the annealer's cost. No change may pass the budget, and the price rises while more is spent than is
 * due, so that the budget goes to the moves that gain most.
 */
final class MigrationPrice {
    /** In cost scales. */
    private static final double FIRST_PRICE = 2;

    private static final double LEAST_PRICE = 0.01;
    private static final double HIGHEST_PRICE = 1e6;
    private static final double FACTOR_PER_SWEEP = 1.2;

    /** Whether anything runs yet. If not, every price is 0. */
    final boolean applies;

    private final Migrations migrations;
    private final MigrationTally spent;
    private double inCostScales;
    private double price;

    MigrationPrice(Migrations migrations) {
        this.migrations = migrations;
        applies = !migrations.fromScratch;
        spent = new MigrationTally(migrations);
    }

    /** Takes a placement that is within the budget. */
    void reset(int[] nodeOf) {
        inCostScales = FIRST_PRICE;
        spent.clear();
        for (int vertex = 0; applies && vertex < nodeOf.length; vertex++) {
            spent.update(vertex, nodeOf[vertex], 1);
        }
    }

    /** Before each sweep, at a point of the cooling from 0 to 1. */
    void adapt(double point, double costScale) {
        double factor = spent.isAheadAt(point) ? FACTOR_PER_SWEEP : 1 / FACTOR_PER_SWEEP;
        inCostScales = Math.min(HIGHEST_PRICE, Math.max(LEAST_PRICE, inCostScales * factor));
        price = inCostScales * costScale;
    }

    /** The node that a vertex has left, or a negative number if it is there or has none. */
    int wayBack(int vertex, int node) {
        return migrations.isMove(vertex, node) ? migrations.home[vertex] : -1;
    }

    double of(VertexGroup group, int node) {
        double sum = 0;
        for (int k = 0; applies && k < group.size; k++) {
            sum += migrations.price(group.members[k], node);
        }
        return price * sum;
    }

    /** Whether the move keeps the budget, and takes no vertex to a new node where it may not run. */
    boolean allows(VertexGroup group, int node) {
        for (int k = 0; applies && k < group.size; k++) {
            int vertex = group.members[k];
            if (node != migrations.home[vertex] && !migrations.graph.isEligible(vertex, node)) {
                return false;
            }
        }
        count(group, group.home, node);
        boolean within = !applies || spent.value() == 0;
        count(group, node, group.home);
        return within;
    }

    void count(VertexGroup group, int from, int to) {
        for (int k = 0; applies && k < group.size; k++) {
            spent.update(group.members[k], from, -1);
            spent.update(group.members[k], to, 1);
        }
    }
}
