package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Plan;
import dev.slackline.simulator.engine.Engine;
import dev.slackline.simulator.engine.Flow;
import dev.slackline.simulator.engine.Gauge;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One run of a pipelined problem: stops the engine whenever there is something to read, to change or to decide. */
final class Run {
    private final Scenario scenario;
    private final Controller controller;
    private final Engine engine;
    private final Observer observer;
    private final Recorder recorder;
    private final ArrayDeque<Change> changes;
    private final double duration;
    private final double warmUp;
    private int slices;
    private long looks;

    Run(Problem problem, Result start, Scenario scenario, Controller controller, List<Change> changes) {
        this.scenario = scenario;
        this.controller = controller;
        this.changes = new ArrayDeque<>(changes);
        duration = Scenario.seconds(scenario.duration());
        warmUp = Scenario.seconds(scenario.warmUp());
        engine = new Engine(
                problem,
                start.placement(),
                scenario.seed(),
                scenario.queueCapacity(),
                Scenario.seconds(scenario.restartTime()));
        // A draining node is either being emptied or lost already.
        Set<String> inUse = Set.copyOf(start.placement().assignments().values());
        problem.cluster().members().stream()
                .filter(node -> node.draining() && !inUse.contains(node.id()))
                .forEach(node -> engine.setDown(node.id(), true));
        observer = new Observer(problem);
        recorder = new Recorder(start, engine.read(), scenario.listener());
    }

    Simulation play() {
        double now = 0;
        while (now < duration) {
            while (now == nextChange()) {
                apply(changes.remove());
            }
            if (now == nextLook()) {
                consultController(now);
            }
            now = Math.min(Math.min(sliceEnd(), nextChange()), Math.min(nextLook(), now < warmUp ? warmUp : duration));
            engine.runUntil(now);
            takeReadings(now);
        }
        return new Simulation(scenario, recorder, figures(), new TupleCounts(engine.census()), engine.events());
    }

    private double sliceEnd() {
        return duration * ((slices + 1.0) / Recorder.SLICES);
    }

    private double nextChange() {
        return changes.isEmpty()
                ? duration
                : Math.min(duration, changes.element().time());
    }

    private double nextLook() {
        return scenario.isControlled()
                ? Scenario.seconds(scenario.controlInterval().multipliedBy(looks))
                : duration;
    }

    private void apply(Change change) {
        observer.note(change);
        if (change instanceof Change.Rate rate) {
            engine.setRate(rate.application(), rate.operator(), rate.rate());
        } else if (change instanceof Change.Outage outage) {
            engine.setDown(outage.node(), outage.down());
        }
    }

    private void consultController(double now) {
        looks++;
        Plan plan = controller.step(observer.look(now, recorder.placement(), engine.gauges()));
        if (plan.changes()) {
            Placement placement = plan.placement();
            recorder.decide(new Decision(now, engine.redeploy(placement), plan.reason()), placement);
        }
    }

    private void takeReadings(double now) {
        if (now == sliceEnd()) {
            recorder.endSlice(engine.read());
            slices++;
        }
        if (now == nextChange()) {
            recorder.endPhase(engine.read());
        }
        if (now == warmUp) {
            engine.gauges().values().forEach(Gauge::restartWindow);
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
