package dev.slackline.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.DoublePredicate;

/**
 * The best figures ever recorded, in a file of {@code case,figure} lines. {@code -Drenew} enters new cases and better
 * figures, and never a worse one, so small losses cannot add up over renewals.
 */
final class Baseline {
    private final Path file;
    private final BinaryOperator<Double> better;

    Baseline(Path file, BinaryOperator<Double> better) {
        this.file = file;
        this.better = better;
    }

    static Baseline ofLeast(String name) {
        return new Baseline(fileOf(name), Math::min);
    }

    static Baseline ofGreatest(String name) {
        return new Baseline(fileOf(name), Math::max);
    }

    private static Path fileOf(String name) {
        return Path.of("src", "test", "baseline", name + ".csv");
    }

    /** The ratio of each figure to its stored one. */
    Map<String, Double> ratios(Map<String, Double> figures) throws IOException {
        if (Boolean.getBoolean("renew")) {
            renew(figures);
        }
        Map<String, Double> stored = read();
        Expect.same("the set of cases in " + file, figures.keySet(), stored.keySet());
        stored.replaceAll((key, best) -> best.equals(figures.get(key)) ? 1 : figures.get(key) / best);
        return stored;
    }

    /** Keeps the cases that {@code figures} lacks: a record is only ever dropped by hand. */
    void renew(Map<String, Double> figures) throws IOException {
        Map<String, Double> best = read();
        figures.forEach((key, figure) -> best.merge(key, figure, better));
        Files.write(
                file,
                best.entrySet().stream()
                        .map(row -> String.format(Locale.ROOT, "%s,%.10g", row.getKey(), row.getValue()))
                        .toList());
    }

    Map<String, Double> read() throws IOException {
        Map<String, Double> stored = new LinkedHashMap<>();
        for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
            int comma = line.lastIndexOf(',');
            stored.put(line.substring(0, comma), Double.parseDouble(line.substring(comma + 1)));
        }
        return stored;
    }

    static List<Map.Entry<String, Double>> those(Map<String, Double> ratios, DoublePredicate wanted) {
        return ratios.entrySet().stream()
                .filter(row -> wanted.test(row.getValue()))
                .toList();
    }
}
