package dev.slackline.simulator;

import dev.slackline.Result;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Controller;
import dev.slackline.online.Plan;
import dev.slackline.simulator.engine.ApplicationMetrics;
import dev.slackline.simulator.engine.Engine;
import dev.slackline.simulator.engine.FlowTotals;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One run of a pipelined problem: stops the engine whenever there is something to read, to change or to decide. */
final class Run {
    private final Scenario scenario;
    private final Controller controller;
    private final Engine engine;
    private final ObservationCollector collector;
    private final Recorder recorder;
    private final ArrayDeque<Change> changes;
    private final double duration;
    private final double warmUp;
    private int slices;
    private long observations;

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
        collector = new ObservationCollector(problem);
        recorder = new Recorder(start, engine.read(), scenario.listener());
    }

    Simulation execute() {
        double now = 0;
        while (now < duration) {
            while (now == nextChange()) {
                apply(changes.remove());
            }
            if (now == nextObservation()) {
                consultController(now);
            }
            now = Math.min(
                    Math.min(sliceEnd(), nextChange()), Math.min(nextObservation(), now < warmUp ? warmUp : duration));
            engine.runUntil(now);
            takeSnapshots(now);
        }
        return new Simulation(scenario, recorder, figures(), new TupleCounts(engine.tupleTotals()), engine.events());
    }

    private double sliceEnd() {
        return duration * ((slices + 1.0) / Recorder.SLICES);
    }

    private double nextChange() {
        return changes.isEmpty()
                ? duration
                : Math.min(duration, changes.element().time());
    }

    private double nextObservation() {
        return scenario.isControlled()
                ? Scenario.seconds(scenario.controlInterval().multipliedBy(observations))
                : duration;
    }

    private void apply(Change change) {
        collector.note(change);
        if (change instanceof Change.Rate rate) {
            engine.setRate(rate.application(), rate.operator(), rate.rate());
        } else if (change instanceof Change.Outage outage) {
            engine.setDown(outage.node(), outage.down());
        }
    }

    private void consultController(double now) {
        observations++;
        Plan plan = controller.step(collector.look(now, recorder.placement(), engine.metricsByApplication()));
        if (plan.changes()) {
            Placement placement = plan.placement();
            if (!plan.rescales().isEmpty()) {
                collector.rescale(plan.problem());
            }
            int moves = engine.redeploy(plan.problem(), placement);
            recorder.decide(new Decision(now, moves, plan.rescales(), plan.reason()), placement);
        }
    }

    private void takeSnapshots(double now) {
        if (now == sliceEnd()) {
            recorder.endSlice(engine.read());
            slices++;
        }
        if (now == nextChange()) {
            recorder.endPhase(engine.read());
        }
        if (now == warmUp) {
            engine.metricsByApplication().values().forEach(ApplicationMetrics::restartWindow);
        }
    }

    private List<ApplicationFigures> figures() {
        List<ApplicationFigures> figures = new ArrayList<>();
        engine.metricsByApplication().forEach((id, metrics) -> {
            FlowTotals flow = metrics.window();
            double throughput = flow.completed() / (duration - warmUp);
            figures.add(new ApplicationFigures(
                    id, flow.meanAge(), metrics.ageQuantile(0.5), metrics.ageQuantile(0.99), throughput));
        });
        return figures;
    }
}
