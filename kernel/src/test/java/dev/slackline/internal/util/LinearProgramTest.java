package dev.slackline.internal.util;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class LinearProgramTest {

    /** The prices certify the optimum, by duality. Where there is none, no whole point of the box is feasible either. */
    @Property(tries = 2000, seed = "1")
    void theSolutionIsFeasibleAndMeetsItsDual(@ForAll long seed) {
        Random random = new Random(seed);
        int columns = 1 + random.nextInt(4);
        double[] cost = random.ints(columns, 0, 5).asDoubleStream().toArray();
        double[] lower = random.ints(columns, 0, 2).asDoubleStream().toArray();
        double[] upper =
                Arrays.stream(lower).map(low -> low + random.nextInt(4)).toArray();
        List<double[]> rows = Stream.generate(
                        () -> random.ints(columns, -2, 5).asDoubleStream().toArray())
                .limit(random.nextInt(5))
                .toList();
        double[] least = random.ints(rows.size(), -3, 10).asDoubleStream().toArray();
        LinearProgram program = new LinearProgram(cost, rows, least, lower, upper);

        if (!program.solve()) {
            assertTrue(IntStream.range(0, 1 << (2 * columns))
                    .mapToObj(code -> IntStream.range(0, columns)
                            .mapToDouble(k -> Math.min(upper[k], lower[k] + ((code >> (2 * k)) & 3)))
                            .toArray())
                    .noneMatch(point -> meets(rows, least, point)));
            return;
        }
        double[] x = program.solution();
        double[] prices = program.prices();
        double dual = LinearProgram.dot(prices, least);
        for (int k = 0; k < columns; k++) {
            double reduced = cost[k];
            for (int row = 0; row < prices.length; row++) {
                reduced -= prices[row] * rows.get(row)[k];
            }
            dual += reduced * (reduced > 0 ? lower[k] : upper[k]);
            assertTrue(x[k] > lower[k] - 1e-8 && x[k] < upper[k] + 1e-8);
        }
        assertTrue(meets(rows, least, x));
        assertEquals(dual, LinearProgram.dot(cost, x), 1e-8);
    }

    private static boolean meets(List<double[]> rows, double[] least, double[] x) {
        return IntStream.range(0, least.length)
                .allMatch(row -> LinearProgram.dot(rows.get(row), x) > least[row] - 1e-8);
    }
}
