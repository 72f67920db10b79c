package dev.slackline.internal.state;

import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.CompensatedSums;
import java.util.Arrays;

/** The summed overflow of each rule. It counts the terms too, so that a rule that holds reads exactly 0. */
public final class Excess {
    private final CompensatedSums sums;
    private final int[] terms;

    Excess(int ruleCount) {
        sums = new CompensatedSums(ruleCount);
        terms = new int[ruleCount];
    }

    /** Adds an overflow (sign 1), or removes one that was added (sign -1). */
    void add(Rule rule, int sign, double overflow) {
        if (overflow > 0) {
            sums.add(rule.rank, sign * overflow);
            terms[rule.rank] += sign;
            if (terms[rule.rank] == 0) {
                sums.clear(rule.rank);
            }
        }
    }

    public int terms(int rank) {
        return terms[rank];
    }

    double of(int rank) {
        return terms[rank] == 0 ? 0 : Math.max(Double.MIN_NORMAL, sums.get(rank));
    }

    void clear() {
        sums.clear();
        Arrays.fill(terms, 0);
    }
}
