package dev.slackline.storm.internal.monitor;

import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * What each executor of one topology was seen doing. Immutable, so the monitor's thread can hand it over.
 *
 * @param slots where they ran meanwhile
 * @param uptime of the oldest worker at its end, which tells one measurement from the next
 */
public record Measurement(
        Map<ExecutorDetails, Activity> byExecutor, Map<ExecutorDetails, WorkerSlot> slots, int uptime) {
    /**
     * One executor's counters, either in total since it started or in one second.
     *
     * @param emitted tuples that a spout put on its own streams
     * @param received tuples that a bolt executed, by source
     * @param busy seconds that a bolt spent in {@code execute}
     */
    public record Activity(double emitted, Map<GlobalStreamId, Double> received, double busy) {
        static final Activity IDLE = new Activity(0, Map.of(), 0);
    }

    public Activity of(ExecutorDetails executor) {
        return byExecutor.getOrDefault(executor, Activity.IDLE);
    }

    /** False once a rebalance has changed the executors. */
    public boolean describes(TopologyDetails topology) {
        return byExecutor.keySet().equals(topology.getExecutors());
    }
}
