package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.domain.solution.PlanningEntityCollectionProperty;
import ai.timefold.solver.core.api.domain.solution.PlanningScore;
import ai.timefold.solver.core.api.domain.solution.PlanningSolution;
import ai.timefold.solver.core.api.domain.solution.cloner.SolutionCloner;
import ai.timefold.solver.core.api.domain.valuerange.ValueRangeProvider;
import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A placement as Timefold's planning solution. Its tasks are in topological order, which construction follows. */
@PlanningSolution(solutionCloner = Plan.Cloner.class)
public final class Plan {
    final Graph costs;
    final List<Arc> arcs;
    final boolean forPower;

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
            Plan clone =
                    new Plan(plan.costs, plan.forPower, plan.arcs, plan.nodes, vertex -> plan.tasks.get(vertex).node);
            clone.score = plan.score;
            return clone;
        }
    }

    private Plan(
            Graph costs, boolean forPower, List<Arc> arcs, List<Integer> nodes, IntFunction<@Nullable Integer> nodeOf) {
        this.costs = costs;
        this.forPower = forPower;
        this.arcs = arcs;
        this.nodes = nodes;
        tasks = IntStream.range(0, costs.vertexCount)
                .mapToObj(vertex -> new Task(vertex, nodeOf.apply(vertex)))
                .toList();
    }

    static Plan of(Graph costs, boolean forPower, IntFunction<@Nullable Integer> nodeOf) {
        new Coverage("Timefold", costs)
                .onlyRules(
                        Rule.ELIGIBILITY,
                        Rule.RESOURCE,
                        Rule.THREAD,
                        Rule.CPU,
                        Rule.BANDWIDTH,
                        Rule.MAX_PER_NODE,
                        Rule.MAX_PER_RACK,
                        Rule.APART,
                        Rule.MAX_LATENCY)
                .without(forPower && costs.nodes.scalable, "lower power states");
        return new Plan(
                costs,
                forPower,
                Arc.of(costs),
                IntStream.range(0, costs.nodes.count).boxed().toList(),
                nodeOf);
    }
}
