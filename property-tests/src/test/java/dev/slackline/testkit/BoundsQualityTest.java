package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.slackline.datasets.Generator;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Problem;
import java.io.IOException;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Example;

/** Fails when a bound gets weaker than it has ever been. That none is too strong is left to {@link BoundsTest}. */
class BoundsQualityTest {
    /** Fixed, since another feature would change the samples, and their sums could not be compared with the baseline. */
    private static final Set<Feature> FEATURES = EnumSet.range(Feature.EXCLUSIVE, Feature.PARALLELISM_RANGE);

    private final Map<String, Double> figures = new LinkedHashMap<>();

    @Example
    void boundsAreNoWeaker() throws IOException {
        for (String family : Generator.families()) {
            addBounds(family, Generator.of(family).vertices(60).seed(7).generate());
            addTrafficBounds(
                    family + " of 1000",
                    Generator.of(family).vertices(1000).seed(7).generate());
        }
        ProblemsTest.sample(Problems.of(Shape.TINY, FEATURES), 150).forEach(problem -> addBounds("tiny", problem));
        ProblemsTest.sample(Problems.of(Shape.SMALL, FEATURES), 150).forEach(problem -> addBounds("small", problem));
        ProblemsTest.sample(Problems.of(Shape.WIDE, FEATURES), 40)
                .forEach(problem -> addBounds("wide streams", problem));
        assertEquals(
                List.of(),
                Baseline.those(Baseline.ofGreatest("bounds").ratios(figures), ratio -> ratio < 1 - Expect.ROUND_OFF),
                "ratios to the baseline");
    }

    /** It takes jobs that are larger than a node. */
    private void addTrafficBounds(String name, Problem problem) {
        Bounds bounds = new Bounds(Terms.compile(problem, Generated.allFigures()));
        for (Figure figure : List.of(Figure.TRAFFIC, Figure.CROSS_RACK_TRAFFIC)) {
            figures.put(name + "," + figure.label, bounds.of(figure));
        }
    }

    /** Sums the bounds of a set of problems, and counts those proved infeasible, whose bounds mean nothing. */
    private void addBounds(String set, Problem problem) {
        Bounds bounds = new Bounds(Terms.compile(problem));
        boolean infeasible = bounds.infeasibility().isPresent();
        figures.merge(set + ",proved infeasible", infeasible ? 1.0 : 0, Double::sum);
        figures.merge(
                set + ",thorough latency", infeasible ? 0 : bounds.thoroughLatency(Deadline.never()), Double::sum);
        bounds.best.graph.dimensions.figures.stream()
                .forEach(figure ->
                        figures.merge(set + "," + figure.label, infeasible ? 0 : bounds.of(figure), Double::sum));
    }
}
