package dev.slackline.bench.race;

import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.bench.Contenders;
import dev.slackline.bench.headline.Estimate;
import dev.slackline.datasets.Generator;
import dev.slackline.datasets.ProblemFiles;
import dev.slackline.datasets.TextFiles;
import dev.slackline.datasets.text.CsvTable;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The seeded fleets that {@code datasets/suite/best-known.csv} names, against the values there. */
public final class FleetSuite {
    /** The JIT compiler keeps a core busy for about ten seconds. */
    private static final int WARM_UP_ROUNDS = 5;

    private static final Path TABLE = Path.of(System.getProperty("checkout", "."), "datasets/suite/best-known.csv");
    private static final List<Duration> LIMITS = List.of(Duration.ofMillis(100), Duration.ofSeconds(1));

    /** The problem {@code fleet-tight-2500-1} is that family with 2,500 instances, from seed 1. */
    record Row(String problem, String objective, double best) {
        Problem generate() {
            String[] parts = problem.split("-(?=\\d)", -1);
            return Generator.of(parts[0])
                    .vertices(Integer.parseInt(parts[1]))
                    .seed(Long.parseLong(parts[2]))
                    .generate();
        }

        Result solve(String algorithm, Duration limit) {
            return Slackline.place(
                    generate(),
                    Contenders.choose(algorithm, Options.within(limit)).withObjective(Objective.parse(objective)));
        }
    }

    private final Path table;
    private final List<Row> rows = new ArrayList<>();

    public FleetSuite() {
        this(TABLE);
    }

    FleetSuite(Path table) {
        this.table = table;
        CsvTable csv = TextFiles.read(
                table,
                text -> new CsvTable(
                        text, List.of(List.of("problem"), List.of("objective"), List.of("best")), List.of()));
        for (CsvTable.Row row : csv.rows()) {
            String best = row.cell("best");
            rows.add(new Row(
                    row.required("problem"),
                    row.required("objective"),
                    best.isEmpty()
                            ? Double.POSITIVE_INFINITY
                            : csv.numerals("best").parse(best, row.place(), "best value")));
        }
    }

    List<Row> rows() {
        return rows;
    }

    /** One warm run of each row at each limit, in Markdown. */
    public String measure(String algorithm) {
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            rows.forEach(row -> row.solve(algorithm, LIMITS.get(0)));
        }
        StringBuilder text = new StringBuilder(
                "| Objective | Limit | Feasible | Over the best known: geometric mean | Worst | Over its bound: median |\n|---|--:|--:|--:|--:|--:|\n");
        rows.stream()
                .collect(Collectors.groupingBy(Row::objective, LinkedHashMap::new, Collectors.toList()))
                .forEach((objective, own) ->
                        LIMITS.forEach(limit -> text.append(line(algorithm, objective, own, limit))));
        return text.toString();
    }

    private static String line(String algorithm, String objective, List<Row> rows, Duration limit) {
        DoubleSummaryStatistics logs = new DoubleSummaryStatistics();
        DoubleArrayList gaps = new DoubleArrayList();
        for (Row row : rows) {
            Result result = row.solve(algorithm, limit);
            if (result.feasible()) {
                logs.accept(Math.log(result.value(objective) / row.best));
                gaps.add(result.value(objective) / result.bound());
            }
        }
        gaps.sort(null);
        String start = "| `" + objective + "` | " + new Estimate((double) limit.toNanos(), 0).asTime() + " | "
                + gaps.size() + " of " + rows.size();
        return gaps.isEmpty()
                ? start + " | - | - | - |\n"
                : start
                        + String.format(
                                Locale.ROOT,
                                " | %.3f | %.3f | %.2f |\n",
                                Math.exp(logs.getAverage()),
                                Math.exp(logs.getMax()),
                                gaps.getDouble(gaps.size() / 2));
    }

    /** Searches each row for so long, and keeps the better of that and the known value. */
    public void renew(String algorithm, Duration limit) throws IOException {
        rows.replaceAll(row -> {
            Result result = row.solve(algorithm, limit);
            double value = result.value(row.objective);
            return result.feasible() && value < row.best ? new Row(row.problem, row.objective, value) : row;
        });
        Files.writeString(
                table,
                rows.stream()
                        .map(row -> row.problem + "," + row.objective + ","
                                + (Double.isFinite(row.best) ? Float.toString((float) row.best) : "") + "\n")
                        .collect(Collectors.joining("", "problem,objective,best\n", "")));
    }

    /** Writes each problem as a file, for {@code slackline compare}. */
    public void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (Row row : rows) {
            try (OutputStream out = Files.newOutputStream(folder.resolve(row.problem + ".json"))) {
                ProblemFiles.write(row.generate(), out);
            }
        }
    }
}
