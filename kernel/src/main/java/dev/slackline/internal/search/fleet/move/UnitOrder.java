package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** Sorts the units of one job for insertion. In every order the busiest units of a kind come first. */
final class UnitOrder {
    private final Units units;
    private final Rng rng;

    /** By kind. */
    private final int[] count;

    private final int[] seen;
    private final double[] pace;
    private final boolean[] deferred;

    /** A key, as the bits of a float that is not negative, above a unit. */
    private long[] keys = {};

    UnitOrder(Units units, Rng rng) {
        this.units = units;
        this.rng = rng;
        count = new int[units.graph.operators.count];
        seen = new int[count.length];
        pace = new double[count.length];
        deferred = new boolean[count.length];
    }

    /** Returns how many units are not deferred; those that are come last. */
    int sort(IntArrayList list, InsertionRule rule) {
        InsertionRule.Order order = rule.order;
        int size = list.size();
        double leastDensity = rule.splits ? density(list.getInt(rng.below(size))) : 0;
        int urgent = 0;
        keys = LongArrays.grow(keys, size, 0);
        for (int at = 0; at < size; at++) {
            int unit = list.getInt(at);
            int kind = units.kind(unit);
            if (count[kind]++ == 0) {
                pace[kind] = order == InsertionRule.Order.AT_RANDOM_PACE ? rng.exponential() : 1;
                seen[kind] = 0;
                deferred[kind] = rule.splits && (density(unit) <= leastDensity) != (rng.below(8) == 0);
            }
            keys[at] = key(1 / (1e-9 + units.size[unit] + 1e-3 * units.busiest[unit]), unit);
            urgent += deferred[kind] ? 0 : 1;
        }
        sortKeys(size);
        for (int at = 0; at < size; at++) {
            int unit = (int) keys[at];
            int kind = units.kind(unit);
            double rank = (seen[kind]++ + 0.5) / count[kind];
            keys[at] = (deferred[kind] ? 0 : Long.MIN_VALUE)
                    | key(
                            switch (order) {
                                case NARROW_FIRST -> count[kind] + rank;
                                case DOWNSTREAM ->
                                    kind - units.graph.operators.firstOfApplication[units.job(unit)] + rank;
                                case IN_PROPORTION, AT_RANDOM_PACE -> rank * pace[kind];
                                case LARGEST_FIRST -> (double) at;
                            },
                            unit);
        }
        sortKeys(size);
        for (int at = 0; at < size; at++) {
            list.set(at, (int) keys[at]);
            count[units.kind((int) keys[at])] = 0;
        }
        return urgent == 0 ? size : urgent;
    }

    /** Bytes a second for the size of a typical unit of this one's kind. */
    private double density(int unit) {
        int typical = units.graph.operators.firstVertex[units.kind(unit)];
        return (units.partners.sent[typical] + units.partners.received[typical]) / (units.size[typical] + 1e-9);
    }

    /** The library's quicksort recurses without allocating, which the JDK's does not promise. */
    private void sortKeys(int size) {
        LongArrays.quickSort(keys, 0, size);
    }

    private static long key(double value, int unit) {
        return ((long) Float.floatToRawIntBits((float) value) << Integer.SIZE) | unit;
    }
}
