package dev.slackline.storm.internal.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.utils.Utils;

/**
 * A bolt whose executors get unequal shares of its tuples, under whichever grouping.
 *
 * @param ratio the busiest executor's tuples a task, over the mean
 */
public record Skew(String component, double ratio) {
    /** The greatest ratio that counts as even. */
    public static final double LIMIT = 1.5;

    /** Storm samples one tuple in 20, so lower rates are mostly noise. */
    private static final double MIN_TUPLES_PER_SECOND = 10;

    /** The skewed bolts, in the order of their names. */
    public static List<Skew> of(TopologyDetails topology, Measurement measurement) {
        List<Skew> skews = new ArrayList<>();
        if (!measurement.describes(topology)) {
            return skews;
        }
        new TreeMap<>(topology.getComponentToExecutors()).forEach((component, executors) -> {
            double total = 0;
            double busiest = 0;
            int allTasks = 0;
            for (ExecutorDetails executor : executors) {
                int tasks = executor.getEndTask() - executor.getStartTask() + 1;
                double received = measurement.of(executor).received().values().stream()
                        .mapToDouble(Double::doubleValue)
                        .sum();
                total += received;
                allTasks += tasks;
                busiest = Math.max(busiest, received / tasks);
            }
            if (!Utils.isSystemId(component)
                    && busiest >= MIN_TUPLES_PER_SECOND
                    && busiest * allTasks > LIMIT * total) {
                skews.add(new Skew(component, busiest * allTasks / total));
            }
        });
        return skews;
    }

    /** As a status words it. */
    public String describe() {
        return String.format(
                Locale.ROOT, "an executor of %s gets %.1f times its even share of tuples", component, ratio);
    }
}
