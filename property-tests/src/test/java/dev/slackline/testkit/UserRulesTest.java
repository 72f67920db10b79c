package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class UserRulesTest implements Generated {
    @Property(tries = 150, seed = "2")
    void exactAndTheColonyEqualBruteForce(@ForAll("tiny") Problem given, @ForAll long seed, @ForAll boolean ownFirst) {
        Problem problem = OwnRules.add(given, seed);
        Objective objective = ownFirst ? Objective.of(OwnRules.FIRST_FIGURE) : Objective.LATENCY;
        BruteForce all = new BruteForce(problem);
        Result exact = Slackline.place(
                problem,
                Options.iterations(100_000)
                        .withAlgorithm("exact")
                        .withThreads(1)
                        .withObjective(objective));
        Expect.about(problem, () -> {
            Outcome truth = ResultAudit.check(problem, exact);
            Expect.that(exact.proved(), () -> "exact proved nothing");
            Invariants.checkClaims(all, objective, exact, truth);
            Invariants.checkReaches(all, objective, exact, truth);
        });
        Invariants.checkOptimal(
                problem,
                objective,
                Slackline.place(problem, Options.iterations(10).withThreads(1).withObjective(objective)));
    }

    @Property(tries = 30, seed = "3")
    void everyAlgorithmIsTrueAndRepeats(@ForAll("small") Problem given, @ForAll long seed) {
        Problem problem = OwnRules.add(given, seed);
        for (String algorithm : Slackline.algorithms()) {
            Options options =
                    Options.iterations(1).withAlgorithm(algorithm).withObjective(Objective.of(OwnRules.FIRST_FIGURE));
            Result placed = Invariants.check(problem, options);
            if (algorithm.equals("round-robin")) {
                Invariants.checkResult(
                        problem,
                        Slackline.replan(
                                problem, placed.placement(), options.withAlgorithm("abc"), Budget.unlimited()));
            }
        }
    }

    @Property(tries = 30, seed = "4")
    void aRightPriceOfAMovePassesTheCheck(@ForAll("small") Problem problem) {
        Invariants.checkMeasure(problem, new OwnRules.RemoteBytesOf(Selection.all()));
    }

    @Example
    void aWrongPriceIsFoundAndShrunk() {
        Measure pairs = Measures.apart(Scope.NODE, Selection.all(), Selection.all());
        Measure wrong = new Measure() {
            @Override
            public double of(PlacementView placement) {
                return pairs.of(placement);
            }

            @Override
            public double afterMove(PlacementView placement, double value, int vertex, int node) {
                return vertex == 3 && node == 2 ? value : of(placement.withMove(vertex, node));
            }
        };
        Problem problem = Problem.builder()
                .application("a", app -> app.operator("o", operator -> operator.parallelism(6)))
                .nodes("n", 3, node -> {})
                .build();
        String message = assertThrows(AssertionError.class, () -> Invariants.checkMeasure(problem, wrong))
                .getMessage();
        assertTrue(
                message.contains(
                        "With all instances on n-0, the move of a/o#3 to n-2 is priced at 30.0 and gives 20.0"),
                message);
    }

    @Example
    void aFleetKeepsALicenceAFunctionAndAPreference() {
        Problem fleet = Generator.of("fleet").vertices(1000).seed(3).generate();
        Selection sources = Selection.where((application, operator) ->
                operator.rate() > 0 && operator.maxPerNode().isEmpty());
        String zone = fleet.cluster().members().get(0).rack().orElseThrow();
        Selection first = Selection.of(fleet.applications().get(0).id());
        Problem problem = fleet.toBuilder()
                .rule(UserRule.hard("licence", Measures.nodesOver(8, sources)))
                .rule(UserRule.hard(
                        "not on the first node", placement -> (double) Arrays.stream(placement.vertices(first))
                                .filter(vertex -> placement.nodeOf(vertex) == 0)
                                .count()))
                .rule(UserRule.soft(
                        "zone",
                        2,
                        Measures.cost(first, (instance, node) -> node.rack().equals(Optional.of(zone)) ? 0 : 1)))
                .build();
        Result result =
                Invariants.check(problem, Options.iterations(30).withObjective(Objective.of("zone", "latency")));
        assertEquals(List.of(), result.violations());
        assertEquals(Map.of("soft", 0.0, "zone", 0.0), result.userFigures());
    }

    @Example
    void whatAMeasureThrowsReachesTheCaller() {
        IllegalStateException thrown = new IllegalStateException("no licence server");
        AtomicInteger calls = new AtomicInteger();
        Problem problem = Generator.of("fleet").vertices(200).generate().toBuilder()
                .rule(UserRule.hard("mine", placement -> {
                    if (calls.incrementAndGet() > 200) {
                        throw thrown;
                    }
                    return 0;
                }))
                .build();
        assertSame(
                thrown,
                assertThrows(
                        IllegalStateException.class,
                        () -> Slackline.place(problem, Options.iterations(50).withThreads(2))));
    }

    @Example
    void badRulesAreRefusedByName() {
        Problem plain = Problem.builder()
                .application("a", app -> app.operator("score", operator -> {}))
                .node("n", node -> {})
                .build();
        Function<UserRule, String> refusal = rule -> assertThrows(
                        InvalidInputException.class,
                        () -> Slackline.place(plain.toBuilder().rule(rule).build(), Options.iterations(0)))
                .getMessage();
        assertEquals(
                "rule \"x\": its measure must be from 0 to 1e100, but is NaN",
                refusal.apply(UserRule.hard("x", placement -> Double.NaN)));
        assertEquals(
                "rule \"cpu\": Slackline uses that name itself; choose another",
                refusal.apply(UserRule.hard("cpu", placement -> 0)));
        assertEquals(
                "rule \"x\", selection, application \"a\": there is no operator \"scor\"; did you mean \"score\"?",
                refusal.apply(UserRule.hard("x", Measures.nodesOver(1, Selection.of("a", "scor")))));
        assertThrows(
                InvalidInputException.class,
                () -> Slackline.place(plain, Options.iterations(0).withObjective(Objective.of("zone"))));
    }
}
