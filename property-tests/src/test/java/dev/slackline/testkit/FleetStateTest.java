package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.slackline.datasets.Generator;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.Fleet;
import dev.slackline.internal.search.fleet.move.JobMoves;
import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Ruin;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.SearchState;
import dev.slackline.internal.search.fleet.state.Territory;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The running sums of the fleet search against the evaluator, which reads the whole placement. */
class FleetStateTest implements Generated {
    private static final List<String> FIGURES = List.of("latency", "traffic", "nodesUsed", "cost", "crossRackTraffic");

    @Property(tries = 300, seed = "1")
    void theStateFollowsEveryMoveOnAnyProblem(@ForAll("any") Problem given, @ForAll long seed) {
        Problem problem = given.toBuilder().timing(Timing.PIPELINED).build();
        Expect.about(problem, () -> follow(problem, graph -> Generated.randomNodes(graph, seed), seed));
    }

    @Property(tries = 30, seed = "2")
    void theStateFollowsEveryMoveOnAFleet(@ForAll long seed) {
        List<String> families = Generator.families().stream()
                .filter(family -> family.startsWith("fleet"))
                .toList();
        Generator fleet = Generator.of(families.get(Math.floorMod(seed, families.size())))
                .vertices(150)
                .seed(Math.floorMod(seed, 1000));
        Problem problem = fleet.generate();
        Expect.about(
                problem, () -> follow(problem, graph -> new RunningPlacement(graph, fleet.placement()).nodeOf, seed));
    }

    /** Ruins and recreates, and keeps every other result. */
    private static void follow(Problem problem, Function<Graph, int[]> start, long seed) {
        Objective objective = Objective.of(FIGURES.get(Math.floorMod(seed >> 8, FIGURES.size())));
        Graph graph = Terms.compile(problem, objective);
        // An operator that is eligible nowhere breaks its rule in every placement, and the search leaves that out.
        if (!Fleet.suits(graph) || Arrays.stream(graph.rules.eligibleNodes).anyMatch(nodes -> nodes.length == 0)) {
            return;
        }
        Goal goal = new Goal(objective, graph);
        Units units = new Units(graph, null);
        NodeRows rows = new NodeRows(units, new FigureWeights(units, goal, 1), new int[graph.nodes.count]);
        SearchState state = new SearchState(units, rows, Parameters.DEFAULT);
        state.reset(rows, start.apply(graph));
        Territory territory = new Territory(units.graph);
        territory.takeAll();
        territory.reopen(state.assignment, true);
        Rng rng = new Rng(seed, 0);
        JobMoves moves = new JobMoves(state, territory, rng);
        double offset = state.objective()
                - weighted(rows, goal, Solution.of(graph, state.assignment.nodeOf, graph.vertices).score);
        for (int step = 0; step < 20; step++) {
            int[] before = state.assignment.nodeOf.clone();
            moves.make(List.of(Ruin.values()).get(rng.below(Ruin.values().length)), rng.below(graph.vertexCount));
            state.refresh();
            if (step % 2 == 0) {
                state.commit();
            } else {
                state.rollback();
                assertArrayEquals(before, state.assignment.nodeOf);
            }
            Score truth = Solution.of(graph, state.assignment.nodeOf, graph.vertices).score;
            double expected = weighted(rows, goal, truth);
            // A node that stays on costs the same in every placement, so the search leaves it out.
            boolean constantPart = goal.first() == Figure.COST;
            Expect.close(
                    "the objective for " + objective,
                    expected + (constantPart ? offset : 0),
                    state.objective(),
                    1e3 * (1 + expected));
            Expect.same(
                    "whether it is feasible, with excess " + Arrays.toString(truth.excess),
                    truth.feasible(),
                    state.isFeasible());
        }
    }

    private static double weighted(NodeRows rows, Goal goal, Score score) {
        Figure figure = goal.first();
        return goal.value(score, figure)
                * (figure.isLatency() ? rows.weights.perSecond : rows.weights.perSum[figure.index]);
    }
}
