package dev.slackline.cli.compare;

import dev.slackline.cli.text.Table;
import dev.slackline.cli.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A comparison as tables, which the terminal and the HTML report share. */
public final class ComparisonTables {
    private static final int MOST_LOSSES = 12;

    private record Run(CaseResults results, Trial trial) {
        double toReference() {
            return results.toReference(trial);
        }
    }

    /** One algorithm over all cases. */
    private static final class Standing {
        final Ratios toBest = new Ratios();
        final Ratios toBound = new Ratios();
        final Ratios toReference = new Ratios();
        int runs;
        int feasible;
        int proved;
        double seconds;
    }

    private final int problems;
    private final List<Run> runs = new ArrayList<>();
    private final List<Run> losses = new ArrayList<>();
    private final Map<String, Standing> standings = new LinkedHashMap<>();

    public ComparisonTables(List<CaseResults> allResults) {
        problems = allResults.size();
        for (CaseResults results : allResults) {
            results.trials().forEach(trial -> count(results, trial));
        }
        losses.sort(Comparator.comparingDouble(Run::toReference).reversed());
    }

    private void count(CaseResults results, Trial trial) {
        Run run = new Run(results, trial);
        runs.add(run);
        Standing standing = standings.computeIfAbsent(trial.algorithm(), unused -> new Standing());
        standing.runs++;
        standing.feasible += trial.feasible() ? 1 : 0;
        standing.proved += trial.feasible() && trial.proved() ? 1 : 0;
        standing.seconds += trial.seconds();
        standing.toBest.add(results.toBest(trial));
        standing.toBound.add(results.toBound(trial));
        if (!Double.isNaN(results.problem().reference())) {
            standing.toReference.add(run.toReference());
            if (!Ratios.reaches(run.toReference())) {
                losses.add(run);
            }
        }
    }

    public String toText(boolean summaryOnly) {
        Table againstReference = againstReference();
        return (summaryOnly ? "" : runs().toSection().substring(1) + "\n")
                + scope() + "\n"
                + againstBest().toSection()
                + againstReference.toSection()
                + losses().toSection(MOST_LOSSES);
    }

    /** What was run, and how to read the ratios. */
    public String scope() {
        return Units.count(problems, "problem") + ", " + Units.count(runs.size(), "run")
                + ". Ratios are of feasible runs; the best is by "
                + runs.get(0).trial().figure() + ".";
    }

    public Table runs() {
        boolean referenced = standings.values().stream().anyMatch(standing -> !standing.toReference.isEmpty());
        Table table = new Table(
                "llrlrrrrrr" + (referenced ? "r" : ""),
                "problem",
                "algorithm",
                "seed",
                "feasible",
                "latency",
                "/ best",
                "/ bound",
                "power",
                "traffic",
                "time",
                "/ reference");
        for (Run run : runs) {
            Trial trial = run.trial();
            table.add(
                    run.results().problem().name(),
                    trial.algorithm(),
                    Long.toString(trial.seed()),
                    !trial.feasible() ? "no" : trial.proved() ? "optimal" : "yes",
                    Units.seconds(trial.latency()),
                    Ratios.format(run.results().toBest(trial)),
                    Ratios.format(run.results().toBound(trial)),
                    Units.scaled(trial.power(), "W"),
                    Units.scaled(trial.traffic(), "B/s"),
                    Units.seconds(trial.seconds()),
                    Ratios.format(run.toReference()));
        }
        return table;
    }

    public Table againstBest() {
        Table table = new Table(
                "lrrrrrrrr",
                "algorithm",
                "feasible",
                "proved",
                "wins or ties",
                "behind",
                "mean / best",
                "worst",
                "mean / bound",
                "mean time");
        standings.forEach((algorithm, standing) -> table.add(
                algorithm,
                Units.number(standing.feasible) + " of " + Units.number(standing.runs),
                Units.number(standing.proved),
                standing.toBest.reached(),
                standing.toBest.behind(),
                standing.toBest.mean(),
                standing.toBest.worst(),
                standing.toBound.mean(),
                Units.seconds(standing.seconds / standing.runs)));
        return table;
    }

    public Table againstReference() {
        Table table = new Table(
                "lrrrrr", "against the reference", "at or better", "behind", "mean ratio", "geometric mean", "worst");
        standings.forEach((algorithm, standing) -> {
            Ratios ratios = standing.toReference;
            if (!ratios.isEmpty()) {
                table.add(
                        algorithm,
                        ratios.reached(),
                        ratios.behind(),
                        ratios.mean(),
                        ratios.geometricMean(),
                        ratios.worst());
            }
        });
        return table;
    }

    /** Where the first algorithm is behind the reference, worst first. */
    public Table losses() {
        String first = runs.get(0).trial().algorithm();
        Table table = new Table("lrrrr", first + " is behind on", "seed", "latency", "reference", "ratio");
        for (Run run : losses) {
            if (run.trial().algorithm().equals(first)) {
                table.add(
                        run.results().problem().name(),
                        Long.toString(run.trial().seed()),
                        Units.seconds(run.trial().latency()),
                        Units.seconds(run.results().problem().reference()),
                        run.trial().feasible() ? Ratios.format(run.toReference()) : "not feasible");
            }
        }
        return table;
    }
}
