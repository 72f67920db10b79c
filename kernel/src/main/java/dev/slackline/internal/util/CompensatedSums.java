package dev.slackline.internal.util;

import java.util.Arrays;

/** Running sums that do not drift: each keeps what rounding lost beside it (Knuth's two-sum). */
public final class CompensatedSums {
    private final double[] cells;

    public CompensatedSums(int count) {
        cells = new double[2 * count];
    }

    /** The sum of an array, at a fraction of what a stream costs for a short one. */
    public static double of(double[] terms) {
        CompensatedSums sum = new CompensatedSums(1);
        for (double term : terms) {
            sum.add(0, term);
        }
        return sum.get(0);
    }

    public void add(int index, double term) {
        double before = cells[2 * index];
        double sum = before + term;
        double termAsAdded = sum - before;
        cells[2 * index] = sum;
        cells[2 * index + 1] += (before - (sum - termAsAdded)) + (term - termAsAdded);
    }

    /** The sum, which is of terms that are not negative. */
    public double get(int index) {
        double sum = cells[2 * index] + cells[2 * index + 1];
        return sum > 0 ? sum : 0;
    }

    /** What {@link #get} would give after adding a term. */
    public double with(int index, double term) {
        double sum = (cells[2 * index] + term) + cells[2 * index + 1];
        return sum > 0 ? sum : 0;
    }

    public void clear(int index) {
        cells[2 * index] = 0;
        cells[2 * index + 1] = 0;
    }

    public void clear() {
        Arrays.fill(cells, 0);
    }
}
