package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.model.Placement;
import java.util.List;

/** What happened in one run. Its size does not grow with the duration. Immutable. */
public final class Simulation {
    private final Scenario scenario;
    private final Recorder recorder;
    private final List<ApplicationFigures> applications;
    private final TupleCounts tuples;
    private final long events;

    Simulation(
            Scenario scenario,
            Recorder recorder,
            List<ApplicationFigures> applications,
            TupleCounts tuples,
            long events) {
        this.scenario = scenario;
        this.recorder = recorder;
        this.applications = List.copyOf(applications);
        this.tuples = tuples;
        this.events = events;
    }

    /** The name of the controller that ran. */
    public String controller() {
        return scenario.controller();
    }

    /** The seed that repeats this run. */
    public long seed() {
        return scenario.seed();
    }

    /** The simulated seconds; for one pass of a task graph, its length. */
    public double duration() {
        return recorder.last().time();
    }

    /** The figures of each application, as declared. */
    public List<ApplicationFigures> applications() {
        return applications;
    }

    /** The joules that the cluster drew in the whole run. */
    public double energy() {
        return recorder.last().usage().joules();
    }

    /** How many times an instance was moved. */
    public long moves() {
        return recorder.last().moves();
    }

    /** Where the tuples of the whole run came from and went to. */
    public TupleCounts tuples() {
        return tuples;
    }

    /** How many events were simulated: a measure of the work that the run took. */
    public long events() {
        return events;
    }

    /** The run in at most 240 equal slices, for charts. */
    public List<Period> timeline() {
        return recorder.timeline();
    }

    /** The run cut at each time that the trace names: one phase if there is no trace. */
    public List<Period> phases() {
        return recorder.phases();
    }

    /** The controller's first 1,000 plans that changed something. */
    public List<Decision> decisions() {
        return recorder.decisions();
    }

    /** The placement at the start, with the model's figures for it under the trace's rows for time 0. */
    public Result initialResult() {
        return recorder.initialResult();
    }

    /** The placement at the end. After a rescale it has the instances of the last parallelism. */
    public Placement finalPlacement() {
        return recorder.placement();
    }
}
