package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import ai.timefold.solver.core.impl.domain.variable.descriptor.VariableDescriptor;
import ai.timefold.solver.core.impl.score.director.InnerScoreDirector;
import ai.timefold.solver.core.impl.solver.DefaultSolverFactory;
import dev.slackline.internal.graph.Graph;
import org.jspecify.annotations.Nullable;

/** Prices moves on Timefold's score director alone, without the cost of a solver's selectors, move objects and steps. */
public final class TimefoldPricer {
    private final Plan plan;
    private final InnerScoreDirector<Plan, HardMediumSoftLongScore> director;
    private final VariableDescriptor<Plan> variable;

    /** The latency is in seconds. */
    public record Price(boolean feasible, double latency) {}

    public TimefoldPricer(Graph graph, int[] nodeOf) {
        plan = Plan.of(graph, false, vertex -> nodeOf[vertex]);
        DefaultSolverFactory<Plan> factory = new DefaultSolverFactory<>(TimefoldPlacer.model());
        director = factory.<HardMediumSoftLongScore>getScoreDirectorFactory().buildScoreDirector();
        director.setWorkingSolution(plan);
        variable = factory.getSolutionDescriptor()
                .findEntityDescriptorOrFail(Task.class)
                .getVariableDescriptorOrFail("node");
    }

    public Price priceMove(int vertex, int node) {
        Task task = plan.tasks.get(vertex);
        Integer home = task.node;
        assign(task, plan.nodes.get(node));
        HardMediumSoftLongScore score = director.calculateScore().raw();
        assign(task, home);
        return new Price(score.isFeasible(), -score.mediumScore() / Occupancy.SCALE);
    }

    private void assign(Task task, @Nullable Integer node) {
        director.beforeVariableChanged(variable, task);
        task.node = node;
        director.afterVariableChanged(variable, task);
        director.triggerVariableListeners();
    }
}
