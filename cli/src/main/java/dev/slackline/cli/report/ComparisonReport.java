package dev.slackline.cli.report;

import dev.slackline.cli.compare.CaseResults;
import dev.slackline.cli.compare.ComparisonTables;
import dev.slackline.cli.compare.Trial;
import dev.slackline.datasets.TextFiles;
import java.util.List;
import java.util.stream.IntStream;

/** Quality against time, and latency against power. */
public final class ComparisonReport {
    /** These keep the file under 5 MB. Past the first, runs lose their history; past the second, problems are sampled. */
    private static final int MOST_HISTORIES = 1500;

    private static final int MOST_RUNS = 25_000;

    private ComparisonReport() {}

    public static TextFiles.Content of(List<CaseResults> allResults, ComparisonTables tables) {
        int runs =
                allResults.stream().mapToInt(results -> results.trials().size()).sum();
        int stride = 1 + runs / MOST_RUNS;
        List<Json> problems = IntStream.iterate(0, index -> index < allResults.size(), index -> index + stride)
                .mapToObj(index -> problem(allResults.get(index), runs <= MOST_HISTORIES))
                .toList();
        String sample = stride == 1 ? "" : " One problem in " + stride + " is drawn.";
        String title = allResults.size() == 1 ? allResults.get(0).problem().name() : "Algorithms compared";
        return new Page("comparison", title, tables.scope())
                .table("Against the best run", tables.againstBest())
                .table("Against time", tables.againstTime())
                .chart(
                        "tradeoffs",
                        "Trade-offs",
                        "Lower left is better. Small marks are runs and large ones their geometric mean; hollow ones are not feasible."
                                + sample)
                .table("Against the reference", tables.againstReference())
                .table("Behind the reference", tables.losses())
                .table("Runs", tables.runs())
                .drawnBy(
                        new Json()
                                .with(
                                        "figure",
                                        allResults.get(0).trials().get(0).figure())
                                .with("problems", problems),
                        "comparison.js");
    }

    private static Json problem(CaseResults results, boolean withHistory) {
        return new Json()
                .with("name", results.problem().name())
                .with(
                        "runs",
                        results.trials().stream()
                                .map(trial -> run(trial, withHistory))
                                .toList());
    }

    /** A list, and floats, to save space. */
    private static List<Object> run(Trial trial, boolean withHistory) {
        List<List<Float>> history = trial.history().stream()
                .limit(withHistory ? Long.MAX_VALUE : 0)
                .map(step -> List.of((float) step.seconds(), (float) step.value()))
                .toList();
        return List.of(
                trial.algorithm(),
                trial.feasible(),
                (float) trial.seconds(),
                (float) trial.latency(),
                (float) trial.power(),
                history,
                (float) trial.value());
    }
}
