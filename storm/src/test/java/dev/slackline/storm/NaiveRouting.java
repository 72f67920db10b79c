package dev.slackline.storm;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Storm's routing, pair by pair and without sampling, for one tuple from each spout task. Every bolt passes each tuple on
 * and acks it. Components must be named in flow order.
 */
final class NaiveRouting {
    private final FakeNimbus nimbus;
    private final TopologyDetails topology;
    private final Map<Integer, WorkerSlot> slotOf = new TreeMap<>();
    private final Map<Integer, String> componentOf = new HashMap<>();
    private final Map<Integer, Map<GlobalStreamId, Double>> received = new HashMap<>();
    private double messages;

    NaiveRouting(FakeNimbus nimbus, TopologyDetails topology) {
        this.nimbus = nimbus;
        this.topology = topology;
        nimbus.slots(topology.getId()).forEach((executor, slot) -> {
            slotOf.put(executor.getStartTask(), slot);
            componentOf.put(executor.getStartTask(), topology.getComponentFromExecutor(executor));
            received.put(executor.getStartTask(), new HashMap<>());
        });
        Set<String> spouts = topology.getTopology().get_spouts().keySet();
        spouts.forEach(spout ->
                tasksOf(spout).forEach(task -> received.get(task).put(FakeMetrics.EMITTED, 1.0)));
        new TreeMap<>(topology.getTopology().get_bolts())
                .forEach((id, bolt) -> bolt.get_common()
                        .get_inputs()
                        .forEach((source, grouping) -> tasksOf(source.get_componentId())
                                .forEach(sender -> {
                                    List<Integer> targets = targets(sender, grouping, tasksOf(id));
                                    send(
                                            sender,
                                            source,
                                            targets,
                                            rate(sender) / (grouping.is_set_all() ? 1 : targets.size()));
                                })));
        List<Integer> ackers = tasksOf("__acker");
        componentOf.forEach((task, component) -> {
            if (!ackers.contains(task)) {
                // A spout's message to its acker is answered.
                boolean spout = spouts.contains(component);
                double before = messages;
                send(
                        task,
                        new GlobalStreamId(component, spout ? "__ack_init" : "__ack_ack"),
                        ackers,
                        rate(task) / ackers.size());
                messages += spout ? messages - before : 0;
            }
        });
    }

    /** Between workers. */
    double messages() {
        return messages;
    }

    double rate(int task) {
        return received.get(task).values().stream()
                .mapToDouble(Double::doubleValue)
                .sum();
    }

    double rate(int task, GlobalStreamId source) {
        return received.get(task).getOrDefault(source, 0.0);
    }

    Set<Integer> fedTasks() {
        return slotOf.keySet().stream().filter(task -> rate(task) > 0).collect(Collectors.toSet());
    }

    private void send(int sender, GlobalStreamId source, List<Integer> targets, double each) {
        for (int target : targets) {
            received.get(target).merge(source, each, Double::sum);
            messages += slotOf.get(target).equals(slotOf.get(sender)) ? 0 : each;
        }
    }

    private List<Integer> targets(int sender, Grouping grouping, List<Integer> all) {
        if (grouping.is_set_fields() && grouping.get_fields().isEmpty()) {
            return all.subList(0, 1);
        }
        WorkerSlot own = slotOf.get(sender);
        boolean nearestFirst = (grouping.is_set_shuffle() || grouping.is_set_local_or_shuffle())
                && !Boolean.TRUE.equals(topology.getConf().get(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING));
        List<Predicate<WorkerSlot>> scopes = List.of(
                slot -> (nearestFirst || grouping.is_set_local_or_shuffle()) && slot.equals(own),
                slot -> nearestFirst && slot.getNodeId().equals(own.getNodeId()),
                slot -> nearestFirst && nimbus.rackOf(slot).equals(nimbus.rackOf(own)));
        return scopes.stream()
                .map(scope -> all.stream()
                        .filter(task -> scope.test(slotOf.get(task)))
                        .toList())
                .filter(near -> !near.isEmpty())
                .findFirst()
                .orElse(all);
    }

    private List<Integer> tasksOf(String component) {
        return slotOf.keySet().stream()
                .filter(task -> componentOf.get(task).equals(component))
                .toList();
    }
}
