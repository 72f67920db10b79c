package dev.slackline.storm.experiment;

import dev.slackline.storm.experiment.Run.Window;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.ToDoubleFunction;

/** The runs so far, as a table: each figure's mean over the repeats, then its range. */
final class Comparison {
    private static final double SUSTAINED = 0.95;

    /** One placement, at its peak and at the fixed rate. */
    record Sample(Window peak, Window paced, double predicted) {
        Sample predicted(double tuplesPerSecond) {
            return new Sample(peak, paced, tuplesPerSecond);
        }
    }

    private record Load(String topology, int fixedRate) {}

    private final Map<Load, Map<String, List<Sample>>> byTopology = new LinkedHashMap<>();

    void add(String topology, int fixedRate, String scheduler, Sample sample) {
        byTopology
                .computeIfAbsent(new Load(topology, fixedRate), load -> new LinkedHashMap<>())
                .computeIfAbsent(scheduler, name -> new ArrayList<>())
                .add(sample);
    }

    String markdown() {
        var table = new StringBuilder("""
                | Topology (fixed rate) | Scheduler | Runs | Bytes per tuple | Latency, ms | Peak tuples/s | Predicted |
                |---|---|---|---|---|---|---|
                """);
        byTopology.forEach((load, bySchedulers) ->
                bySchedulers.forEach((scheduler, samples) -> table.append(new StringJoiner(" | ", "| ", " |\n")
                        .add(load.topology() + " (" + load.fixedRate() + "/s)")
                        .add(scheduler)
                        .add(String.valueOf(samples.size()))
                        .add(cell(samples, 0, sample -> sample.peak().bytesPerTuple()))
                        .add(cell(samples, 1, sample -> sample.paced().latencyMillis())
                                + (samples.stream()
                                                .allMatch(
                                                        sample -> sample.paced().tuplesPerSecond()
                                                                >= SUSTAINED * load.fixedRate())
                                        ? ""
                                        : ", overloaded"))
                        .add(cell(samples, 0, sample -> sample.peak().tuplesPerSecond()))
                        .add(cell(samples, 0, Sample::predicted)))));
        return table.toString();
    }

    private static String cell(List<Sample> samples, int decimals, ToDoubleFunction<Sample> figure) {
        DoubleSummaryStatistics all =
                samples.stream().mapToDouble(figure).filter(Double::isFinite).summaryStatistics();
        if (all.getCount() == 0) {
            return "-";
        }
        String pattern = "# (#-#)".replace("#", "%,." + decimals + "f");
        return String.format(Locale.ROOT, pattern, all.getAverage(), all.getMin(), all.getMax());
    }
}
