package dev.slackline.bench.race;

import dev.slackline.bench.headline.Estimate;
import dev.slackline.bench.peer.Trajectory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The sides of a race in Markdown. A cell is the median over the seeds, and their range. */
final class RaceTable {
    private final List<Double> moments;
    private final Map<String, List<Trajectory>> sides = new LinkedHashMap<>();
    private List<Trajectory> ours = List.of();

    RaceTable(double seconds) {
        moments = DoubleStream.of(1e-4, 1e-3, 1e-2, 1e-1, 1)
                .mapToObj(share -> share * seconds)
                .toList();
    }

    void addOurs(String name, List<Trajectory> runs) {
        ours = runs;
        sides.put(name, runs);
    }

    /** Takes a run for each of our seeds, in their order. */
    void addRival(String name, List<Trajectory> runs) {
        sides.put(name, runs);
    }

    String markdown() {
        double best = sides.values().stream()
                .flatMap(List::stream)
                .mapToDouble(RaceTable::last)
                .min()
                .orElseThrow();
        StringBuilder text = new StringBuilder("| Best after |");
        moments.forEach(seconds -> text.append(' ').append(time(seconds)).append(" |"));
        text.append(" Its best came after | `abc` had that after | Speed-up |\n|---|"
                + "--:|".repeat(moments.size() + 3) + "\n");
        sides.forEach((name, runs) -> {
            List<String> cells = new ArrayList<>(List.of(name));
            for (double seconds : moments) {
                // The last column takes in what a side hands over just after its limit.
                double upTo = seconds == moments.get(moments.size() - 1) ? Double.POSITIVE_INFINITY : seconds;
                cells.add(spread(
                        runs.stream().mapToDouble(run -> run.bestAfter(upTo) / best),
                        value -> String.format(Locale.ROOT, "%.3f", value)));
            }
            cells.addAll(runs.equals(ours) ? List.of("", "", "") : speedUp(runs));
            text.append("| ").append(String.join(" | ", cells)).append(" |\n");
        });
        return text.toString();
    }

    /** Seed by seed, of the runs that ended feasible. */
    private List<String> speedUp(List<Trajectory> runs) {
        int[] seeds = IntStream.range(0, runs.size())
                .filter(seed -> Double.isFinite(last(runs.get(seed))))
                .toArray();
        if (seeds.length == 0) {
            return List.of("-", "-", "-");
        }
        IntToDoubleFunction theirTime = seed -> runs.get(seed).timeToReach(last(runs.get(seed)));
        IntToDoubleFunction ourTime = seed -> ours.get(seed).timeToReach(last(runs.get(seed)));
        return List.of(
                time(median(Arrays.stream(seeds).mapToDouble(theirTime))),
                time(median(Arrays.stream(seeds).mapToDouble(ourTime))),
                spread(
                        Arrays.stream(seeds)
                                .mapToDouble(seed -> theirTime.applyAsDouble(seed) / ourTime.applyAsDouble(seed)),
                        ratio -> Estimate.rounded(ratio) + "×"));
    }

    private static double last(Trajectory run) {
        return run.bestAfter(Double.POSITIVE_INFINITY);
    }

    private static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }

    /** A dash stands for no feasible placement. */
    private static String spread(DoubleStream values, DoubleFunction<String> format) {
        List<String> sorted = values.sorted()
                .mapToObj(value -> Double.isFinite(value) ? format.apply(value) : "-")
                .toList();
        String least = sorted.get(0);
        String most = sorted.get(sorted.size() - 1);
        return sorted.get(sorted.size() / 2) + (least.equals(most) ? "" : " (" + least + " to " + most + ")");
    }

    private static String time(double seconds) {
        return Double.isFinite(seconds) ? new Estimate(1e9 * seconds, 0).asTime() : "never";
    }
}
