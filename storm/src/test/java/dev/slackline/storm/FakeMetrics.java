package dev.slackline.storm;

import dev.slackline.storm.internal.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleBiFunction;
import org.apache.storm.generated.Bolt;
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
import org.apache.storm.thrift.TException;

/** What Nimbus would report of topologies that run at given rates. */
final class FakeMetrics implements Monitor.Source {
    /** The source under which a spout's own tuples are asked for. */
    static final GlobalStreamId EMITTED = new GlobalStreamId("", "default");

    private static final String ALL_TIME = ":all-time";

    private record Load(TopologyDetails topology, ToDoubleBiFunction<Integer, GlobalStreamId> rate, double millis) {}

    /** Thrown at every call, unless it is null. */
    TException failure;

    private final Map<String, Load> loads = new HashMap<>();
    private final Map<List<?>, Double> totals = new HashMap<>();
    private int uptime = 60;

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
        run(topology, (task, source) -> tuplesPerSecond.applyAsInt(task), executeMillis);
    }

    /** @param tuplesPerSecond by task and source */
    void run(
            TopologyDetails topology,
            ToDoubleBiFunction<Integer, GlobalStreamId> tuplesPerSecond,
            double executeMillis) {
        loads.put(topology.getId(), new Load(topology, tuplesPerSecond, executeMillis));
    }

    void advance(Duration time) {
        uptime += (int) time.toSeconds();
        loads.forEach((id, load) -> load.topology().getExecutorToComponent().forEach((executor, component) -> {
            int task = executor.getStartTask();
            for (GlobalStreamId source : sources(load.topology(), component)) {
                totals.merge(
                        List.of(id, task, source),
                        time.toSeconds() * load.rate().applyAsDouble(task, source),
                        Double::sum);
            }
        }));
    }

    @Override
    public List<ExecutorSummary> executorsOf(String topologyId) throws TException {
        Load load = loads.get(topologyId);
        if (failure != null || load == null) {
            throw failure != null ? failure : new NotAliveException(topologyId);
        }
        List<ExecutorSummary> summaries = new ArrayList<>();
        load.topology().getExecutorToComponent().forEach((executor, component) -> {
            var tasks = new ExecutorInfo(executor.getStartTask(), executor.getEndTask());
            var summary = new ExecutorSummary(tasks, component, "host", 6700, uptime);
            summary.set_stats(stats(load, component, executor.getStartTask()));
            summaries.add(summary);
        });
        return summaries;
    }

    private ExecutorStats stats(Load load, String component, int task) {
        Map<GlobalStreamId, Long> counts = new HashMap<>();
        Map<GlobalStreamId, Double> millis = new HashMap<>();
        for (GlobalStreamId source : sources(load.topology(), component)) {
            counts.put(
                    source,
                    Math.round(totals.getOrDefault(List.of(load.topology().getId(), task, source), 0.0)));
            millis.put(source, load.millis());
        }
        if (counts.containsKey(EMITTED)) {
            var spout = ExecutorSpecificStats.spout(new SpoutStats(Map.of(), Map.of(), Map.of()));
            long total = counts.get(EMITTED);
            return new ExecutorStats(
                    Map.of(ALL_TIME, Map.of("default", total, "__ack_init", total)), Map.of(), spout, 20);
        }
        var bolt = new BoltStats(Map.of(), Map.of(), Map.of(), Map.of(ALL_TIME, counts), Map.of(ALL_TIME, millis));
        return new ExecutorStats(Map.of(), Map.of(), ExecutorSpecificStats.bolt(bolt), 20);
    }

    private static Set<GlobalStreamId> sources(TopologyDetails topology, String component) {
        if (topology.getTopology().get_spouts().containsKey(component)) {
            return Set.of(EMITTED);
        }
        Bolt bolt = topology.getTopology().get_bolts().get(component);
        if (bolt != null) {
            return bolt.get_common().get_inputs().keySet();
        }
        Set<GlobalStreamId> acks = new HashSet<>();
        topology.getTopology().get_spouts().keySet().forEach(id -> acks.add(new GlobalStreamId(id, "__ack_init")));
        topology.getTopology().get_bolts().keySet().forEach(id -> acks.add(new GlobalStreamId(id, "__ack_ack")));
        return acks;
    }
}
