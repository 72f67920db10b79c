package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import ai.timefold.solver.core.api.solver.Solver;
import ai.timefold.solver.core.api.solver.SolverFactory;
import ai.timefold.solver.core.config.constructionheuristic.ConstructionHeuristicPhaseConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.composite.UnionMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.factory.MoveIteratorFactoryConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.ChangeMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.PillarChangeMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.PillarSwapMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.RuinRecreateMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.SubPillarType;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.SwapMoveSelectorConfig;
import ai.timefold.solver.core.config.localsearch.LocalSearchPhaseConfig;
import ai.timefold.solver.core.config.localsearch.decider.acceptor.LocalSearchAcceptorConfig;
import ai.timefold.solver.core.config.localsearch.decider.forager.LocalSearchForagerConfig;
import ai.timefold.solver.core.config.score.director.ScoreDirectorFactoryConfig;
import ai.timefold.solver.core.config.solver.EnvironmentMode;
import ai.timefold.solver.core.config.solver.SolverConfig;
import dev.slackline.internal.graph.Graph;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Timefold's solver: first fit in topological order, and then local search over changes, swaps, pillars, ruin and recreate,
 * and {@link NeighbourMoves}.
 */
public record TimefoldPlacer(Graph graph, boolean forPower) implements Placer {
    private static final int MOST_VERTICES_FOR_LATE_ACCEPTANCE = 400;

    public TimefoldPlacer {
        Plan.of(graph, forPower, vertex -> null);
    }

    @Override
    public Optional<int[]> place(int @Nullable [] start, Duration limit, long seed, Listener onImprovement) {
        SolverConfig config = model().withPhases(new ConstructionHeuristicPhaseConfig(), localSearch())
                .withRandomSeed(seed)
                .withTerminationSpentLimit(limit);
        Solver<Plan> solver = SolverFactory.<Plan>create(config).buildSolver();
        Plan plan = Plan.of(graph, forPower, vertex -> start == null ? null : start[vertex]);
        long began = System.nanoTime();
        solver.addEventListener(event -> {
            HardMediumSoftLongScore score = event.getNewBestSolution().score;
            if (event.isNewBestSolutionInitialized() && score != null && score.isFeasible()) {
                onImprovement.improved((System.nanoTime() - began) / 1e9, -score.mediumScore() / Occupancy.SCALE);
            }
        });
        Plan best = solver.solve(plan);
        if (best.score == null
                || !best.score.isFeasible()
                || best.tasks.stream().anyMatch(task -> task.node == null)) {
            return Optional.empty();
        }
        return Optional.of(best.tasks.stream()
                .mapToInt(task -> Objects.requireNonNull(task.node))
                .toArray());
    }

    static SolverConfig model() {
        return new SolverConfig()
                .withEnvironmentMode(EnvironmentMode.NO_ASSERT)
                .withSolutionClass(Plan.class)
                .withEntityClasses(Task.class)
                .withScoreDirectorFactory(
                        new ScoreDirectorFactoryConfig().withIncrementalScoreCalculatorClass(PlanScorer.class));
    }

    /** The rarer a kind of move, the more it costs to try. */
    private LocalSearchPhaseConfig localSearch() {
        // A whole node's tasks move to save power, and seldom to save time.
        double pillars = forPower ? 0.3 : 0.02;
        return new LocalSearchPhaseConfig()
                .withMoveSelectorConfig(new UnionMoveSelectorConfig()
                        .withMoveSelectors(
                                new ChangeMoveSelectorConfig().withFixedProbabilityWeight(1.0),
                                new SwapMoveSelectorConfig().withFixedProbabilityWeight(1.0),
                                new MoveIteratorFactoryConfig()
                                        .withMoveIteratorFactoryClass(NeighbourMoves.class)
                                        .withFixedProbabilityWeight(4.0),
                                new PillarChangeMoveSelectorConfig()
                                        .withSubPillarType(SubPillarType.NONE)
                                        .withFixedProbabilityWeight(pillars),
                                new PillarSwapMoveSelectorConfig()
                                        .withSubPillarType(SubPillarType.NONE)
                                        .withFixedProbabilityWeight(pillars),
                                new RuinRecreateMoveSelectorConfig()
                                        .withMinimumRuinedCount(2)
                                        .withMaximumRuinedCount(8)
                                        .withFixedProbabilityWeight(0.001)))
                .withAcceptorConfig(acceptor())
                .withForagerConfig(new LocalSearchForagerConfig().withAcceptedCountLimit(1));
    }
    /** For each kind of problem, what did best of several lengths of late acceptance and temperatures of annealing. */
    private LocalSearchAcceptorConfig acceptor() {
        LocalSearchAcceptorConfig acceptor = new LocalSearchAcceptorConfig();
        if (forPower) {
            return acceptor.withSimulatedAnnealingStartingTemperature("0hard/20000000000000medium/10000000000soft");
        }
        if (graph.applicationCount > 1) {
            return acceptor.withSimulatedAnnealingStartingTemperature("0hard/300000medium/100000000soft");
        }
        return graph.vertexCount <= MOST_VERTICES_FOR_LATE_ACCEPTANCE
                ? acceptor.withLateAcceptanceSize(400)
                : acceptor.withSimulatedAnnealingStartingTemperature("0hard/10000000medium/3000000000soft");
    }
}
