package dev.slackline.internal.util;

import java.util.Arrays;
import java.util.List;

/**
 * Minimises c·x subject to A x ≥ b and bounds on x, for costs that are not negative, by the dual simplex method on a dense tableau.
 * It is meant for tens of rows, scaled to about 1.
 *
 * <p>Variables are numbered with the columns first, and then each row's surplus. Invariant: basic[i] changes by tableau[i][j] for each
 * unit of nonbasic[j], and no nonbasic variable could leave its bound at a gain.
 */
public final class LinearProgram {
    private static final double EPSILON = 1e-9;

    /** Far more than a solution takes. The limit ends a cycle among degenerate pivots. */
    private static final int PIVOTS_PER_VARIABLE = 10;

    /** By variable. */
    private final double[] value;

    private final double[] lower;
    private final double[] upper;

    /** The last row holds the reduced costs. */
    private final double[][] tableau;

    private final int[] basic;
    private final int[] nonbasic;
    private int pivots;

    /** Keeps none of the arrays. An upper bound may be infinite. */
    public LinearProgram(double[] cost, List<double[]> rows, double[] least, double[] lower, double[] upper) {
        int columns = cost.length;
        this.lower = Arrays.copyOf(lower, columns + rows.size());
        this.upper = Arrays.copyOf(upper, columns + rows.size());
        Arrays.fill(this.upper, columns, this.upper.length, Double.POSITIVE_INFINITY);
        value = this.lower.clone();
        tableau = new double[rows.size() + 1][];
        tableau[rows.size()] = cost.clone();
        basic = new int[rows.size()];
        nonbasic = new int[columns];
        Arrays.setAll(nonbasic, column -> column);
        for (int row = 0; row < basic.length; row++) {
            basic[row] = columns + row;
            tableau[row] = rows.get(row).clone();
            value[columns + row] = dot(tableau[row], lower) - least[row];
        }
    }

    public static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int k = 0; k < a.length; k++) {
            sum += a[k] * b[k];
        }
        return sum;
    }

    /** Returns whether it has found the optimum; if not, there is no solution, or round-off hides it. */
    public boolean solve() {
        for (int row = mostViolated(); row >= 0; row = mostViolated()) {
            int leaving = basic[row];
            double bound = value[leaving] < lower[leaving] ? lower[leaving] : upper[leaving];
            int column = entering(row, Math.signum(bound - value[leaving]));
            if (column < 0 || ++pivots > PIVOTS_PER_VARIABLE * value.length) {
                return false;
            }
            double step = (bound - value[leaving]) / tableau[row][column];
            value[nonbasic[column]] += step;
            for (int other = 0; other < basic.length; other++) {
                value[basic[other]] += tableau[other][column] * step;
            }
            value[leaving] = bound;
            pivot(row, column);
        }
        return true;
    }

    /** By column. */
    public double[] solution() {
        return Arrays.copyOf(value, nonbasic.length);
    }

    /** By row: what a unit more of its b would cost. */
    public double[] prices() {
        double[] prices = new double[basic.length];
        for (int column = 0; column < nonbasic.length; column++) {
            if (nonbasic[column] >= nonbasic.length) {
                prices[nonbasic[column] - nonbasic.length] = Math.max(0, tableau[basic.length][column]);
            }
        }
        return prices;
    }

    /** The cells of the tableau that it has written. */
    public long work() {
        return (1L + pivots) * tableau.length * nonbasic.length;
    }

    private int mostViolated() {
        int worst = -1;
        double most = EPSILON;
        for (int row = 0; row < basic.length; row++) {
            int variable = basic[row];
            double violation = Math.max(lower[variable] - value[variable], value[variable] - upper[variable]);
            worst = violation > most ? row : worst;
            most = Math.max(most, violation);
        }
        return worst;
    }

    /** The column that moves a row's variable in a direction at the least cost, or -1. */
    private int entering(int row, double direction) {
        int best = -1;
        double least = Double.POSITIVE_INFINITY;
        for (int column = 0; column < nonbasic.length; column++) {
            int variable = nonbasic[column];
            double gain = direction * tableau[row][column] * (value[variable] == lower[variable] ? 1 : -1);
            if (gain > EPSILON
                    && lower[variable] < upper[variable]
                    && Math.abs(tableau[basic.length][column]) < least * gain) {
                least = Math.abs(tableau[basic.length][column]) / gain;
                best = column;
            }
        }
        return best;
    }

    private void pivot(int row, int column) {
        double[] own = tableau[row];
        double inverse = 1 / own[column];
        for (int k = 0; k < own.length; k++) {
            own[k] *= -inverse;
        }
        own[column] = inverse;
        for (double[] other : tableau) {
            double factor = other[column];
            if (other != own && factor != 0) {
                other[column] = 0;
                for (int k = 0; k < own.length; k++) {
                    other[k] += factor * own[k];
                }
            }
        }
        int entered = nonbasic[column];
        nonbasic[column] = basic[row];
        basic[row] = entered;
    }
}
