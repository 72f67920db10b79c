package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.domain.solution.PlanningEntityCollectionProperty;
import ai.timefold.solver.core.api.domain.solution.PlanningScore;
import ai.timefold.solver.core.api.domain.solution.PlanningSolution;
import ai.timefold.solver.core.api.domain.solution.cloner.SolutionCloner;
import ai.timefold.solver.core.api.domain.valuerange.ValueRangeProvider;
import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import dev.slackline.internal.graph.Graph;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A placement as Timefold's planning solution. Its tasks are in topological order, which construction follows. */
@PlanningSolution(solutionCloner = Plan.Cloner.class)
public final class Plan {
    final Graph costs;
    final List<Arc> arcs;

    @ValueRangeProvider
    public final List<Integer> nodes;

    @PlanningEntityCollectionProperty
    public final List<Task> tasks;

    @PlanningScore
    public @Nullable HardMediumSoftLongScore score;

    /** Each new best plan is cloned, and Timefold's own cloner works by reflection. */
    public static final class Cloner implements SolutionCloner<Plan> {
        @Override
        public Plan cloneSolution(Plan plan) {
            Plan clone = new Plan(plan.costs, plan.arcs, plan.nodes, vertex -> plan.tasks.get(vertex).node);
            clone.score = plan.score;
            return clone;
        }
    }

    private Plan(Graph costs, List<Arc> arcs, List<Integer> nodes, IntFunction<@Nullable Integer> nodeOf) {
        this.costs = costs;
        this.arcs = arcs;
        this.nodes = nodes;
        tasks = IntStream.range(0, costs.vertexCount)
                .mapToObj(vertex -> new Task(vertex, nodeOf.apply(vertex)))
                .toList();
    }

    static Plan of(Graph costs, IntFunction<@Nullable Integer> nodeOf) {
        PlainProblems.require(costs);
        return new Plan(
                costs,
                Arc.of(costs),
                IntStream.range(0, costs.nodes.count).boxed().toList(),
                nodeOf);
    }
}
