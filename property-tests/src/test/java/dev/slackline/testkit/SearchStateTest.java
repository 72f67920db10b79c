package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.slackline.datasets.Generator;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.move.Exchange;
import dev.slackline.internal.search.move.Focus;
import dev.slackline.internal.search.move.Move;
import dev.slackline.internal.search.move.Reinsertion;
import dev.slackline.internal.search.move.Ruin;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.StrainLimit;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The running sums and limits of the large neighbourhood search against the evaluator, which reads the whole placement. */
class SearchStateTest implements Generated {
    private static final List<String> FIGURES =
            List.of("latency", "meanLatency", "power", "traffic", "nodesUsed", "cost", "crossRackTraffic", "imbalance");

    @Property(tries = 400, seed = "1")
    void theStateFollowsEveryMoveOnAnyProblem(@ForAll("any") Problem given, @ForAll long seed) {
        Problem problem = given.toBuilder().timing(Timing.PIPELINED).build();
        Expect.about(problem, () -> follow(problem, graph -> Generated.randomNodes(graph, seed), new Rng(seed, 0)));
    }

    @Property(tries = 400, seed = "3")
    void theStateFollowsEveryMoveUnderUsersRules(@ForAll("any") Problem given, @ForAll long seed) {
        Problem problem =
                OwnRules.add(given.toBuilder().timing(Timing.PIPELINED).build(), seed);
        Expect.about(problem, () -> follow(problem, graph -> Generated.randomNodes(graph, seed), new Rng(seed, 0)));
    }

    @Property(tries = 60, seed = "2")
    void theStateFollowsEveryMoveOnAFleet(@ForAll long seed) {
        List<String> families = Generator.families().stream()
                .filter(family -> family.startsWith("fleet") || family.equals("tiled"))
                .toList();
        Rng rng = new Rng(seed, 0);
        Generator fleet = Generator.of(families.get(rng.below(families.size())))
                .vertices(150)
                .seed(rng.below(1000));
        Problem problem = fleet.generate();
        Expect.about(
                problem, () -> follow(problem, graph -> new RunningPlacement(graph, fleet.placement()).nodeOf, rng));
    }

    /** Makes moves of every kind under two figures, in random DVFS states, and keeps every other result. */
    private static void follow(Problem problem, Function<Graph, int[]> startOf, Rng rng) {
        Objective objective = Objective.of(
                problem.rules().isEmpty() ? FIGURES.get(rng.below(FIGURES.size())) : OwnRules.FIRST_FIGURE,
                FIGURES.get(rng.below(FIGURES.size())),
                "throughput");
        Placement running = problem.rules().isEmpty()
                ? Placement.builder().build()
                : Walk.scattered(new Expansion(problem), 1).placement();
        Graph graph = Terms.compile(problem, objective, running);
        Goal goal = new Goal(objective, graph);
        // An operator that is eligible nowhere breaks its rule in every placement, and the search leaves that out.
        if (!new Strategy(graph, goal).admitsLns()
                || Arrays.stream(graph.rules.eligibleNodes).anyMatch(nodes -> nodes.length == 0)) {
            return;
        }
        int[] start = startOf.apply(graph);
        int[] states = IntStream.range(0, graph.nodes.count)
                .map(node -> rng.below(graph.nodes.stateCount(node)))
                .toArray();
        Migrations migrations = new Migrations(
                graph, start, start, new MigrationBudget(rng.below(2) == 0 ? 8 : 1000, 1e300, 1000, 1000));
        Units units = new Units(graph, migrations);
        StrainLimit strain = rng.below(3) == 0 ? new StrainLimit(0.3 + 0.5 * rng.fraction(), false) : StrainLimit.NONE;
        NodeRows rows = new NodeRows(units, new Weights(units, goal.figures, 1, 0.5), states, strain);
        SearchState state = new SearchState(units, rows, Parameters.DEFAULT);
        if (rng.below(2) == 0) {
            state.reset(rows, start);
        } else {
            fillJobByJob(state, rows, start);
        }
        Objects.requireNonNull(state.spending).price = 0;
        state.territory.takeAll();
        state.territory.reopen(true);
        List<Move> moves = movesOn(state, rng);
        Evaluation evaluation = new Evaluation(graph);
        double offset = state.objective() - weighted(rows, goal, evaluation.reset(start, states, graph.vertices));
        for (int step = 0; step < 20; step++) {
            int[] before = state.assignment.nodeOf.clone();
            moves.get(rng.below(moves.size())).make(Double.MAX_VALUE);
            state.refresh();
            if (step % 2 == 0) {
                state.commit();
            } else {
                state.rollback();
                assertArrayEquals(before, state.assignment.nodeOf);
            }
            Score truth = evaluation.reset(state.assignment.nodeOf).score(new Score());
            for (Figure figure : goal.figures.subList(0, goal.named - 1)) {
                // Traffic is what is left of all bytes, so its round-off is in proportion to those.
                double scale = figure.isLatency()
                        ? 0
                        : figure.kind == Figure.Kind.IMBALANCE
                                ? 100
                                : graph.dimensions.perRemoteByte[figure.index] * graph.allBytes();
                Expect.close(
                        figure.label,
                        goal.value(truth, figure),
                        state.value(figure),
                        scale + 1e-3 + goal.value(truth, figure));
            }
            // The search leaves out what a node that stays on costs, and lets power rise beyond full load.
            if (!goal.figures.subList(0, 2).contains(Figure.POWER)) {
                double expected = weighted(rows, goal, evaluation) + offset;
                Expect.close(
                        "the objective for " + objective,
                        expected,
                        state.objective(),
                        units.nodesFilled + Math.abs(offset));
            }
            Expect.same(
                    "whether it is feasible, with excess " + Arrays.toString(truth.excess),
                    truth.feasible()
                            && !Tolerance.exceeds(truth.strain, strain.share())
                            && new MigrationTracker(evaluation, migrations).isWithinBudget(),
                    state.isFeasible());
        }
    }

    /** As a first placement does. */
    private static void fillJobByJob(SearchState state, NodeRows rows, int[] nodeOf) {
        Graph graph = state.units.graph;
        state.clear(rows);
        state.latencies.suspendObjective();
        for (int job = 0; job < graph.applicationCount; job++) {
            IntStream.range(graph.firstVertexOf[job], graph.firstVertexOf[job + 1])
                    .forEach(vertex -> state.assign(vertex, nodeOf[vertex]));
            state.commit();
        }
        state.latencies.resumeObjective();
        state.commit();
    }

    private static List<Move> movesOn(SearchState state, Rng rng) {
        Focus focus = new Focus(state, rng);
        Reinsertion reinsertion = new Reinsertion(state, rng);
        List<Move> moves = new ArrayList<>(List.of(new Exchange(state, focus, rng)));
        for (Ruin.Scope scope : Ruin.Scope.values()) {
            Ruin ruin = new Ruin(scope, state, reinsertion, focus, rng);
            moves.add(threshold -> {
                ruin.makeAround(rng.below(state.assignment.nodeOf.length));
                return true;
            });
        }
        return moves;
    }

    private static double weighted(NodeRows rows, Goal goal, Evaluation evaluation) {
        Score score = evaluation.score(new Score());
        double sum = rows.weights.perSecond * score.latency + rows.weights.perMeanSecond * score.meanLatency;
        for (Figure figure : goal.figures) {
            sum += figure.index >= 0 ? rows.weights.perSum[figure.index] * goal.value(score, figure) : 0;
        }
        return sum;
    }
}
