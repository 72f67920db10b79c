package dev.slackline.internal.search.move;

import dev.slackline.internal.search.problem.Units;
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

    /** Sort keys: the bits of a non-negative float in the high half, and the unit in the low half. */
    private long[] keys = {};

    UnitOrder(Units units, Rng rng) {
        this.rng = rng;
        this.units = units;

        count = new int[units.graph.operators.count];
        seen = new int[count.length];
        pace = new double[count.length];
        deferred = new boolean[count.length];
    }

    /** Returns how many units are not deferred; those that are come last. */
    int sort(IntArrayList list, InsertionRule rule) {
        if (rule.splits) {
            split(list);
        }
        InsertionRule.Order order = rule.order;

        int size = list.size();
        double leastDensity = rule.deferral > 0 ? rule.deferral * meanDensity(list) : 0;
        int urgent = 0;
        keys = LongArrays.grow(keys, size, 0);
        for (int at = 0; at < size; at++) {
            int unit = list.getInt(at);
            int kind = units.kind(unit);
            if (count[kind]++ == 0) {
                pace[kind] = order == InsertionRule.Order.AT_RANDOM_PACE ? rng.exponential() : 1;
                seen[kind] = 0;
                deferred[kind] =
                        leastDensity > 0 && bytes(unit) < leastDensity * units.size[unit] * (0.5 + rng.fraction());
            }
            keys[at] = key(1 / (1e-9 + units.difficulty(unit)), unit);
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

    /** A lane that a rule keeps together stays whole. */
    private void split(IntArrayList list) {
        for (int at = list.size() - 1; at >= 0; at--) {
            int unit = list.getInt(at);
            if (units.graph.rules.togetherGroupsOf[units.kind(unit)].length == 0) {
                list.set(at, units.first(unit));
                list.addElements(list.size(), units.member, units.firstMember[unit] + 1, units.length(unit) - 1);
            }
        }
    }

    private double meanDensity(IntArrayList list) {
        double bytes = 0;
        double size = 1e-9;
        for (int at = 0; at < list.size(); at++) {
            bytes += bytes(list.getInt(at));
            size += units.size[list.getInt(at)];
        }
        return bytes / size;
    }

    private double bytes(int unit) {
        return units.partners.sent[unit] + units.partners.received[unit];
    }

    /** The library's quicksort recurses without allocating, which the JDK's does not promise. */
    private void sortKeys(int size) {
        LongArrays.quickSort(keys, 0, size);
    }

    private static long key(double value, int unit) {
        return ((long) Float.floatToRawIntBits((float) value) << Integer.SIZE) | unit;
    }
}
