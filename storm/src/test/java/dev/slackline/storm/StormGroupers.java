package dev.slackline.storm;

import static dev.slackline.storm.TestTopologies.bolt;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.storm.daemon.GrouperFactory;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NodeInfo;
import org.apache.storm.networktopography.DNSToSwitchMapping;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.task.WorkerTopologyContext;
import org.apache.storm.tuple.Fields;

/** Routes tuples through a placed topology with Storm's own groupers. Its components must be named in flow order. */
public final class StormGroupers {
    private static final int TUPLES = 2000;

    /** Puts hosts h0, h2, ... in one rack and h1, h3, ... in another. Storm makes it from its name. */
    public static final class TwoRacks implements DNSToSwitchMapping {
        @Override
        public Map<String, String> resolve(List<String> hosts) {
            return hosts.stream()
                    .distinct()
                    .collect(Collectors.toMap(
                            Function.identity(), host -> "rack" + host.charAt(host.length() - 1) % 2));
        }
    }

    private final TopologyDetails topology;
    private final Map<Integer, WorkerSlot> slotOf = new TreeMap<>();
    private final Map<Integer, String> componentOf = new HashMap<>();
    private final Map<Integer, NodeInfo> nodeOf = new HashMap<>();
    private final Map<String, String> hostOf = new HashMap<>();
    private final Map<Integer, Double> rates = new HashMap<>();

    StormGroupers(FakeNimbus nimbus, TopologyDetails topology) {
        this.topology = topology;
        nimbus.supervisors.forEach((id, supervisor) -> hostOf.put(id, supervisor.getHost()));
        nimbus.slots(topology.getId()).forEach((executor, slot) -> {
            int task = executor.getStartTask();
            slotOf.put(task, slot);
            componentOf.put(task, topology.getComponentFromExecutor(executor));
            nodeOf.put(task, new NodeInfo(slot.getNodeId(), Set.of((long) slot.getPort())));
            rates.put(task, topology.getTopology().get_spouts().containsKey(componentOf.get(task)) ? 1.0 : 0.0);
        });
        new TreeMap<>(topology.getTopology().get_bolts())
                .forEach((id, bolt) -> bolt.get_common()
                        .get_inputs()
                        .forEach((source, grouping) -> tasksOf(source.get_componentId())
                                .forEach(sender -> send(sender, source, grouping, id))));
    }

    /** The tuples that a task gets for each one that every spout task emits. */
    double rate(int task) {
        return rates.get(task);
    }

    /** The busiest executor's tuples over the mean of its component's. */
    double skew(String component) {
        var all = tasksOf(component).stream().mapToDouble(rates::get).summaryStatistics();
        return all.getMax() / all.getAverage();
    }

    private void send(int sender, GlobalStreamId source, Grouping grouping, String to) {
        WorkerSlot slot = slotOf.get(sender);
        List<Integer> inWorker = slotOf.keySet().stream()
                .filter(task -> slotOf.get(task).equals(slot))
                .toList();
        var context = new WorkerTopologyContext(
                topology.getTopology(),
                topology.getConf(),
                componentOf,
                Map.of(),
                Map.of(),
                topology.getId(),
                null,
                null,
                slot.getPort(),
                inWorker,
                Map.of(),
                Map.of(),
                new AtomicReference<>(nodeOf),
                slot.getNodeId(),
                new AtomicReference<>(hostOf));
        var grouper = GrouperFactory.mkGrouper(
                context,
                source.get_componentId(),
                source.get_streamId(),
                new Fields("word"),
                grouping,
                tasksOf(to),
                topology.getConf());
        double each = rates.get(sender) / TUPLES;
        for (int key = 0; key < TUPLES; key++) {
            grouper.chooseTasks(sender, List.of(key)).forEach(task -> rates.merge(task, each, Double::sum));
        }
    }

    private List<Integer> tasksOf(String component) {
        return slotOf.keySet().stream()
                .filter(task -> componentOf.get(task).equals(component))
                .toList();
    }
}
