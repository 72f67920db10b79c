package dev.slackline.testkit;

import dev.slackline.Improvement;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AlgorithmsTest implements Generated {
    static final List<String> SEARCHES = List.of("abc", "abc-paper", "exact");

    @Property(tries = 120, seed = "1")
    void everyConstructiveResultIsTrue(@ForAll("any") Problem problem, @ForAll("objectives") Objective objective) {
        for (String algorithm : constructive()) {
            Invariants.checkResult(
                    problem,
                    place(
                            problem,
                            Options.iterations(1).withObjective(objective).withAlgorithm(algorithm)));
        }
    }

    @Property(tries = 40, seed = "2")
    void everySearchIsTrueAndTheSameOnAnyNumberOfThreads(
            @ForAll("any") Problem problem, @ForAll("objectives") Objective objective, @ForAll long seed) {
        for (String algorithm : Slackline.algorithms()) {
            if (SEARCHES.contains(algorithm)) {
                Invariants.check(
                        problem,
                        Options.iterations(2)
                                .withObjective(objective)
                                .withSeed(seed)
                                .withAlgorithm(algorithm));
            }
        }
    }

    @Property(tries = 60, seed = "3")
    void theColonyIsNeverBehindAConstructiveHeuristic(
            @ForAll("any") Problem problem, @ForAll("objectives") Objective objective) {
        Options options = Options.iterations(1).withObjective(objective).withThreads(1);
        Result colony = place(problem, options);
        for (String algorithm : constructive()) {
            Result other = place(problem, options.withAlgorithm(algorithm));
            Expect.about(problem, () -> expectNoWorse(problem, objective, colony, other));
        }
    }

    @Property(tries = 30, seed = "4")
    void theListenerHearsEverBetterPlacementsAndLastTheResult(
            @ForAll("small") Problem problem, @ForAll("objectives") Objective objective) {
        List<Improvement> heard = new ArrayList<>();
        Result result = place(
                problem,
                Options.iterations(2).withObjective(objective).withThreads(1).withListener(heard::add));
        Expect.about(problem, () -> {
            Result before = Slackline.evaluate(problem, heard.get(0).placement());
            for (Improvement improvement : heard) {
                Result now = Slackline.evaluate(problem, improvement.placement());
                Expect.close(
                        "the latency heard",
                        now.latency(),
                        improvement.figures().latency());
                expectNoWorse(problem, objective, now, before);
                before = now;
            }
            Expect.same("the last placement heard", result.placement(), before.placement());
        });
    }

    static Result place(Problem problem, Options options) {
        return Expect.of(problem, () -> Slackline.place(problem, options));
    }

    private static List<String> constructive() {
        return Slackline.algorithms().stream()
                .filter(name -> !SEARCHES.contains(name))
                .toList();
    }

    private static void expectNoWorse(Problem problem, Objective objective, Result result, Result other) {
        if (other.feasible()) {
            String figure = objective.figures().get(0);
            double own = ResultAudit.check(problem, result).figure(figure);
            double theirs = ResultAudit.check(problem, other).figure(figure);
            Expect.that(
                    result.feasible() && own <= theirs * (1 + Expect.ROUND_OFF),
                    () -> result + " is behind " + other + " in " + figure);
        }
    }
}
