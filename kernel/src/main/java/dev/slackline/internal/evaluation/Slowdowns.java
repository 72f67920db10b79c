package dev.slackline.internal.evaluation;

/**
 * For the operators of one application, the most that a trial slows down any of their vertices that stay. A path has at
 * most one vertex of an operator, so sums of these bound how much it grows.
 */
final class Slowdowns {
    private final double[] ofOperator;
    private final int[] operators;
    private int count;
    private double total;

    Slowdowns(int operatorCount) {
        ofOperator = new double[operatorCount];
        operators = new int[operatorCount];
    }

    void clear() {
        while (count > 0) {
            ofOperator[operators[--count]] = 0;
        }
        total = 0;
    }

    /** The seconds must be above 0. */
    void add(int operator, double seconds) {
        if (seconds > ofOperator[operator]) {
            if (ofOperator[operator] == 0) {
                operators[count++] = operator;
            }
            total += seconds - ofOperator[operator];
            ofOperator[operator] = seconds;
        }
    }

    double total() {
        return total;
    }

    /** The sum over the operators o with sign × o &lt; rank. */
    double below(int sign, int rank) {
        double sum = 0;
        for (int k = 0; k < count; k++) {
            sum += sign * operators[k] < rank ? ofOperator[operators[k]] : 0;
        }
        return sum;
    }
}
