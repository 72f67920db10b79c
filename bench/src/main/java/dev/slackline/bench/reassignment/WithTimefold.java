package dev.slackline.bench.reassignment;

import ai.timefold.solver.core.api.domain.entity.PlanningEntity;
import ai.timefold.solver.core.api.domain.solution.PlanningEntityCollectionProperty;
import ai.timefold.solver.core.api.domain.solution.PlanningScore;
import ai.timefold.solver.core.api.domain.solution.PlanningSolution;
import ai.timefold.solver.core.api.domain.solution.cloner.SolutionCloner;
import ai.timefold.solver.core.api.domain.valuerange.ValueRangeProvider;
import ai.timefold.solver.core.api.domain.variable.PlanningVariable;
import ai.timefold.solver.core.api.score.buildin.hardsoftlong.HardSoftLongScore;
import ai.timefold.solver.core.api.solver.SolverFactory;
import ai.timefold.solver.core.config.heuristic.selector.move.composite.UnionMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.ChangeMoveSelectorConfig;
import ai.timefold.solver.core.config.heuristic.selector.move.generic.SwapMoveSelectorConfig;
import ai.timefold.solver.core.config.localsearch.LocalSearchPhaseConfig;
import ai.timefold.solver.core.config.localsearch.decider.acceptor.LocalSearchAcceptorConfig;
import ai.timefold.solver.core.config.localsearch.decider.forager.LocalSearchForagerConfig;
import ai.timefold.solver.core.config.score.director.ScoreDirectorFactoryConfig;
import ai.timefold.solver.core.config.solver.EnvironmentMode;
import ai.timefold.solver.core.config.solver.SolverConfig;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The challenge in Timefold: changes and swaps from the original assignment, scored by an incremental calculator. */
public final class WithTimefold {
    private WithTimefold() {}

    /** A process as a planning entity. */
    @PlanningEntity
    public static final class PlacedProcess {
        final int number;

        @PlanningVariable
        public Integer machine;

        PlacedProcess(int number, Integer machine) {
            this.number = number;
            this.machine = machine;
        }
    }

    /** The planning solution. */
    @PlanningSolution(solutionCloner = Cloner.class)
    public static final class Assignment {
        final Challenge challenge;

        @ValueRangeProvider
        public final List<Integer> machines;

        @PlanningEntityCollectionProperty
        public final List<PlacedProcess> processes;

        @PlanningScore
        public @Nullable HardSoftLongScore score;

        Assignment(Challenge challenge, List<Integer> machines, int[] machineOf) {
            this.challenge = challenge;
            this.machines = machines;
            processes = IntStream.range(0, machineOf.length)
                    .mapToObj(process -> new PlacedProcess(process, machines.get(machineOf[process])))
                    .toList();
        }

        int[] machineOf() {
            return processes.stream().mapToInt(process -> process.machine).toArray();
        }
    }

    /** Timefold's own cloner works by reflection. */
    public static final class Cloner implements SolutionCloner<Assignment> {
        @Override
        public Assignment cloneSolution(Assignment original) {
            Assignment clone = new Assignment(original.challenge, original.machines, original.machineOf());
            clone.score = original.score;
            return clone;
        }
    }

    /** The best of one solver for each thread, since the open edition searches on one. Returns each process's machine. */
    static int[] solve(Challenge challenge, Duration limit, int threads, long seed) {
        return IntStream.range(0, threads)
                .parallel()
                .mapToObj(thread -> solve(challenge, limit, seed * threads + thread))
                .min(Comparator.comparingLong(
                        machineOf -> Scorer.cost(challenge, machineOf).orElse(Long.MAX_VALUE)))
                .orElseThrow();
    }

    private static int[] solve(Challenge challenge, Duration limit, long seed) {
        long costOfMachine = Scorer.cost(challenge, challenge.original).orElseThrow() / challenge.machines.size();
        // A soft temperature of this order did best; late acceptance, over 200 or 1,000 steps, did worse.
        LocalSearchAcceptorConfig acceptor = new LocalSearchAcceptorConfig()
                .withSimulatedAnnealingStartingTemperature("0hard/" + costOfMachine / 5 + "soft");
        SolverConfig config = new SolverConfig()
                .withEnvironmentMode(EnvironmentMode.NO_ASSERT)
                .withSolutionClass(Assignment.class)
                .withEntityClasses(PlacedProcess.class)
                .withScoreDirectorFactory(
                        new ScoreDirectorFactoryConfig().withIncrementalScoreCalculatorClass(IncrementalScorer.class))
                .withPhases(new LocalSearchPhaseConfig()
                        .withMoveSelectorConfig(new UnionMoveSelectorConfig()
                                .withMoveSelectors(new ChangeMoveSelectorConfig(), new SwapMoveSelectorConfig()))
                        .withAcceptorConfig(acceptor)
                        .withForagerConfig(new LocalSearchForagerConfig().withAcceptedCountLimit(1)))
                .withRandomSeed(seed)
                .withTerminationSpentLimit(limit);
        List<Integer> machines =
                IntStream.range(0, challenge.machines.size()).boxed().toList();
        return SolverFactory.<Assignment>create(config)
                .buildSolver()
                .solve(new Assignment(challenge, machines, challenge.original))
                .machineOf();
    }
}
