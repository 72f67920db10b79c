package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Imbalance;
import dev.slackline.internal.search.problem.Columns;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.state.ImbalanceSums;
import java.util.Arrays;

/**
 * The imbalances of an {@link Assignment}. The objective has their exact values. Estimates replace the root by its tangent at the
 * present variance, which makes a change's price a sum by node, and never too low.
 */
public final class Balance {
    /** Keeps the tangent finite where the nodes are level. */
    private static final double LEAST_DEVIATION = 1e-6;

    /** Whether the problem has any. Most have none. */
    public final boolean any;

    private final Assignment assignment;
    private final Columns columns;
    private final ImbalanceSums[] sums;

    /** Side by side with {@link #sums}: its column, and what a unit of its variance now costs. */
    private final int[] columnOf;

    private final double[] perVariance;

    /** Their part in the weighted objective. */
    double objective;

    Balance(Assignment assignment, Units units) {
        this.assignment = assignment;
        columns = units.columns;
        sums = ImbalanceSums.of(units.graph);
        any = sums.length > 0;
        columnOf = Arrays.stream(sums)
                .mapToInt(each -> columns.of(each.row.dimension))
                .toArray();
        perVariance = new double[sums.length];
    }

    /** Reads all nodes afresh. */
    void reset() {
        Arrays.stream(sums).forEach(ImbalanceSums::clear);
        for (int node = 0; any && node < assignment.residents.length; node++) {
            update(node);
        }
    }

    void update(int node) {
        objective = 0;
        for (int k = 0; k < sums.length; k++) {
            int column = columnOf[k];
            sums[k].set(
                    node,
                    column == Columns.CPU
                            ? assignment.load(node)
                            : assignment.used[node * columns.count + column] / columns.scale[column]);
            double value = sums[k].value();
            objective += weight(k) * value;
            perVariance[k] = weight(k) / (2 * Math.max(LEAST_DEVIATION, value));
        }
        assignment.steps += 4L * sums.length;
    }

    /** About what the objective rises by if a node uses so much more of a column. */
    public double rise(int node, int column, double amount) {
        return amount * slope(node, column, amount);
    }

    /** {@link #rise} for each unit of the amount, which may be 0. */
    public double slope(int node, int column, double amount) {
        for (int k = 0; k < sums.length; k++) {
            if (columnOf[k] == column) {
                Imbalance row = sums[k].row;
                double perAmount = row.sharePerUnit[node]
                        * (column == Columns.CPU ? assignment.rows.coresPerWork[node] : 1 / columns.scale[column]);
                return perVariance[k] * row.weight[node] * perAmount * (2 * sums[k].surplus(node) + perAmount * amount);
            }
        }
        return 0;
    }

    /** How far a node is above the mean, summed over the imbalances by their weights. */
    public double surplus(int node) {
        double surplus = 0;
        for (int k = 0; k < sums.length; k++) {
            surplus += sums[k].row.weight[node] > 0 ? weight(k) * sums[k].surplus(node) : 0;
        }
        return surplus;
    }

    double value(Figure figure) {
        return Arrays.stream(sums)
                .filter(each -> each.figure == figure)
                .mapToDouble(ImbalanceSums::value)
                .sum();
    }

    private double weight(int k) {
        return assignment.rows.weights.perSum[sums[k].figure.index];
    }
}
