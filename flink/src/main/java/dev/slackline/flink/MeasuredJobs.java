package dev.slackline.flink;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;

/** What {@link Flink#measure} saw. Immutable and thread-safe. */
public final class MeasuredJobs {
    private final Problem problem;
    private final Placement running;
    private final List<String> notes;

    MeasuredJobs(Problem problem, Placement running, List<String> notes) {
        this.problem = problem;
        this.running = running;
        this.notes = List.copyOf(notes);
    }

    /** An application for each job, at the rates that it is offered. Each TaskManager costs 1, and so do some that could be added. */
    public Problem problem() {
        return problem;
    }

    /** The TaskManager of each subtask. */
    public Placement running() {
        return running;
    }

    /** A sentence for each thing that could not be measured, or that bears on a plan. */
    public List<String> notes() {
        return notes;
    }
}
