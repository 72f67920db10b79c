package dev.slackline;

import dev.slackline.model.Problem;
import java.util.List;
import java.util.Optional;

/** A problem whose costs and rates come from {@link Counters}. Immutable. */
public final class MeasuredProblem {
    private final Problem problem;
    private final Optional<Result> running;
    private final List<String> notes;

    MeasuredProblem(Problem problem, Optional<Result> running, List<String> notes) {
        this.problem = problem;
        this.running = running;
        this.notes = List.copyOf(notes);
    }

    /** The problem, with what was measured in place of what it had. */
    public Problem problem() {
        return problem;
    }

    /** The placement that was running, and its figures. Absent if the counters lack an instance. */
    public Optional<Result> running() {
        return running;
    }

    /** A sentence for each thing that could not be measured, or that the model does not give back. */
    public List<String> notes() {
        return notes;
    }
}
