package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import ai.timefold.solver.core.api.score.calculator.IncrementalScoreCalculator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Timefold's fastest kind of scoring: an incremental calculator, which hands each change to a {@link Ledger}. */
public final class PlanScorer implements IncrementalScoreCalculator<Plan, HardMediumSoftLongScore> {
    private @Nullable Ledger ledger;

    @Override
    public void resetWorkingSolution(Plan plan) {
        ledger = new Ledger(plan.costs, plan.arcs);
        plan.tasks.forEach(this::afterEntityAdded);
    }

    @Override
    public void beforeEntityAdded(Object entity) {}

    @Override
    public void afterEntityAdded(Object entity) {
        if (entity instanceof Task task && task.node != null) {
            ledger().insert(task.vertex, task.node);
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
            ledger().retract(task.vertex);
        }
    }

    @Override
    public void afterEntityRemoved(Object entity) {}

    @Override
    public HardMediumSoftLongScore calculateScore() {
        return ledger().score();
    }

    private Ledger ledger() {
        return Objects.requireNonNull(ledger);
    }
}
