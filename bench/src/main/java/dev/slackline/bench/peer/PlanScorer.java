package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import ai.timefold.solver.core.api.score.calculator.IncrementalScoreCalculator;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Timefold's fastest kind of scoring, an incremental calculator. Hard is the overflow of the limits, medium the figure, and
 * soft a slope for where that is flat.
 */
public final class PlanScorer implements IncrementalScoreCalculator<Plan, HardMediumSoftLongScore> {
    private @Nullable Occupancy occupancy;

    /** Absent where no latency counts. */
    private @Nullable FinishTimes times;

    private boolean forPower;

    @Override
    public void resetWorkingSolution(Plan plan) {
        forPower = plan.forPower;
        occupancy = new Occupancy(plan.costs, plan.arcs);
        boolean timed = !forPower || Arrays.stream(plan.costs.maxLatency).anyMatch(Double::isFinite);
        times = timed ? new FinishTimes(plan.costs, plan.arcs, occupancy) : null;
        plan.tasks.forEach(this::afterEntityAdded);
    }

    @Override
    public void beforeEntityAdded(Object entity) {}

    @Override
    public void afterEntityAdded(Object entity) {
        if (entity instanceof Task task && task.node != null) {
            Objects.requireNonNull(occupancy).insert(task.vertex, task.node);
            changed(task.vertex, task.node);
        }
    }

    @Override
    public void beforeVariableChanged(Object entity, String variable) {
        beforeEntityRemoved(entity);
    }

    @Override
    public void afterVariableChanged(Object entity, String variable) {
        afterEntityAdded(entity);
    }

    @Override
    public void beforeEntityRemoved(Object entity) {
        if (entity instanceof Task task && task.node != null) {
            Objects.requireNonNull(occupancy).retract(task.vertex);
            changed(task.vertex, task.node);
        }
    }

    @Override
    public void afterEntityRemoved(Object entity) {}

    private void changed(int vertex, int node) {
        if (times != null) {
            times.changed(vertex, node);
        }
    }

    @Override
    public HardMediumSoftLongScore calculateScore() {
        Occupancy used = Objects.requireNonNull(occupancy);
        if (times == null) {
            return HardMediumSoftLongScore.of(-used.overflow, -used.power, used.concentration);
        }
        times.update();
        long hard = -used.overflow - times.lateness;
        return forPower
                ? HardMediumSoftLongScore.of(hard, -used.power, used.concentration)
                : HardMediumSoftLongScore.of(hard, -times.latency, -times.finishes);
    }
}
