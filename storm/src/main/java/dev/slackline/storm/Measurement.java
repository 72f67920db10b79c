package dev.slackline.storm;

import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.scheduler.ExecutorDetails;

/** What each executor of one topology was last seen doing. Immutable, so the monitor's thread can hand it over. */
record Measurement(Map<ExecutorDetails, Activity> byExecutor) {
    /**
     * One executor's doings, either in total since it started or in one second.
     *
     * @param emitted tuples that a spout put on its own streams
     * @param received tuples that a bolt executed, by source
     * @param busy seconds that a bolt spent in {@code execute}
     */
    record Activity(double emitted, Map<GlobalStreamId, Double> received, double busy) {
        static final Activity IDLE = new Activity(0, Map.of(), 0);
    }

    Activity of(ExecutorDetails executor) {
        return byExecutor.getOrDefault(executor, Activity.IDLE);
    }

    /** False once a rebalance has changed the executors. */
    boolean describes(ExecutorGraph graph) {
        return byExecutor.keySet().equals(graph.topology.getExecutors());
    }
}
