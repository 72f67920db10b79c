package dev.slackline.cli.report;

import dev.slackline.online.Rescale;
import dev.slackline.simulator.ApplicationFigures;
import dev.slackline.simulator.Decision;
import dev.slackline.simulator.Period;
import dev.slackline.simulator.Simulation;
import dev.slackline.simulator.TupleCounts;
import java.util.List;

/** What {@code simulate --json} prints. */
public final class SimulationJson {
    private SimulationJson() {}

    /** One run on one line. */
    public static String of(Simulation run) {
        return new Json()
                .with("version", 1)
                .with("controller", run.controller())
                .with("seed", run.seed())
                .with("duration", run.duration())
                .with("feasible", run.initialResult().feasible())
                .with(
                        "applications",
                        run.applications().stream()
                                .map(SimulationJson::application)
                                .toList())
                .with("energy", run.energy())
                .with("moves", run.moves())
                .with("tuples", run.tuples().offered())
                .with("events", run.events())
                .with("tupleCounts", counts(run.tuples()))
                .with("phases", periods(run.phases()))
                .with(
                        "decisions",
                        run.decisions().stream().map(SimulationJson::decision).toList())
                .toString();
    }

    static List<Json> periods(List<Period> periods) {
        return periods.stream()
                .map(period -> new Json()
                        .with("start", period.start())
                        .with("end", period.end())
                        .with("offered", period.offered())
                        .with("throughput", period.throughput())
                        .with("meanLatency", period.meanLatency().orElse(Double.NaN))
                        .with("power", period.power())
                        .with("nodesOn", period.nodesOn())
                        .with("utilization", period.utilization())
                        .with("moves", period.moves()))
                .toList();
    }

    private static Json application(ApplicationFigures figures) {
        return new Json()
                .with("id", figures.id())
                .with("meanLatency", figures.meanLatency())
                .with("p50", figures.p50())
                .with("p99", figures.p99())
                .with("throughput", figures.throughput());
    }

    private static Json counts(TupleCounts tuples) {
        return new Json()
                .with("offered", tuples.offered())
                .with("emitted", tuples.emitted())
                .with("refused", tuples.refused())
                .with("processed", tuples.processed())
                .with("lost", tuples.lost())
                .with("pending", tuples.pending())
                .with("delivered", tuples.delivered());
    }

    private static Json decision(Decision decision) {
        return new Json()
                .with("time", decision.time())
                .with("moves", decision.moves())
                .with(
                        "rescales",
                        decision.rescales().stream()
                                .map(SimulationJson::rescale)
                                .toList())
                .with("reason", decision.reason());
    }

    private static Json rescale(Rescale rescale) {
        return new Json()
                .with("application", rescale.application())
                .with("operator", rescale.operator())
                .with("before", rescale.before())
                .with("after", rescale.after());
    }
}
