package dev.slackline.simulator;

import dev.slackline.Options;
import dev.slackline.Slackline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import dev.slackline.simulator.engine.Reading;
import dev.slackline.simulator.engine.Replay;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs simulations. The same arguments give the same result. A run stays on the caller's thread and shares nothing with
 * other runs; interrupting that thread ends it with a {@link java.util.concurrent.CancellationException}.
 */
public final class Simulator {
    private Simulator() {}

    /**
     * Simulates a problem from the placement that the scenario's controller would start with.
     *
     * @throws InvalidInputException if the trace does not fit the problem
     */
    public static Simulation run(Problem problem, Scenario scenario) {
        return run(problem, Slackline.place(problem, Options.iterations(50)).placement(), scenario);
    }

    /**
     * Simulates a problem from a placement, which need not be feasible. A problem in {@link Timing#EXCLUSIVE} timing is
     * replayed as one pass.
     *
     * @throws InvalidInputException if the placement is not whole, or it or the trace does not fit the problem
     */
    public static Simulation run(Problem problem, Placement placement, Scenario scenario) {
        // Only so that a bad placement is refused in the same words as everywhere else.
        Slackline.evaluator(problem, placement);
        if (problem.timing() == Timing.EXCLUSIVE) {
            return replay(problem, placement, scenario);
        }
        return new Run(problem, placement, scenario, Names.resolve(scenario.trace(), problem)).play();
    }

    private static Simulation replay(Problem problem, Placement placement, Scenario scenario) {
        if (!scenario.trace().changes().isEmpty()) {
            throw new InvalidInputException(
                    "trace", "a problem in exclusive timing is one pass and takes no trace; use pipelined timing");
        }
        Replay replay = new Replay(problem, placement);
        List<Reading> readings = replay.readings(Recorder.SLICES);
        Recorder recorder = new Recorder(placement, readings.get(0), scenario.listener());
        readings.stream().skip(1).forEach(recorder::endSlice);
        recorder.endPhase(recorder.last());
        List<ApplicationFigures> figures = new ArrayList<>();
        replay.finishes().forEach((id, finish) -> {
            double passesPerSecond = finish == 0 ? 0 : Math.min(1 / finish, Double.MAX_VALUE);
            figures.add(new ApplicationFigures(id, finish, finish, finish, passesPerSecond));
        });
        return new Simulation(scenario, recorder, figures, new TupleCounts(replay.census()), replay.events());
    }
}
