package dev.slackline.storm.internal.monitor;

import dev.slackline.storm.internal.monitor.Measurement.Activity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.storm.generated.BoltStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.utils.Utils;

/**
 * Turns one topology's running totals into rates. Time is each executor's own uptime, which Storm refreshes together
 * with its totals, so it does not matter how late or how often they are read.
 */
public final class RateMeter {
    private static final String ALL_TIME = ":all-time";

    private record Reading(String worker, int uptime, Activity totals, Optional<Activity> rates) {}

    private Map<ExecutorDetails, Reading> last = Map.of();

    /** Gives rates once every executor has reported twice since it last started. */
    public Optional<Measurement> read(List<ExecutorSummary> executors) {
        Map<ExecutorDetails, Reading> readings = new HashMap<>();
        Map<ExecutorDetails, Activity> rates = new HashMap<>();
        for (ExecutorSummary summary : executors) {
            if (summary.is_set_stats()) {
                var executor = new ExecutorDetails(
                        summary.get_executor_info().get_task_start(),
                        summary.get_executor_info().get_task_end());
                Reading reading = next(executor, summary);
                readings.put(executor, reading);
                reading.rates().ifPresent(activity -> rates.put(executor, activity));
            }
        }
        last = readings;
        boolean whole = !rates.isEmpty() && rates.size() == executors.size();
        return whole ? Optional.of(new Measurement(Map.copyOf(rates))) : Optional.empty();
    }

    private Reading next(ExecutorDetails executor, ExecutorSummary summary) {
        String worker = summary.get_host() + ":" + summary.get_port();
        int uptime = summary.get_uptime_secs();
        Activity totals = totals(summary.get_stats());
        Reading before = last.get(executor);
        if (before == null || !before.worker().equals(worker) || uptime < before.uptime()) {
            return new Reading(worker, uptime, totals, Optional.empty());
        }
        if (uptime == before.uptime()) {
            return before;
        }
        return new Reading(
                worker, uptime, totals, Optional.of(perSecond(before.totals(), totals, uptime - before.uptime())));
    }

    private static Activity perSecond(Activity before, Activity after, double seconds) {
        Map<GlobalStreamId, Double> received = new HashMap<>();
        after.received()
                .forEach((source, total) -> received.put(
                        source, Math.max(0, total - before.received().getOrDefault(source, 0.0)) / seconds));
        return new Activity(
                Math.max(0, after.emitted() - before.emitted()) / seconds,
                Map.copyOf(received),
                Math.max(0, after.busy() - before.busy()) / seconds);
    }

    private static Activity totals(ExecutorStats stats) {
        if (stats.get_specific().is_set_spout()) {
            double emitted = stats.get_emitted().getOrDefault(ALL_TIME, Map.of()).entrySet().stream()
                    .filter(stream -> !Utils.isSystemId(stream.getKey()))
                    .mapToLong(Map.Entry::getValue)
                    .sum();
            return new Activity(emitted, Map.of(), 0);
        }
        BoltStats bolt = stats.get_specific().get_bolt();
        Map<GlobalStreamId, Double> meanMillis = bolt.get_execute_ms_avg().getOrDefault(ALL_TIME, Map.of());
        Map<GlobalStreamId, Double> received = new HashMap<>();
        bolt.get_executed()
                .getOrDefault(ALL_TIME, Map.of())
                .forEach((source, count) -> received.put(source, (double) count));
        double busyMillis = received.entrySet().stream()
                .mapToDouble(source -> source.getValue() * meanMillis.getOrDefault(source.getKey(), 0.0))
                .filter(Double::isFinite)
                .sum();
        return new Activity(0, received, busyMillis / 1000);
    }
}
