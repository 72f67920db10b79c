package dev.slackline.testkit;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.eval.Figure;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Deadline;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.search.Bounds;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class BoundsTest implements Generated {
    @Property(tries = 200, seed = "1")
    void noBoundIsAboveTheOptimum(@ForAll("tiny") Problem problem) {
        BruteForce all = new BruteForce(problem);
        Expect.about(problem, () -> {
            Bounds bounds = new Bounds(new Graph(problem));
            for (Figure figure : Figure.values()) {
                all.optimum(Objective.parse(figure.label))
                        .ifPresent(optimum -> expectBelow(bounds, figure, optimum.get(0)));
            }
        });
    }

    /** Heuristics stand in for brute force, to reach bundles and longer paths. */
    @Property(tries = 200, seed = "2")
    void noBoundIsAboveAFeasiblePlacement(@ForAll("any") Problem problem, @ForAll("objectives") Objective objective) {
        Result result = AlgorithmsTest.place(
                problem, Options.iterations(0).withObjective(objective).withThreads(1));
        Expect.about(problem, () -> {
            Bounds bounds = new Bounds(new Graph(problem));
            Outcome truth = ResultAudit.check(problem, result);
            if (result.feasible()) {
                Stream.of(Figure.values()).forEach(figure -> expectBelow(bounds, figure, truth.figure(figure.label)));
            }
        });
    }

    private static void expectBelow(Bounds bounds, Figure figure, double reached) {
        double bound =
                Math.max(bounds.of(figure), figure == Figure.LATENCY ? bounds.thoroughLatency(Deadline.never()) : 0);
        Expect.that(
                bound <= reached * (1 + Expect.ROUND_OFF),
                () -> "the bound on " + figure + " is " + bound + ", above " + reached);
        Expect.that(bounds.infeasibility().isEmpty(), () -> "it is feasible, yet: " + bounds.infeasibility());
    }
}
