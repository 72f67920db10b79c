package dev.slackline.testkit;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What must hold of any algorithm or heuristic, checked against a naive reference that shares no code with the kernel.
 *
 * <pre>{@code
 * @Property
 * void holds(@ForAll("problems") Problem problem) {
 *     Invariants.check(problem, Options.iterations(100).withHeuristic("mine", new Mine()));
 * }
 *
 * @Provide
 * Arbitrary<Problem> problems() {
 *     return Problems.small();
 * }
 * }</pre>
 *
 * <p>A failure is an {@link AssertionError} whose message ends with the problem as a problem file. The reference stores
 * every edge, so it suits up to a few thousand instances. All methods are thread-safe.
 */
public final class Invariants {
    private Invariants() {}

    /**
     * Places a problem on one thread and on three. The call must not throw, its result must pass {@link #checkResult}, and
     * both placements must be the same, so the options should count iterations rather than time.
     *
     * @return the result, for further checks
     */
    public static Result check(Problem problem, Options options) {
        return Expect.of(problem, () -> {
            Result alone = Slackline.place(problem, options.withThreads(1));
            ResultAudit.check(problem, alone);
            Result again = Slackline.place(problem, options.withThreads(3));
            Expect.same("the placement of a second call, on 3 threads,", alone.placement(), again.placement());
            Expect.same("the latency of a second call, on 3 threads,", alone.latency(), again.latency());
            return alone;
        });
    }

    /** Checks that a result places every instance, and that its figures, starts, slacks, paths and violations are true. */
    public static void checkResult(Problem problem, Result result) {
        Expect.about(problem, () -> ResultAudit.check(problem, result));
    }

    /**
     * Tries every placement, and checks that a result is feasible if any is and then has the least of the objective's
     * first figure, within the tolerance if it names several. Its lower bound and any claim of proof must be true as well.
     *
     * @throws IllegalArgumentException if there are millions of placements, as there never are for {@link Problems#tiny()}
     */
    public static void checkOptimal(Problem problem, Objective objective, Result result) {
        BruteForce all = new BruteForce(problem, Placement.builder().build(), objective.figures());
        Expect.about(problem, () -> {
            Outcome truth = ResultAudit.check(problem, result);
            checkClaims(all, objective, result, truth);
            checkFirstFigure(all, objective, result, truth);
        });
    }

    /**
     * Checks a measure's {@link Measure#afterMove} against its {@link Measure#of}, along random moves from random placements.
     * A failure is shrunk to the simplest placement found on which one move is priced wrongly; under jqwik, the problem shrinks
     * too.
     */
    public static void checkMeasure(Problem problem, Measure measure) {
        Expect.about(problem, () -> new MeasureAudit(problem, measure).check());
    }

    static void checkClaims(BruteForce all, Objective objective, Result result, Outcome truth) {
        String first = objective.figures().get(0);
        all.least("latency")
                .ifPresent(least -> Expect.that(
                        result.lowerBound() <= least * (1 + Expect.ROUND_OFF),
                        () -> "lowerBound is " + result.lowerBound() + ", above the least latency of " + least));
        all.least(first)
                .ifPresent(least -> Expect.that(
                        !result.boundedFigure().equals(first) || result.bound() <= least * (1 + Expect.ROUND_OFF),
                        () -> "bound is " + result.bound() + ", above the least " + first + " of " + least));
        if (result.proved()) {
            checkFirstFigure(all, objective, result, truth);
        }
    }

    /** Checks every deciding figure. */
    static void checkReaches(BruteForce all, Objective objective, Result result, Outcome truth) {
        checkFirstFigure(all, objective, result, truth);
        List<String> deciding = BruteForce.deciding(truth.graph.problem, objective);
        all.optimum(objective).ifPresent(optimum -> {
            for (int k = 0; k < deciding.size(); k++) {
                Expect.close(deciding.get(k) + of(result, objective), optimum.get(k), truth.figure(deciding.get(k)));
            }
        });
    }

    private static void checkFirstFigure(BruteForce all, Objective objective, Result result, Outcome truth) {
        String first = objective.figures().get(0);
        OptionalDouble least = all.least(first);
        Expect.same("the feasibility" + of(result, objective), least.isPresent(), result.feasible());
        if (least.isPresent()) {
            double most = least.getAsDouble() * (objective.figures().size() > 1 ? 1 + objective.tolerance() : 1);
            double value = truth.figure(first);
            Expect.close(first + of(result, objective), Math.max(least.getAsDouble(), Math.min(most, value)), value);
        }
    }

    private static String of(Result result, Objective objective) {
        return " of " + result.algorithm() + (result.proved() ? ", which claims proof, for " : " for ") + objective;
    }
}
