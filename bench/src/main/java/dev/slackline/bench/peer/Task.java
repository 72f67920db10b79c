package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.domain.entity.PlanningEntity;
import ai.timefold.solver.core.api.domain.variable.PlanningVariable;
import org.jspecify.annotations.Nullable;

/** A vertex as Timefold's planning entity. */
@PlanningEntity
public final class Task {
    final int vertex;

    @PlanningVariable
    public @Nullable Integer node;

    Task(int vertex, @Nullable Integer node) {
        this.vertex = vertex;
        this.node = node;
    }
}
