package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import net.jqwik.api.Example;

/** The same problem, written another way, gets as good an answer. Seeds and iterations are fixed, so runs repeat. */
class RestatementTest {
    /** Another seed of the search alone moves a case by up to 6%, and the mean of an objective by about 1%. */
    private static final double TOLERANCE_OF_A_CASE = 1.10;

    private static final double TOLERANCE_OF_THE_MEAN = 1.025;
    private static final int FLEETS = 6;
    private static final Map<String, Double> AS_GENERATED = new ConcurrentHashMap<>();

    @Example
    void racksOrLinks() {
        expectTheSame(Variants::racksAsLinks);
    }

    @Example
    void speedsOrCosts() {
        expectTheSame(Variants::speedsAsCosts);
    }

    @Example
    void anotherOrder() {
        expectTheSame(problem -> Variants.shuffled(problem, 1));
    }

    /** The copies may share nodes, so less than twice the figure is no fault. */
    @Example
    void twiceSideBySide() {
        expect(Variants::twice, ratio -> ratio / 2);
    }

    private static void expectTheSame(UnaryOperator<Problem> restate) {
        expect(restate, ratio -> Math.max(ratio, 1 / ratio));
    }

    /** @param loss from the ratio of the restated problem's figure to the given one's */
    private static void expect(UnaryOperator<Problem> restate, DoubleUnaryOperator loss) {
        for (String figure : List.of("latency", "power", "traffic")) {
            double[] ratios = new double[FLEETS];
            for (int seed = 1; seed <= FLEETS; seed++) {
                Problem fleet = Generator.of("fleet").vertices(600).seed(seed).generate();
                double given = AS_GENERATED.computeIfAbsent(figure + seed, unused -> reached(fleet, figure));
                ratios[seed - 1] = reached(restate.apply(fleet), figure) / given;
            }
            double mean =
                    Math.exp(Arrays.stream(ratios).map(Math::log).average().orElseThrow());
            assertTrue(
                    loss.applyAsDouble(mean) <= TOLERANCE_OF_THE_MEAN
                            && Arrays.stream(ratios).map(loss).allMatch(each -> each <= TOLERANCE_OF_A_CASE),
                    () -> figure + ", restated over given, by seed: " + Arrays.toString(ratios));
        }
    }

    private static double reached(Problem problem, String figure) {
        Result result = Slackline.place(problem, Options.iterations(6).withObjective(Objective.parse(figure)));
        assertTrue(result.feasible(), () -> problem.description() + ": " + result);
        return result.value(figure);
    }
}
