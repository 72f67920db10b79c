package dev.slackline.simulator;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.online.Observation;
import dev.slackline.simulator.engine.ApplicationMetrics;
import dev.slackline.simulator.engine.FlowTotals;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts together what a controller sees: rates and nodes as the trace states them, and each application's latency and
 * throughput as measured since the last observation.
 */
final class ObservationCollector {
    private final Map<List<String>, Change.Rate> rates = new LinkedHashMap<>();
    private final Map<String, Boolean> outages = new HashMap<>();
    private final Map<String, FlowTotals> flowsAtLastObservation = new HashMap<>();
    private Problem problem;
    private double lastObservation;

    ObservationCollector(Problem problem) {
        this.problem = problem;
    }

    void note(Change change) {
        if (change instanceof Change.Rate rate) {
            rates.put(List.of(rate.application(), rate.operator()), rate);
        } else if (change instanceof Change.Outage outage) {
            outages.put(outage.node(), outage.down());
        }
    }

    /** Takes the problem of a plan that was made from the last look. */
    void rescale(Problem rescaled) {
        problem = rescaled;
    }

    Observation look(double time, Placement running, Map<String, ApplicationMetrics> metricsByApplication) {
        markOutages();
        Observation.Builder seen = Observation.builder(time, problem, running);
        rates.values().forEach(rate -> seen.outsideRate(rate.application(), rate.operator(), rate.rate()));
        if (time > lastObservation) {
            metricsByApplication.forEach(
                    (application, metrics) -> measure(seen, application, metrics.total(), time - lastObservation));
            lastObservation = time;
        }
        return seen.build();
    }

    /** Written into the problem, since an observation can say that a node is down but not that a draining one is up. */
    private void markOutages() {
        outages.forEach((node, down) -> problem = problem.withNode(node, fields -> fields.draining(down)));
        outages.clear();
    }

    private void measure(Observation.Builder seen, String application, FlowTotals total, double seconds) {
        FlowTotals flow = total.since(flowsAtLastObservation.getOrDefault(application, FlowTotals.NONE));
        flowsAtLastObservation.put(application, total);
        seen.throughput(application, flow.completed() / seconds);
        if (flow.delivered() > 0) {
            seen.latency(application, flow.meanAge());
        }
    }
}
