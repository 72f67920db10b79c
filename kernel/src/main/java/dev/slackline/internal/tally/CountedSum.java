package dev.slackline.internal.tally;

import dev.slackline.internal.util.CompensatedSums;

/** A running sum that counts its terms, so that it reads exactly 0 when none is left. */
public final class CountedSum {
    private final CompensatedSums sum = new CompensatedSums(1);
    private int terms;

    /** Adds a term that is not negative (sign 1), or removes one that was added (sign -1). */
    public void add(int sign, double term) {
        if (term > 0) {
            sum.add(0, sign * term);
            terms += sign;
            if (terms == 0) {
                sum.clear(0);
            }
        }
    }

    public double value() {
        return terms == 0 ? 0 : Math.max(Double.MIN_NORMAL, sum.get(0));
    }

    public void clear() {
        sum.clear(0);
        terms = 0;
    }
}
