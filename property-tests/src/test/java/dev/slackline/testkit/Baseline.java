package dev.slackline.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoublePredicate;

/** Figures of an earlier run, in a file of {@code case,figure} lines that {@code -Drenew} rewrites. */
final class Baseline {
    private Baseline() {}

    /** The ratio of each figure to its stored one. */
    static Map<String, Double> ratios(String name, Map<String, Double> figures) throws IOException {
        Path file = Path.of("src", "test", "baseline", name + ".csv");
        if (Boolean.getBoolean("renew")) {
            Files.write(
                    file,
                    figures.entrySet().stream()
                            .map(row -> String.format(Locale.ROOT, "%s,%.10g", row.getKey(), row.getValue()))
                            .toList());
        }
        Map<String, Double> stored = new LinkedHashMap<>();
        for (String line : Files.readAllLines(file)) {
            int comma = line.lastIndexOf(',');
            stored.put(line.substring(0, comma), Double.parseDouble(line.substring(comma + 1)));
        }
        Expect.same("the list of cases in " + file, List.copyOf(figures.keySet()), List.copyOf(stored.keySet()));
        stored.replaceAll((key, before) -> before.equals(figures.get(key)) ? 1 : figures.get(key) / before);
        return stored;
    }

    static List<Map.Entry<String, Double>> those(Map<String, Double> ratios, DoublePredicate wanted) {
        return ratios.entrySet().stream()
                .filter(row -> wanted.test(row.getValue()))
                .toList();
    }
}
