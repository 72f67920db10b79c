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
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.utils.Utils;

/**
 * Turns one topology's running totals into rates. Time is each executor's own uptime, which Storm refreshes together
 * with its totals, so it does not matter how late or how often they are read.
 */
public final class RateMeter {
    private static final String ALL_TIME = ":all-time";

    /** A worker reports as it starts. An interval from then on would time class loading and the interpreter. */
    private static final int WARM_UP_SECONDS = 5;

    /** Storm counts one tuple in 20, so fewer tuples than this tell little. */
    private static final double BUSY_TUPLES = 1000;

    private record Reading(String component, int uptime, Activity totals) {}

    private final Map<ExecutorDetails, WorkerSlot> slots;

    /** Where the present interval began: a reading for every executor, or none. */
    private Map<ExecutorDetails, Reading> start = Map.of();

    /** For as long as the executors are in those slots. */
    public RateMeter(Map<ExecutorDetails, WorkerSlot> slots) {
        this.slots = Map.copyOf(slots);
    }

    boolean isFor(Map<ExecutorDetails, WorkerSlot> present) {
        return slots.equals(present);
    }

    /** Ends the interval once every executor has reported in it, and gives its rates if the topology was busy. */
    public Optional<Measurement> read(List<ExecutorSummary> executors) {
        Map<ExecutorDetails, Reading> end = readings(executors);
        Map<ExecutorDetails, Activity> rates = new HashMap<>();
        double tuples = 0;
        for (Map.Entry<ExecutorDetails, Reading> entry : end.entrySet()) {
            Reading before = start.get(entry.getKey());
            Reading now = entry.getValue();
            if (before == null || now.uptime() < before.uptime()) {
                start = end;
                return Optional.empty();
            }
            int seconds = now.uptime() - before.uptime();
            if (seconds > 0) {
                Activity activity = perSecond(before.totals(), now.totals(), seconds);
                rates.put(entry.getKey(), activity);
                tuples += seconds * dataTuples(now.component(), activity);
            }
        }
        if (rates.size() < end.size()) {
            return Optional.empty();
        }
        start = end;
        int uptime = end.values().stream().mapToInt(Reading::uptime).max().orElse(0);
        return tuples < BUSY_TUPLES ? Optional.empty() : Optional.of(new Measurement(Map.copyOf(rates), slots, uptime));
    }

    /** None while a worker is starting, since that holds up the others too. */
    private Map<ExecutorDetails, Reading> readings(List<ExecutorSummary> executors) {
        Map<ExecutorDetails, Reading> readings = new HashMap<>();
        for (ExecutorSummary summary : executors) {
            if (summary.is_set_stats() && summary.get_uptime_secs() >= WARM_UP_SECONDS) {
                readings.put(
                        new ExecutorDetails(
                                summary.get_executor_info().get_task_start(),
                                summary.get_executor_info().get_task_end()),
                        new Reading(
                                summary.get_component_id(), summary.get_uptime_secs(), totals(summary.get_stats())));
            }
        }
        return readings.keySet().equals(slots.keySet()) ? readings : Map.of();
    }

    /** Ticks, metrics and the signals of checkpoints go on while a topology is idle. */
    private static double dataTuples(String component, Activity activity) {
        double received = activity.received().entrySet().stream()
                .filter(source -> isData(source.getKey().get_streamId()))
                .mapToDouble(Map.Entry::getValue)
                .sum();
        return received + (isData(component) ? activity.emitted() : 0);
    }

    private static boolean isData(String id) {
        return !Utils.isSystemId(id) && !id.startsWith("$");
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
