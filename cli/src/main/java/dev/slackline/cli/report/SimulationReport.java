package dev.slackline.cli.report;

import dev.slackline.cli.text.SimulationTables;
import dev.slackline.datasets.TextFiles;
import dev.slackline.simulator.Simulation;
import java.util.List;

/** Latency, throughput, power and moves over time, with one line for each controller. */
public final class SimulationReport {
    private SimulationReport() {}

    public static TextFiles.Content of(String title, List<Simulation> runs, SimulationTables tables) {
        List<Json> timelines = runs.stream()
                .map(run -> new Json()
                        .with("controller", run.controller())
                        .with("timeline", SimulationJson.periods(run.timeline())))
                .toList();
        return new Page("simulation", title, tables.scope())
                .table("Applications", tables.applications())
                .chart("timeline", "Over time", "All applications together. Point at a chart for its figures.")
                .table("Totals", tables.totals())
                .table("Phases of the trace", tables.phases())
                .table("Decisions", tables.decisions())
                .warnings("Violations", tables.violations())
                .drawnBy(new Json().with("runs", timelines), "simulation.js");
    }
}
