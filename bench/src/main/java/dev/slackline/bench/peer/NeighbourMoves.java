package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.director.ScoreDirector;
import ai.timefold.solver.core.impl.domain.variable.descriptor.GenuineVariableDescriptor;
import ai.timefold.solver.core.impl.heuristic.move.Move;
import ai.timefold.solver.core.impl.heuristic.selector.move.factory.MoveIteratorFactory;
import ai.timefold.solver.core.impl.heuristic.selector.move.generic.ChangeMove;
import ai.timefold.solver.core.impl.heuristic.selector.move.generic.PillarChangeMove;
import ai.timefold.solver.core.impl.heuristic.selector.move.generic.SwapMove;
import ai.timefold.solver.core.impl.score.director.VariableDescriptorAwareScoreDirector;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;

/** Moves for Timefold that know the graph: one end of an edge joins the other, alone or in exchange for a task there; or all that a job has on one node moves as a pillar. */
public final class NeighbourMoves implements MoveIteratorFactory<Plan, Move<Plan>> {
    @Override
    public long getSize(ScoreDirector<Plan> director) {
        return 2L * director.getWorkingSolution().arcs.size();
    }

    @Override
    public Iterator<Move<Plan>> createOriginalMoveIterator(ScoreDirector<Plan> director) {
        throw new UnsupportedOperationException("these moves are only drawn at random");
    }

    @Override
    public Iterator<Move<Plan>> createRandomMoveIterator(ScoreDirector<Plan> director, Random random) {
        Plan plan = director.getWorkingSolution();
        GenuineVariableDescriptor<Plan> variable = ((VariableDescriptorAwareScoreDirector<Plan>) director)
                .getSolutionDescriptor()
                .findEntityDescriptorOrFail(Task.class)
                .getGenuineVariableDescriptor("node");
        return Stream.generate(() -> draw(plan, variable, random)).iterator();
    }

    private static Move<Plan> draw(Plan plan, GenuineVariableDescriptor<Plan> variable, Random random) {
        List<Task> tasks = plan.tasks;
        if (plan.arcs.isEmpty()) {
            return new ChangeMove<>(variable, any(tasks, random), any(plan.nodes, random));
        }
        if (plan.costs.applicationCount > 1 && random.nextInt(4) == 0) {
            return jobOnNode(plan, variable, random);
        }
        Arc arc = any(plan.arcs, random);
        boolean forward = random.nextBoolean();
        Task guest = tasks.get(forward ? arc.source() : arc.target());
        Task host = tasks.get(forward ? arc.target() : arc.source());
        for (int tries = random.nextBoolean() ? 4 * plan.nodes.size() : 0; tries > 0; tries--) {
            Task other = any(tasks, random);
            if (other.vertex != host.vertex && Objects.equals(other.node, host.node)) {
                return new SwapMove<>(List.of(variable), guest, other);
            }
        }
        return new ChangeMove<>(variable, guest, host.node);
    }

    /** It goes to another node of its job, or to any. */
    private static Move<Plan> jobOnNode(Plan plan, GenuineVariableDescriptor<Plan> variable, Random random) {
        Task member = any(plan.tasks, random);
        int job = plan.costs.applicationOf[member.vertex];
        List<Task> ofJob = plan.tasks.subList(plan.costs.firstVertexOf[job], plan.costs.firstVertexOf[job + 1]);
        List<Object> pillar = ofJob.stream()
                .filter(task -> Objects.equals(task.node, member.node))
                .map(Object.class::cast)
                .toList();
        return new PillarChangeMove<>(
                pillar, variable, random.nextBoolean() ? any(ofJob, random).node : any(plan.nodes, random));
    }

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
