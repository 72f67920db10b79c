package dev.slackline.bench.scaling;

import dev.slackline.bench.scaling.FluidModel.Outcome;
import dev.slackline.bench.scaling.FluidModel.Scaler;
import dev.slackline.model.InvalidInputException;
import dev.slackline.simulator.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The controller beside a model of Flink's autoscaler, on profiles of rates. Each value holds until the next. */
public final class RescalingStudy {
    /** Each profile is scaled to keep so many instances busy on average. */
    private static final double MEAN_RATE = 10;

    private static final int SECONDS_PER_MINUTE = 60;
    private static final int MOST_MINUTES = 10_000_000;

    private static final List<Rule> RULES = List.of(
            new Rule("`slackline`", () -> new ControllerScaler(true)),
            new Rule("`slackline`, not told the backlog", () -> new ControllerScaler(false)),
            new Rule("Flink's rule, defaults", () -> new FlinkRule(FlinkRule.DEFAULTS)),
            new Rule("Flink's rule, tuned", () -> new FlinkRule(FlinkRule.TUNED)));

    private record Rule(String name, Supplier<Scaler> scaler) {}

    private RescalingStudy() {}

    public static String ofSyntheticProfiles() {
        Map<String, double[]> profiles = new LinkedHashMap<>();
        for (SyntheticRates shape : SyntheticRates.values()) {
            profiles.put(shape.name().toLowerCase(Locale.ROOT), shape.byMinute(1));
        }
        return markdown(profiles);
    }

    /** Of each {@code .csv} file in a folder. */
    public static String ofFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new InvalidInputException(folder.toString(), "it is no folder");
        }
        Map<String, double[]> profiles = new LinkedHashMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".csv"))
                    .sorted()
                    .forEach(file -> profiles.put(file.getFileName().toString(), byMinute(file)));
        }
        if (profiles.isEmpty()) {
            throw new InvalidInputException(folder.toString(), "it has no .csv file with the columns timestamp,value");
        }
        return markdown(profiles);
    }

    private static double[] byMinute(Path file) {
        NavigableMap<Double, Double> rates = Trace.read(file).totalRates();
        double minutes = rates.isEmpty() ? 0 : (rates.lastKey() - rates.firstKey()) / SECONDS_PER_MINUTE;
        double[] byMinute = IntStream.range(0, minutes > MOST_MINUTES ? 0 : (int) minutes)
                .mapToDouble(minute -> Objects.requireNonNull(
                                rates.floorEntry(rates.firstKey() + minute * SECONDS_PER_MINUTE))
                        .getValue())
                .toArray();
        if (Arrays.stream(byMinute).sum() == 0) {
            throw new InvalidInputException(
                    file.toString(), "it must be a profile of 1 to " + MOST_MINUTES + " minutes, with a value above 0");
        }
        return byMinute;
    }

    static double[] scaled(double[] rates) {
        double mean = Arrays.stream(rates).average().orElseThrow();
        return Arrays.stream(rates).map(rate -> rate / mean * MEAN_RATE).toArray();
    }

    private static String markdown(Map<String, double[]> profiles) {
        StringBuilder table =
                new StringBuilder("| Rule | Profile | Cost | Rescales a day | Late |\n|---|---|--:|--:|--:|\n");
        List<String> names = List.copyOf(profiles.keySet());
        for (Rule rule : RULES) {
            List<Outcome> outcomes = profiles.values().parallelStream()
                    .map(rates -> FluidModel.run(scaled(rates), rule.scaler.get()))
                    .toList();
            for (int k = 0; k < names.size(); k++) {
                table.append(row(rule, names.get(k), List.of(outcomes.get(k))));
            }
            table.append(row(rule, "mean", outcomes));
        }
        return table.toString();
    }

    private static String row(Rule rule, String profile, List<Outcome> outcomes) {
        return String.format(
                Locale.ROOT,
                "| %s | %s | %.2f | %.1f | %.2f%% |\n",
                rule.name,
                profile,
                mean(outcomes, Outcome::cost),
                mean(outcomes, Outcome::rescalesPerDay),
                100 * mean(outcomes, Outcome::late));
    }

    private static double mean(List<Outcome> outcomes, ToDoubleFunction<Outcome> figure) {
        return outcomes.stream().mapToDouble(figure).average().orElseThrow();
    }
}
