package dev.slackline.internal.search.problem;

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

    static SpeedPrice of(Units units, NodeRows rows) {
        double[] speeds = rows.effectiveSpeed.clone();
        Arrays.sort(speeds);
        double median = speeds[(speeds.length - 1) / 2];
        if (rows.weights.perDelay == 0 || speeds[speeds.length - 1] == median) {
            return new SpeedPrice(median, 0);
        }
        int width = units.columns.count;
        double[] room = new double[units.total.length];
        for (int node = 0; node < speeds.length; node++) {
            for (int column = 0; rows.effectiveSpeed[node] > median && column < room.length; column++) {
                room[column] += rows.usable(node, column);
            }
        }
        int[] vertices = Arrays.copyOf(units.graph.operators.firstVertex, units.graph.operators.count);
        double[] density = Arrays.stream(vertices)
                .mapToDouble(
                        vertex -> rows.weights.influence[vertex] * units.service[vertex] / (units.size[vertex] + 1e-9))
                .toArray();
        int[] ascending = IntStream.range(0, vertices.length).toArray();
        DoubleArrays.radixSortIndirect(ascending, density, true);
        for (int at = ascending.length - 1; at >= 0; at--) {
            int vertex = vertices[ascending[at]];
            for (int column = 0; column < room.length; column++) {
                room[column] -= units.siblings(vertex) * units.amount[vertex * width + column];
                if (room[column] < 0) {
                    return new SpeedPrice(median, rows.weights.perDelay * density[ascending[at]]);
                }
            }
        }
        return new SpeedPrice(median, 0);
    }
}
