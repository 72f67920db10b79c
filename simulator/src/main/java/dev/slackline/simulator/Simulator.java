package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.online.Controller;
import dev.slackline.online.Observation;
import dev.slackline.online.Plan;
import dev.slackline.simulator.engine.Snapshot;
import dev.slackline.simulator.engine.TaskGraphRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs simulations. The same arguments give the same result. Runs share nothing and may go on
 * side by side; interrupting the calling thread ends one with a {@link java.util.concurrent.CancellationException}.
 */
public final class Simulator {
    /** The first placement is a day old when the run starts, so that no cool-down is left of it. */
    private static final double FIRST_PLACEMENT_TIME = -86_400;

    private Simulator() {}

    /**
     * Simulates a problem from the placement that the scenario's controller makes for time 0; for {@code none}, {@code
     * abc} makes it.
     *
     * @throws InvalidInputException if the trace does not fit the problem
     */
    public static Simulation run(Problem problem, Scenario scenario) {
        List<Change> changes = checkedChanges(problem, scenario);
        Controller controller = scenario.startController();
        Plan first = controller.step(beforeTheStart(problem, changes));
        return play(
                first.rescales().isEmpty() ? problem : first.problem(),
                first.placement(),
                scenario,
                controller,
                changes);
    }

    /**
     * Simulates a problem from a placement, which need not be feasible. A problem in {@link Timing#EXCLUSIVE} timing is
     * replayed as one pass.
     *
     * @throws InvalidInputException if the placement is not whole, or it or the trace does not fit the problem
     */
    public static Simulation run(Problem problem, Placement placement, Scenario scenario) {
        return play(problem, placement, scenario, scenario.startController(), checkedChanges(problem, scenario));
    }

    /**
     * About how many tuples a run will handle, over all operators; 0 for one pass of a task graph. A run takes time in
     * proportion, and is refused above 10¹¹.
     *
     * @throws InvalidInputException if the trace does not fit the problem, or the run would be refused
     */
    public static double expectedTuples(Problem problem, Scenario scenario) {
        List<Change> changes = checkedChanges(problem, scenario);
        return problem.timing() == Timing.EXCLUSIVE ? 0 : new Workload(problem, changes, scenario).tuples();
    }

    /** The problem with the trace's rows for time 0, and nothing running. */
    private static Observation beforeTheStart(Problem problem, List<Change> changes) {
        ObservationCollector observer = new ObservationCollector(problem);
        changes.stream().takeWhile(change -> change.time() == 0).forEach(observer::note);
        return observer.look(FIRST_PLACEMENT_TIME, Placement.builder().build(), Map.of());
    }

    private static List<Change> checkedChanges(Problem problem, Scenario scenario) {
        List<Change> changes = NameResolver.resolve(scenario.trace(), problem);
        if (problem.timing() == Timing.PIPELINED) {
            new Workload(problem, changes, scenario).refuseIfEndless();
        } else if (!changes.isEmpty()) {
            throw new InvalidInputException(
                    "trace", "a problem in exclusive timing is one pass and takes no trace; use pipelined timing");
        }
        return changes;
    }

    private static Simulation play(
            Problem problem, Placement placement, Scenario scenario, Controller controller, List<Change> changes) {
        Result start = Slackline.evaluate(beforeTheStart(problem, changes).problem(), placement);
        return problem.timing() == Timing.EXCLUSIVE
                ? replay(start.admitted(), start, scenario)
                : new Run(problem, start, scenario, controller, changes).execute();
    }

    private static Simulation replay(Problem problem, Result start, Scenario scenario) {
        TaskGraphRun replay = new TaskGraphRun(problem, start.placement());
        List<Snapshot> snapshots = replay.snapshots(Recorder.SLICES);
        Recorder recorder = new Recorder(start, snapshots.get(0), scenario.listener());
        snapshots.stream().skip(1).forEach(recorder::endSlice);
        recorder.endPhase(recorder.last());
        List<ApplicationFigures> figures = new ArrayList<>();
        replay.finishes().forEach((id, finish) -> {
            double passesPerSecond = finish == 0 ? 0 : Math.min(1 / finish, Double.MAX_VALUE);
            figures.add(new ApplicationFigures(id, finish, finish, finish, passesPerSecond));
        });
        return new Simulation(scenario, recorder, figures, new TupleCounts(replay.tupleTotals()), replay.events());
    }
}
