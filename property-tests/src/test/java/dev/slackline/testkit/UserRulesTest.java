package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Violation;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.ReadOptions;
import dev.slackline.internal.measure.Declared;
import dev.slackline.internal.measure.NodeCosts;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Measures;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class UserRulesTest implements Generated {
    private static final Options LEAST_SOFT = Options.iterations(3).withObjective(Objective.of("soft"));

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

    @Property(tries = 100, seed = "5")
    void aRePlacementKeepsWhatMovesHoldAndEqualsBruteForce(@ForAll long seed) {
        Problem problem = onDisks(new Random(seed), 6, 3);
        Placement running = dealt(problem);
        Result result = Slackline.replan(
                problem, running, LEAST_SOFT, Budget.unlimited().withMinGain(0));

        Invariants.checkResult(problem, result);
        assertEquals(
                new BruteForce(problem, running, List.of()).least("soft").orElseThrow(), result.value("soft"), 1e-9);
    }

    @Property(tries = 3, seed = "6")
    void costsByNodeComeNearAPlantedOptimumOnATightCluster(@ForAll long seed) {
        Problem problem = onDisks(new Random(seed), 200, 20);
        Placement running = dealt(problem);
        Result result = Slackline.replan(
                problem, running, LEAST_SOFT, Budget.unlimited().withMinGain(0));

        Invariants.checkResult(problem, result);
        assertTrue(result.feasible());
        assertTrue(result.value("soft")
                < 0.1 * Slackline.evaluate(problem, running).value("soft"));
    }

    /** Each node's soft limit is what a hidden placement, which sends a third of the instances one node on, puts there. */
    private static Problem onDisks(Random random, int instances, int nodes) {
        Problem.Builder problem = Problem.builder();
        double[] disk = new double[nodes];
        double[] planted = new double[nodes];
        for (int k = 0; k < instances; k++) {
            int size = 1 + random.nextInt(40);
            int node = (k + (random.nextInt(3) == 0 ? 1 : 0)) % nodes;
            disk[k % nodes] += size;
            disk[node] += node == k % nodes || random.nextInt(instances) < 2 ? 0 : size;
            planted[node] += size;
            problem.application("a" + k, app -> app.operator("o", operator -> operator.demand("disk", size)));
        }
        IntStream.range(0, nodes).forEach(node -> problem.node("" + node, each -> each.resource("disk", disk[node])));
        Measure overload = Measures.nodeCost(
                Selection.all(),
                List.of(operator -> operator.demands().get("disk")),
                node -> sums -> Math.max(0, sums[0] - planted[Integer.parseInt(node.id())]));
        return problem.rule(UserRule.hard("copies", Measures.heldDuringMoves("disk")))
                .rule(UserRule.soft("overload", 1, overload))
                .build();
    }

    private static Placement dealt(Problem problem) {
        Placement.Builder running = Placement.builder();
        IntStream.range(0, problem.applications().size())
                .forEach(k -> running.assign(
                        Instance.of("a" + k, "o", 0),
                        "" + k % problem.cluster().nodes().size()));
        return running.build();
    }

    @Example
    void aBreachNamesItsPlaceAndItsApplications() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app.operator(
                                "o", operator -> operator.parallelism(2).state(200)))
                .application("b", app -> app.operator("o", operator -> operator.state(170)))
                .nodes("n", 2, node -> node.rack("east"))
                .node("far", node -> node.rack("west"))
                .rule(UserRule.hard("state", Measures.sumOver(500, Scope.RACK, Selection.all(), Operator::state)))
                .rule(UserRule.hard("zones", Measures.spread(2, Scope.RACK, Selection.of("a"))))
                .rule(UserRule.hard("cache", Measures.near(Scope.NODE, Selection.of("a"), Selection.of("b"))))
                .rule(UserRule.soft("noise", 3, Measures.apart(Scope.NODE, Selection.of("a"), Selection.of("b"))))
                .build();
        Placement placement = Placement.builder()
                .assign(Instance.of("a", "o", 0), "n-0")
                .assign(Instance.of("a", "o", 1), "n-1")
                .assign(Instance.of("b", "o", 0), "n-1")
                .build();
        List<Violation> found = Slackline.evaluate(problem, placement).violations();

        assertEquals(
                List.of(
                        "Rule \"state\" is broken in rack \"east\" by \"a\", \"b\": its instances take 570 and may take 500."
                                + " It is not proved that no placement fits.",
                        "Rule \"zones\" is broken in rack \"east\" by \"a\": its instances need 2 places and have 1.",
                        "Rule \"cache\" is broken on node \"n-0\" by \"a\": its instances lack those that they must be near.",
                        "Soft rule \"noise\" has a measure of 1, which costs 3. It is broken on node \"n-1\" by \"a\", \"b\":"
                                + " the pairs that must be apart number 1."),
                found.stream().map(Violation::message).toList());
        assertEquals(
                List.of(Optional.of("n-0"), Optional.of("a")),
                List.of(found.get(2).node(), found.get(2).application()));
    }

    @Property(tries = 200, seed = "7")
    void declaredRulesReadBackFromAFile(@ForAll("small") Problem given, @ForAll long seed) throws IOException {
        Problem ruled = OwnRules.add(given, seed);
        Placement placement = Walk.scattered(new Expansion(given), seed).placement();
        for (UserRule rule : ruled.rules()) {
            Problem problem = given.toBuilder().rule(rule).build();
            ByteArrayOutputStream file = new ByteArrayOutputStream();
            try {
                ProblemFiles.write(problem, file);
            } catch (InvalidInputException refusal) {
                boolean function = !(rule.measure() instanceof Declared) || rule.measure() instanceof NodeCosts;
                assertTrue(
                        refusal.reason()
                                .matches(function ? ".*is a Java function.*" : ".*(selects nothing|has no node).*"),
                        refusal::reason);
                assertEquals(0, file.size());
                continue;
            }
            Problem read =
                    ProblemFiles.read(new ByteArrayInputStream(file.toByteArray()), "file", ReadOptions.defaults());
            assertEquals(
                    Slackline.evaluate(problem, placement).violations().toString(),
                    Slackline.evaluate(read, placement).violations().toString());
        }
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
