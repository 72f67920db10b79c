package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Move;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CordonTest implements Generated {
    private static final Options SEARCH = Options.iterations(5).withThreads(1);

    @Example
    void whatRunsThereStaysAndNoSiblingJoinsIt() {
        Problem problem = Problem.builder()
                .application(
                        "job",
                        app -> app.operator(
                                "work", op -> op.parallelism(9).state(2e9).demand("slots", 1)))
                .node("suspect", node -> node.cordoned(true).pricePerHour(0.4).resource("slots", 8))
                .nodes("n", 3, node -> node.pricePerHour(0.4).resource("slots", 4))
                .build();
        Placement.Builder running = Placement.builder();
        for (int k = 0; k < 6; k++) {
            running.assign(Instance.of("job", "work", k), k < 2 ? "suspect" : "n-0");
        }
        for (int seed = 1; seed <= 5; seed++) {
            Options options = SEARCH.withObjective(Objective.parse("cost")).withSeed(seed);
            Result result = Slackline.replan(problem, running.build(), options, Budget.unlimited());
            List<Move> moves = result.moves().orElseThrow();
            assertTrue(result.feasible());
            assertEquals(1.2, result.cost(), 1e-9);
            assertEquals(
                    List.of(Optional.empty(), Optional.empty(), Optional.empty()),
                    moves.stream().map(Move::from).toList());
            assertEquals(
                    2,
                    result.placement().assignments().values().stream()
                            .filter("suspect"::equals)
                            .count());
            assertTrue(Slackline.evaluate(problem, result.placement()).feasible());
        }
    }

    @Example
    void nothingArrivesOnTheCordonedNodesOfAFleet() {
        Generator fleet = Generator.of("fleet").vertices(300).seed(1);
        Problem problem = cordoned(fleet.generate(), 0x2492492492492492L);
        for (String figure : List.of("latency", "traffic", "imbalance")) {
            Result result = Slackline.replan(
                    problem, fleet.placement(), SEARCH.withObjective(Objective.parse(figure)), Budget.unlimited());
            Invariants.checkResult(problem, result);
            assertTrue(result.feasible() && !result.moves().orElseThrow().isEmpty(), figure);
        }
    }

    @Property(tries = 40, seed = "1")
    void aFreshPlacementLeavesThemEmpty(@ForAll("tiny") Problem given, @ForAll long seed) {
        Problem problem = cordoned(given, seed);
        Invariants.checkOptimal(problem, Objective.LATENCY, Slackline.place(problem, SEARCH));
    }

    @Property(tries = 60, seed = "2")
    void aRePlacementIsFeasibleIfAnyIsAndClaimsNothingFalse(@ForAll("tiny") Problem given, @ForAll long seed) {
        Problem problem = cordoned(given, seed >>> 8);
        Placement running = Walk.scattered(new Expansion(problem), seed).placement();
        Result result =
                Slackline.replan(problem, running, SEARCH, Budget.unlimited().withMinGain(0));
        BruteForce all = new BruteForce(problem, running, List.of());
        Expect.about(problem, () -> {
            Invariants.checkClaims(all, Objective.LATENCY, result, ResultAudit.check(problem, result));
            Expect.same("the feasibility", all.least("latency").isPresent(), result.feasible());
        });
    }

    /** Cordons the nodes that the bits name. */
    private static Problem cordoned(Problem problem, long bits) {
        List<Node> nodes = problem.cluster().members();
        Problem changed = problem;
        for (int k = 0; k < nodes.size(); k++) {
            if ((bits >>> k & 1) == 1) {
                changed = changed.withNode(nodes.get(k).id(), node -> node.cordoned(true));
            }
        }
        return changed;
    }
}
