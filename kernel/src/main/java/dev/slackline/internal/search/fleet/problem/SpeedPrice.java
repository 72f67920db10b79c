package dev.slackline.internal.search.fleet.problem;

import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What room on the nodes that are faster than the median is worth to the latency: the dual price of a fractional knapsack.
 * Operators are taken by their weighted service per size, and the price is that of the first one that no longer fits.
 *
 * @param ordinarySpeed the median
 * @param price 0 if everything fits
 */
public record SpeedPrice(double ordinarySpeed, double price) {
    /** Ascending. */
    static int[] operatorsByDensity(Units units) {
        int[] operators = IntStream.range(0, units.graph.operators.count).toArray();
        double[] density = new double[operators.length];
        Arrays.setAll(density, operator -> density(units, operator));
        DoubleArrays.radixSortIndirect(operators, density, true);
        return operators;
    }

    private static double density(Units units, int operator) {
        int vertex = units.graph.operators.firstVertex[operator];
        return units.service[vertex] / (units.siblings(vertex) * units.size[vertex] + 1e-9);
    }

    static SpeedPrice of(Units units, NodeRows rows) {
        Graph graph = units.graph;
        double[] speeds = rows.speed.clone();
        Arrays.sort(speeds);
        double median = speeds[(speeds.length - 1) / 2];
        int width = units.columns.count;
        double[] room = new double[units.total.length];
        for (int node = 0; node < speeds.length; node++) {
            for (int column = 0; rows.speed[node] > median && column < room.length; column++) {
                room[column] += rows.capacity[node * width + column];
            }
        }
        int[] firstVertex = graph.operators.firstVertex;
        int[] operators = rows.weights.operatorsByDensity;
        for (int at = operators.length - 1; at >= 0 && speeds[speeds.length - 1] > median; at--) {
            for (int column = 0; column < room.length; column++) {
                int vertex = firstVertex[operators[at]];
                room[column] -= units.siblings(vertex) * units.amount[vertex * width + column];
                if (room[column] < 0) {
                    return new SpeedPrice(median, rows.weights.perSecondIfFirst * density(units, operators[at]));
                }
            }
        }
        return new SpeedPrice(median, 0);
    }
}
