package dev.slackline.bench;

import dev.slackline.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * Prints the mean of what a benchmark reached beside its time. It is a profiler because JMH's own counters are sums, and
 * are not kept beside percentiles; and its notes are static because JMH gives a benchmark no way to its profilers.
 */
public final class Quality implements InternalProfiler {
    private static final Map<Label, DoubleSummaryStatistics> NOTES = new LinkedHashMap<>();

    private record Label(String name, String unit) {}

    static void note(String name, double value, String unit) {
        synchronized (NOTES) {
            NOTES.computeIfAbsent(new Label(name, unit), label -> new DoubleSummaryStatistics())
                    .accept(value);
        }
    }

    static void note(Result result) {
        note("latency", 1e3 * result.latency(), "ms");
        note("power", result.power(), "W");
        note("feasible", result.feasible() ? 100 : 0, "%");
        result.moves().ifPresent(moves -> note("moves", moves.size(), "#"));
    }

    @Override
    public String getDescription() {
        return "The quality of the placements";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        synchronized (NOTES) {
            NOTES.clear();
        }
    }

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        List<ScalarResult> means = new ArrayList<>();
        synchronized (NOTES) {
            NOTES.forEach((label, values) ->
                    means.add(new ScalarResult(label.name, values.getAverage(), label.unit, AggregationPolicy.AVG)));
        }
        return means;
    }
}
