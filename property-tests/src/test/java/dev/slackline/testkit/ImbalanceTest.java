package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Evaluator;
import dev.slackline.NodeResult;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ResultFiles;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ImbalanceTest implements Generated {
    private static final Options SEARCH = Options.iterations(10).withThreads(1);
    private static final Objective CORES = Objective.parse("imbalance");

    @Example
    void oneHotThreadDoesNotHideTheRest() {
        Problem problem = Problem.builder()
                .application(
                        "a",
                        app -> app.operator(
                                        "t", op -> op.parallelism(48).work(1e-4).rate(48_000))
                                .operator("hot", op -> op.work(1e-4).rate(7000)))
                .nodes("c", 4, node -> node.cores(4).alwaysOn(true))
                .build();
        Placement.Builder running = Placement.builder().assign(Instance.of("a", "hot", 0), "c-1");
        for (int k = 0; k < 48; k++) {
            running.assign(Instance.of("a", "t", k), k < 27 ? "c-0" : "c-1");
        }
        for (int seed = 1; seed <= 5; seed++) {
            Result result = Slackline.replan(
                    problem, running.build(), SEARCH.withObjective(CORES).withSeed(seed), Budget.unlimited());
            Invariants.checkResult(problem, result);
            assertArrayEquals(
                    new double[] {0.325, 0.35, 0.35, 0.35},
                    result.nodes().stream()
                            .mapToDouble(NodeResult::utilization)
                            .sorted()
                            .toArray(),
                    1e-9);
        }
    }

    @Example
    void disksAreLevelledInTheFewestMoves() throws IOException {
        Problem problem = Problem.builder()
                .application(
                        "logs",
                        app -> app.operator(
                                        "large",
                                        op -> op.parallelism(4).state(1.4e10).demand("disk", 14))
                                .operator(
                                        "small",
                                        op -> op.parallelism(4).state(1e10).demand("disk", 10)))
                .application(
                        "metrics",
                        app -> app.operator(
                                "shard", op -> op.parallelism(2).state(1.2e10).demand("disk", 12)))
                .nodes("d", 3, node -> node.alwaysOn(true).resource("disk", 100))
                .build();
        Placement.Builder running = Placement.builder()
                .assign(Instance.of("metrics", "shard", 0), "d-1")
                .assign(Instance.of("metrics", "shard", 1), "d-2");
        for (int k = 0; k < 8; k++) {
            running.assign(Instance.of("logs", k < 4 ? "large" : "small", k % 4), "d-0");
        }
        Options options = SEARCH.withObjective(Objective.parse("Imbalance:disk"));
        for (int seed = 1; seed <= 5; seed++) {
            Result result = Slackline.replan(problem, running.build(), options.withSeed(seed), Budget.unlimited());
            assertEquals(Map.of("imbalance:disk", 0.0), result.resourceImbalances());
            assertEquals(Map.of(), result.userFigures());
            assertEquals(4, result.moves().orElseThrow().size());

            ByteArrayOutputStream file = new ByteArrayOutputStream();
            ResultFiles.write(result, file);
            assertTrue(file.toString(StandardCharsets.UTF_8).contains("\"imbalance:disk\":0"));
            assertEquals(
                    result.placement(),
                    ResultFiles.readPlacement(
                            new ByteArrayInputStream(file.toByteArray()), "result", problem.timing()));
        }
        Options misspelt = SEARCH.withObjective(Objective.parse("imbalance:disc"));
        assertTrue(assertThrows(InvalidInputException.class, () -> Slackline.place(problem, misspelt))
                .getMessage()
                .contains("\"disk\""));
    }

    @Example
    void aFleetIsLevelledAtLeastAsWellAsByTheGreedyRule() {
        Generator fleet = Generator.of("fleet").vertices(300).seed(1);
        Problem problem = fleet.generate();
        for (int moves : new int[] {10, 40, 300}) {
            Result result = Slackline.replan(
                    problem,
                    fleet.placement(),
                    SEARCH.withObjective(CORES),
                    Budget.unlimited().withMaxMoves(moves));
            double greedy =
                    GreedyBalancer.after(problem, fleet.placement(), moves).imbalance();
            assertTrue(
                    result.feasible() && result.imbalance() <= greedy * (1 + 1e-9),
                    result.imbalance() + " in " + moves + " moves, greedily " + greedy);
        }
    }

    @Example
    void fromAnOverloadedStartItBreaksFewerLimitsThanTheGreedyRuleOrLevelsAsWell() {
        Problem fleet = Generator.of("fleet").vertices(600).seed(2).generate();
        Problem problem = fleet.toBuilder()
                .applications(fleet.applications().stream()
                        .map(job -> job.toBuilder().maxLatency(1e6).build())
                        .toList())
                .build();
        Result dealt = Slackline.place(problem, Options.iterations(0).withAlgorithm("round-robin"));
        assertFalse(dealt.feasible());
        for (int moves : new int[] {10, 40, 200}) {
            Result ours = Slackline.replan(
                    problem,
                    dealt.placement(),
                    SEARCH.withObjective(CORES),
                    Budget.unlimited().withMaxMoves(moves));
            Result greedy = GreedyBalancer.after(problem, dealt.placement(), moves);
            int order = Integer.compare(
                    ours.violations().size(), greedy.violations().size());
            assertTrue(
                    order < 0 || (order == 0 && ours.imbalance() <= greedy.imbalance() * (1 + 1e-9)),
                    ours.imbalance() + " in " + moves + " moves, greedily " + greedy.imbalance());
        }
    }

    @Property(tries = 150, seed = "1")
    void pricesAndValuesAreTheReferences(@ForAll("any") Problem problem, @ForAll long seed) {
        Expansion graph = new Expansion(problem);
        Objective objective = ofMemoryOrCores(problem, seed);
        String figure = objective.figures().get(0);
        Evaluator evaluator =
                Slackline.evaluator(problem, Walk.scattered(graph, seed).placement(), objective);
        SplittableRandom random = new SplittableRandom(seed);
        for (int step = 0; step < 6; step++) {
            int vertex = random.nextInt(evaluator.vertexCount());
            int other = random.nextInt(step % 2 == 0 ? evaluator.nodeCount() : evaluator.vertexCount());
            double price = (step % 2 == 0 ? evaluator.priceMove(vertex, other) : evaluator.priceSwap(vertex, other))
                    .value(figure);
            if (step % 2 == 0) {
                evaluator.move(vertex, other);
            } else {
                evaluator.swap(vertex, other);
            }
            double truth = new Outcome(new Layout(graph, evaluator.placement())).figure(figure);
            assertEquals(truth, price, 1e-7 * (1 + truth), () -> Expect.json(problem));
            assertEquals(truth, evaluator.figures().value(figure), 1e-7 * (1 + truth), () -> Expect.json(problem));
        }
    }

    @Property(tries = 40, seed = "2")
    void theSearchesReachTheOptimum(@ForAll("tiny") Problem problem, @ForAll long seed) {
        Objective objective = ofMemoryOrCores(problem, seed);
        Options exact = Options.iterations(100_000).withAlgorithm("exact").withThreads(1);
        Invariants.checkOptimal(
                problem,
                objective,
                Slackline.place(problem, (seed % 3 == 0 ? SEARCH : exact).withObjective(objective)));
    }

    private static Objective ofMemoryOrCores(Problem problem, long seed) {
        boolean anyMemory = problem.cluster().nodes().stream()
                .anyMatch(node -> node.resources().containsKey("memory"));
        return anyMemory && seed % 2 == 0 ? Objective.parse("imbalance:memory") : CORES;
    }
}
