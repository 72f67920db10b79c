package dev.slackline.cli.text;

import dev.slackline.Violation;
import dev.slackline.datasets.text.ControlCharacters;
import dev.slackline.simulator.ApplicationFigures;
import dev.slackline.simulator.Decision;
import dev.slackline.simulator.Period;
import dev.slackline.simulator.Simulation;
import java.util.List;
import java.util.stream.Collectors;

/** Runs of one scenario under different controllers as tables, which the terminal and the HTML report share. */
public final class SimulationTables {
    private static final int MOST_ROWS = 120;
    private static final int MOST_VIOLATIONS = 12;

    private final List<Simulation> runs;

    public SimulationTables(List<Simulation> runs) {
        this.runs = runs;
    }

    public String toText(String name) {
        return ControlCharacters.spellOut(name) + ": " + scope() + "\n"
                + applications().toSection(MOST_ROWS)
                + totals().toSection()
                + phases().toSection(MOST_ROWS)
                + violations().toSection(MOST_VIOLATIONS);
    }

    public String scope() {
        // One pass of a task graph lasts as long as its placement makes it.
        String durations = runs.stream()
                .map(run -> Units.seconds(run.duration()))
                .distinct()
                .collect(Collectors.joining(", "));
        return durations + " simulated, seed " + runs.get(0).seed();
    }

    public Table applications() {
        Table table = new Table("llrrrr", "application", "controller", "mean latency", "p50", "p99", "throughput");
        for (int index = 0; index < runs.get(0).applications().size(); index++) {
            for (Simulation run : runs) {
                ApplicationFigures figures = run.applications().get(index);
                table.add(
                        figures.id(),
                        run.controller(),
                        Units.seconds(figures.meanLatency()),
                        Units.seconds(figures.p50()),
                        Units.seconds(figures.p99()),
                        Units.rate(figures.throughput()));
            }
        }
        return table;
    }

    public Table totals() {
        Table table = new Table("lrrrrr", "controller", "energy", "moves", "tuples offered", "refused", "lost");
        for (Simulation run : runs) {
            table.add(
                    run.controller(),
                    Units.scaled(run.energy(), "J"),
                    Units.number((double) run.moves()),
                    Units.number((double) run.tuples().offered()),
                    Units.number((double) run.tuples().refused()),
                    Units.number((double) run.tuples().lost()));
        }
        return table;
    }

    /** The spans between the trace's events; empty if there is only one. */
    public Table phases() {
        Table table = new Table(
                "lrlrrrrrr",
                "seconds",
                "offered",
                "controller",
                "mean latency",
                "throughput",
                "power",
                "nodes on",
                "load",
                "moves");
        int phases = runs.get(0).phases().size();
        for (int index = 0; phases > 1 && index < phases; index++) {
            boolean opens = true;
            for (Simulation run : runs) {
                Period phase = run.phases().get(index);
                table.add(
                        opens ? Units.number(phase.start()) + "-" + Units.number(phase.end()) : "",
                        opens ? Units.rate(phase.offered()) : "",
                        run.controller(),
                        Units.seconds(phase.meanLatency().orElse(Double.NaN)),
                        Units.rate(phase.throughput()),
                        Units.scaled(phase.power(), "W"),
                        Units.fixed(phase.nodesOn(), 1),
                        Units.percent(phase.utilization()),
                        Units.number((double) phase.moves()));
                opens = false;
            }
        }
        return table;
    }

    public Table decisions() {
        Table table = new Table("lrrl", "controller", "at", "moves", "why");
        for (Simulation run : runs) {
            for (Decision decision : run.decisions()) {
                table.add(
                        run.controller(),
                        Units.seconds(decision.time()),
                        Units.number(decision.moves()),
                        decision.reason());
            }
        }
        return table;
    }

    public Table violations() {
        Table table = new Table("lll", "controller", "violation at the start", "");
        for (int index = 0; index < runs.size(); index++) {
            for (Violation violation : runs.get(index).initialResult().violations()) {
                table.add(runs.get(index).controller(), violation.rule(), violation.message());
            }
        }
        return table;
    }
}
