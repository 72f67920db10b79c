package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Evaluator;
import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Which of two placements is the better. */
class RankingTest implements Generated {
    @Property(tries = 100, seed = "1")
    void theGravestRuleDecidesAndThenEachFigureInTurn(
            @ForAll("tiny") Problem problem, @ForAll("objectives") Objective objective) {
        Expansion graph = new Expansion(problem);
        AlgorithmsTest.place(
                problem, Options.iterations(0).withObjective(objective).withHeuristic("judge", search -> {
                    Evaluator fast = search.evaluator();
                    for (int vertex = 0; vertex < fast.vertexCount(); vertex++) {
                        for (int node = 0; node < fast.nodeCount(); node++) {
                            Outcome before = new Outcome(new Layout(graph, fast.placement()));
                            boolean better = search.isBetter(fast.priceMove(vertex, node), fast.figures());
                            fast.move(vertex, node);
                            isBetter(new Outcome(new Layout(graph, fast.placement())), before, objective)
                                    .ifPresent(expected -> Expect.same("whether the move gains", expected, better));
                        }
                    }
                }));
    }

    @Example
    void aSmallerOverflowIsLessBadAndTwoSmallOnesBeatOneOfTheirSum() {
        assertEquals(0, memoryExcess(1, 1));
        assertTrue(memoryExcess(1.1, 1) < memoryExcess(1.2, 1));
        assertTrue(memoryExcess(1.1, 1.1) < memoryExcess(1.2, 1));
        assertTrue(memoryExcess(1.1, 1.1) > memoryExcess(1.1, 1));
    }

    /** Of two instances with these demands, each on a node that has 1. */
    private static double memoryExcess(double first, double second) {
        Problem problem = Problem.builder()
                .application(
                        "app",
                        app -> app.operator("a", op -> op.demand("memory", first))
                                .operator("b", op -> op.demand("memory", second)))
                .nodes("n", 2, node -> node.resource("memory", 1))
                .build();
        Options spread = Options.iterations(0).withAlgorithm("round-robin");
        return Slackline.evaluator(problem, Slackline.place(problem, spread).placement())
                .figures()
                .excess("resource");
    }

    /** Absent where both break the gravest broken rule, since the model does not say how that is weighed. */
    private static Optional<Boolean> isBetter(Outcome a, Outcome b, Objective objective) {
        List<Limits.Broken> byA = Limits.brokenBy(a);
        List<Limits.Broken> byB = Limits.brokenBy(b);
        for (String rule : Limits.RULES) {
            // Under throughput, the rules on load count as one.
            List<String> onLoad = objective.figures().get(0).equals("throughput")
                    ? List.of("thread", "cpu", "bandwidth", "link", "rackLink")
                    : List.of();
            Predicate<Limits.Broken> breaks =
                    limit -> limit.rule().equals(rule) || (onLoad.contains(rule) && onLoad.contains(limit.rule()));
            if (byA.stream().anyMatch(breaks)) {
                return byB.stream().anyMatch(breaks) ? Optional.empty() : Optional.of(false);
            } else if (byB.stream().anyMatch(breaks)) {
                return Optional.of(true);
            }
        }
        for (String figure : BruteForce.deciding(a.graph.problem, objective)) {
            if (Limits.exceeds(a.figure(figure), b.figure(figure))
                    || Limits.exceeds(b.figure(figure), a.figure(figure))) {
                return Optional.of(a.figure(figure) < b.figure(figure));
            }
        }
        return Optional.of(false);
    }
}
