package dev.slackline.storm;

import dev.slackline.storm.internal.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.apache.storm.generated.BoltStats;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSpecificStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.SpoutStats;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;

/** What Nimbus would report of one topology that runs at steady rates. */
final class FakeMetrics implements Monitor.Source {
    private static final String ALL_TIME = ":all-time";

    private TopologyDetails topology;
    private IntUnaryOperator tuplesPerSecond = task -> 0;
    private double executeMillis;
    private int uptime = 1;

    /** @param tuplesPerSecond by component: what each executor emits, or receives from each of its inputs */
    void run(TopologyDetails topology, Map<String, Integer> tuplesPerSecond, double executeMillis) {
        run(
                topology,
                task -> tuplesPerSecond.getOrDefault(
                        topology.getComponentFromExecutor(new ExecutorDetails(task, task)), 0),
                executeMillis);
    }

    /** @param tuplesPerSecond by task */
    void run(TopologyDetails topology, IntUnaryOperator tuplesPerSecond, double executeMillis) {
        this.topology = topology;
        this.tuplesPerSecond = tuplesPerSecond;
        this.executeMillis = executeMillis;
    }

    void advance(Duration time) {
        uptime += (int) time.toSeconds();
    }

    @Override
    public List<ExecutorSummary> executorsOf(String topologyId) throws NotAliveException {
        if (topology == null || !topology.getId().equals(topologyId)) {
            throw new NotAliveException(topologyId);
        }
        List<ExecutorSummary> summaries = new ArrayList<>();
        topology.getExecutorToComponent().forEach((executor, component) -> {
            var tasks = new ExecutorInfo(executor.getStartTask(), executor.getEndTask());
            var summary = new ExecutorSummary(tasks, component, "host", 6700, uptime);
            summary.set_stats(stats(component, (long) uptime * tuplesPerSecond.applyAsInt(executor.getStartTask())));
            summaries.add(summary);
        });
        return summaries;
    }

    private ExecutorStats stats(String component, long total) {
        if (topology.getTopology().get_spouts().containsKey(component)) {
            var spout = ExecutorSpecificStats.spout(new SpoutStats(Map.of(), Map.of(), Map.of()));
            return new ExecutorStats(
                    Map.of(ALL_TIME, Map.of("default", total, "__ack_init", total)), Map.of(), spout, 20);
        }
        Map<GlobalStreamId, Long> executed = new HashMap<>();
        Map<GlobalStreamId, Double> millis = new HashMap<>();
        topology.getTopology()
                .get_bolts()
                .get(component)
                .get_common()
                .get_inputs()
                .keySet()
                .forEach(source -> {
                    executed.put(source, total);
                    millis.put(source, executeMillis);
                });
        var bolt = new BoltStats(Map.of(), Map.of(), Map.of(), Map.of(ALL_TIME, executed), Map.of(ALL_TIME, millis));
        return new ExecutorStats(Map.of(), Map.of(), ExecutorSpecificStats.bolt(bolt), 20);
    }
}
