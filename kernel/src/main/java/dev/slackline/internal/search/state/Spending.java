package dev.slackline.internal.search.state;

import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.MigrationTally;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;

/**
 * What a re-placement spends: its budget as one limit, and its moves at a price. The price is a Lagrange multiplier. It falls
 * over the search, but is held up while more is spent than is due, so that the budget goes to the moves that gain most.
 */
public final class Spending implements SideRule {
    /** A move too many is as bad as an overflow of this share of a node. */
    private static final double PER_MOVE = 0.25;

    /** The first price and the last, as multiples of what a mean vertex adds to the objective. */
    private static final double FIRST_PRICE = 1;

    private static final double LAST_PRICE = 0.003;

    /** The logarithm of the factor by which the price can rise in the whole search. */
    private static final double GAIN = 60;

    /** Of a unit of {@link Migrations#price}. */
    public double price;

    /** The sum of {@link Migrations#price}. */
    double moves;

    private final Assignment assignment;
    private final Units units;
    private final Migrations migrations;
    private final MigrationTally spent;
    private final Limits limits = new Limits(1, 0);
    private final IndexedSet moved;
    private double progress;

    Spending(Assignment assignment, Migrations migrations) {
        this.assignment = assignment;
        this.migrations = migrations;
        units = assignment.units;
        spent = new MigrationTally(migrations);
        moved = new IndexedSet(units.graph.vertexCount);
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public void clear() {
        spent.clear();
        moved.clear();
        moves = 0;
        progress = 0;
        price = scheduled(0);
    }

    /** Takes a point of the search, from 0 to 1. */
    public void adapt(double now) {
        double factor = StrictMath.exp((spent.isAheadAt(now) ? 1 : -1) * GAIN * Math.min(0.01, now - progress));
        price = Math.max(scheduled(now), Math.min(units.nodesFilled, price * factor));
        progress = now;
    }

    public boolean isLimited() {
        return !migrations.budget.equals(MigrationBudget.UNLIMITED);
    }

    /** The price of the last stage, at which moves only settle ties. */
    public double leastPrice() {
        return scheduled(1);
    }

    /** {@link Migrations#price} of a unit's members. */
    public double of(int unit, int node) {
        double sum = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            sum += migrations.price(units.member[at], node);
        }
        return sum;
    }

    @Override
    public void update(int unit, int node, int sign) {
        moves += sign * of(unit, node);
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            spent.update(units.member[at], node, sign);
            moved.set(units.member[at], sign > 0 && migrations.isMove(units.member[at], node));
        }
        limits.set(0, PER_MOVE * spent.value());
        assignment.steps += 3L * units.length(unit);
    }

    /** A vertex that has left its home, or -1 if none has. */
    @Override
    public int offender(int limit, Rng rng) {
        return moved.isEmpty() ? -1 : moved.pick(rng);
    }

    private double scheduled(double point) {
        return FIRST_PRICE
                * StrictMath.exp(point * StrictMath.log(LAST_PRICE / FIRST_PRICE))
                * units.nodesFilled
                / units.graph.vertexCount;
    }
}
