package dev.slackline.cli.compare;

import dev.slackline.cli.text.Table;
import dev.slackline.cli.text.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A comparison as tables, which the terminal and the HTML report share. */
public final class ComparisonTables {
    private static final int MOST_LOSSES = 12;

    private static final List<Double> MOMENTS = List.of(0.001, 0.01, 0.1, 1.0, 10.0);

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
                + againstTime().toSection() + againstReference.toSection()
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
                runs.get(0).trial().figure(),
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
                    Units.figure(trial.figure(), trial.value()),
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

    /** Each algorithm's mean ratio to the best as time passes; a dash until all of its runs are feasible. */
    public Table againstTime() {
        double longest =
                runs.stream().mapToDouble(run -> run.trial().seconds()).max().orElse(0);
        List<Double> moments =
                MOMENTS.stream().filter(seconds -> seconds < 10 * longest).toList();
        Table table = new Table(
                "l" + "r".repeat(moments.size()),
                Stream.concat(Stream.of("mean / best after"), moments.stream().map(Units::seconds))
                        .toArray(String[]::new));
        for (String algorithm : moments.size() > 1 ? standings.keySet() : Set.<String>of()) {
            table.add(Stream.concat(
                            Stream.of(algorithm), moments.stream().map(seconds -> meanAfter(algorithm, seconds)))
                    .toArray(String[]::new));
        }
        return table;
    }

    private String meanAfter(String algorithm, double seconds) {
        return Ratios.format(runs.stream()
                .filter(run -> run.trial().algorithm().equals(algorithm))
                .mapToDouble(run -> run.results().toBestAfter(run.trial(), seconds))
                .average()
                .orElseThrow());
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
        Table table = new Table("lrrrr", first + " is behind on", "seed", "reached", "reference", "ratio");
        for (Run run : losses) {
            if (run.trial().algorithm().equals(first)) {
                String figure = run.results().problem().referenceIsLatency()
                        ? "latency"
                        : run.trial().figure();
                table.add(
                        run.results().problem().name(),
                        Long.toString(run.trial().seed()),
                        Units.figure(figure, run.results().referenced(run.trial())),
                        Units.figure(figure, run.results().problem().reference()),
                        run.trial().feasible() ? Ratios.format(run.toReference()) : "not feasible");
            }
        }
        return table;
    }
}
