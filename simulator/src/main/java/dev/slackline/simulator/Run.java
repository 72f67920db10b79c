package dev.slackline.simulator;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.simulator.engine.Engine;
import dev.slackline.simulator.engine.Flow;
import dev.slackline.simulator.engine.Gauge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** One run of a pipelined problem: stops the engine whenever there is something to read or to change. */
final class Run {
    /** Many hours of work. Far above it, arrivals come so close together that the clock could not advance. */
    private static final double MOST_OFFERED = 1e11;

    private final Scenario scenario;
    private final Engine engine;
    private final Recorder recorder;
    private final ArrayDeque<Change> changes;
    private final double duration;
    private final double warmUp;

    Run(Problem problem, Placement placement, Scenario scenario, List<Change> changes) {
        this.scenario = scenario;
        this.changes = new ArrayDeque<>(changes);
        duration = Scenario.seconds(scenario.duration());
        warmUp = Scenario.seconds(scenario.warmUp());
        refuseEndlessRun(problem);
        engine = new Engine(
                problem,
                placement,
                scenario.seed(),
                scenario.queueCapacity(),
                Scenario.seconds(scenario.restartTime()));
        recorder = new Recorder(placement, engine.read(), scenario.listener());
    }

    private void refuseEndlessRun(Problem problem) {
        DoubleStream declared = problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .mapToDouble(Operator::rate);
        DoubleStream traced =
                changes.stream().mapToDouble(change -> change instanceof Change.Rate rate ? rate.rate() : 0);
        double peak = DoubleStream.concat(declared, traced).reduce(0, Math::max);
        if (peak * duration > MOST_OFFERED) {
            throw new InvalidInputException(
                    "simulation",
                    String.format(
                            Locale.ROOT,
                            "%.3g tuples/s for %.3g s is more than the limit of %.0e tuples; choose a shorter duration",
                            peak,
                            duration,
                            MOST_OFFERED));
        }
    }

    Simulation play() {
        double now = 0;
        int slice = 1;
        while (now < duration) {
            applyChanges(now);
            double sliceEnd = duration * ((double) slice / Recorder.SLICES);
            double nextChange = changes.isEmpty()
                    ? duration
                    : Math.min(duration, changes.element().time());
            now = Math.min(Math.min(sliceEnd, nextChange), now < warmUp ? warmUp : duration);
            engine.runUntil(now);
            if (now == sliceEnd) {
                recorder.endSlice(engine.read());
                slice++;
            }
            if (now == nextChange) {
                recorder.endPhase(engine.read());
            }
            if (now == warmUp) {
                engine.gauges().values().forEach(Gauge::restartWindow);
            }
        }
        return new Simulation(scenario, recorder, figures(), new TupleCounts(engine.census()), engine.events());
    }

    private void applyChanges(double now) {
        while (!changes.isEmpty() && changes.element().time() <= now) {
            Change change = changes.remove();
            if (change instanceof Change.Rate rate) {
                engine.setRate(rate.application(), rate.operator(), rate.rate());
            } else if (change instanceof Change.Outage outage) {
                engine.setDown(outage.node(), outage.down());
            }
        }
    }

    private List<ApplicationFigures> figures() {
        List<ApplicationFigures> figures = new ArrayList<>();
        engine.gauges().forEach((id, gauge) -> {
            Flow flow = gauge.window();
            double throughput = flow.completed() / (duration - warmUp);
            figures.add(new ApplicationFigures(
                    id, flow.meanAge(), gauge.ageQuantile(0.5), gauge.ageQuantile(0.99), throughput));
        });
        return figures;
    }
}
