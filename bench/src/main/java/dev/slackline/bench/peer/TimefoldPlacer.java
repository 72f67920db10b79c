package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.solver.SolverFactory;
import ai.timefold.solver.core.config.constructionheuristic.ConstructionHeuristicPhaseConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.composite.UnionMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.factory.MoveIteratorFactoryConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.ChangeMoveSelectorConfig;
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

/** Timefold's solver: first fit in topological order, and then local search over changes, swaps and {@link NeighbourMoves}. */
public final class TimefoldPlacer {
    private static final int MOST_VERTICES_FOR_LATE_ACCEPTANCE = 400;

    private TimefoldPlacer() {}

    /** The node of each vertex in the best plan, unless the time did not suffice for a whole one. */
    public static Optional<int[]> place(Graph graph, Duration time) {
        SolverConfig config = model().withPhases(new ConstructionHeuristicPhaseConfig(), localSearch(graph))
                .withTerminationSpentLimit(time);
        Plan best = SolverFactory.<Plan>create(config).buildSolver().solve(Plan.of(graph, vertex -> null));
        if (best.tasks.stream().anyMatch(task -> task.node == null)) {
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

    private static LocalSearchPhaseConfig localSearch(Graph graph) {
        return new LocalSearchPhaseConfig()
                .withMoveSelectorConfig(new UnionMoveSelectorConfig()
                        .withMoveSelectors(
                                new ChangeMoveSelectorConfig().withFixedProbabilityWeight(1.0),
                                new SwapMoveSelectorConfig().withFixedProbabilityWeight(1.0),
                                new MoveIteratorFactoryConfig()
                                        .withMoveIteratorFactoryClass(NeighbourMoves.class)
                                        .withFixedProbabilityWeight(4.0)))
                .withAcceptorConfig(acceptor(graph))
                .withForagerConfig(new LocalSearchForagerConfig().withAcceptedCountLimit(1));
    }

    /** At each size, what did best in 10 s of four lengths of late acceptance and two temperatures of annealing. */
    private static LocalSearchAcceptorConfig acceptor(Graph graph) {
        return graph.vertexCount <= MOST_VERTICES_FOR_LATE_ACCEPTANCE
                ? new LocalSearchAcceptorConfig().withLateAcceptanceSize(400)
                : new LocalSearchAcceptorConfig()
                        .withSimulatedAnnealingStartingTemperature("0hard/10000000medium/3000000000soft");
    }
}
