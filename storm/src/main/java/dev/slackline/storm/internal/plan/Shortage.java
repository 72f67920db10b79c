package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.config.StatusText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.generated.SharedMemory;

/** The plain reasons why a topology cannot fit, found without a search. */
final class Shortage {
    private Shortage() {}

    /** Empty if there is none, which does not yet mean that it fits. */
    static List<String> of(SchedulingRound round, List<ResourceOffer> offers) {
        ExecutorGraph graph = round.graph;
        List<String> tooLarge = ofHeap(graph);
        if (!tooLarge.isEmpty()) {
            return tooLarge;
        }
        if (offers.isEmpty()) {
            return List.of("no supervisor has a free slot");
        }
        List<Map<String, Double>> capacities =
                offers.stream().map(offer -> offer.capacity(graph)).toList();
        // The capacity of a supervisor with running workers counts only their executors' own demands.
        boolean afresh = offers.stream().allMatch(offer -> offer.running().isEmpty());
        List<String> reasons = inTotal(graph, needs(round, afresh), capacities);
        for (Component component : graph.components.values()) {
            if (reasons.isEmpty()) {
                checkSize(component, afresh ? megabytes(component.shared()) : 0, capacities, reasons);
            }
        }
        return reasons;
    }

    /** The components of which one executor is too large for any worker, however large the cluster. */
    private static List<String> ofHeap(ExecutorGraph graph) {
        return graph.executors.stream()
                .filter(executor -> executor.index() == 0)
                .map(executor -> new ExecutorGroup(graph, List.of(executor)))
                .filter(group -> Resources.exceeds(group.heap(), graph.maxHeap))
                .map(group ->
                        "an executor of " + group.executors.get(0).component.id() + " needs "
                                + StatusText.number(group.heap()) + " MB of heap, but "
                                + Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB
                                + " is " + StatusText.number(graph.maxHeap))
                .toList();
    }

    /** @param overheads whether to count shared memory, once for each region, and the least CPU of a worker */
    private static Map<String, Double> needs(SchedulingRound round, boolean overheads) {
        ExecutorGraph graph = round.graph;
        Map<String, Double> needs = new TreeMap<>();
        for (Component component : graph.components.values()) {
            component
                    .demands()
                    .forEach(
                            (resource, amount) -> needs.merge(resource, amount * component.parallelism(), Double::sum));
            needs.merge(Resources.SLOTS, graph.shareOfWorker(component) * component.parallelism(), Double::sum);
        }
        if (overheads) {
            Set<SharedMemory> regions = new HashSet<>();
            graph.components.values().forEach(component -> regions.addAll(component.shared()));
            needs.merge(Resources.MEMORY, megabytes(regions), Double::sum);
            needs.merge(Resources.CPU, graph.fewestWorkers() * round.minWorkerCpu, Math::max);
        }
        return needs;
    }

    private static double megabytes(Set<SharedMemory> regions) {
        return regions.stream()
                .mapToDouble(region -> region.get_on_heap() + region.get_off_heap_worker() + region.get_off_heap_node())
                .sum();
    }

    private static List<String> inTotal(
            ExecutorGraph graph, Map<String, Double> needs, List<Map<String, Double>> capacities) {
        List<String> reasons = new ArrayList<>();
        needs.forEach((resource, needed) -> {
            double available = capacities.stream()
                    .mapToDouble(capacity -> capacity.getOrDefault(resource, 0.0))
                    .sum();
            if (Resources.exceeds(needed, available)) {
                String amount = resource.equals(Resources.SLOTS)
                        ? StatusText.count(graph.fewestWorkers(), "slot") + " for workers of at most "
                                + StatusText.number(graph.maxHeap) + " MB of heap"
                        : Resources.describe(resource, needed);
                reasons.add("it needs " + amount + ", and the supervisors with a slot for it have "
                        + StatusText.number(available));
            }
        });
        return reasons;
    }

    /** Whether the component would fit if it had the supervisors to itself. */
    private static void checkSize(
            Component component, double sharedMegabytes, List<Map<String, Double>> capacities, List<String> reasons) {
        long places = 0;
        for (Map<String, Double> whole : capacities) {
            Map<String, Double> capacity = new TreeMap<>(whole);
            capacity.computeIfPresent(Resources.MEMORY, (resource, amount) -> Math.max(0, amount - sharedMegabytes));
            places += (long) component.demands().entrySet().stream()
                    .mapToDouble(demand ->
                            Math.floor(capacity.getOrDefault(demand.getKey(), 0.0) / demand.getValue() + 1e-6))
                    .reduce(component.maxPerNode(), Math::min);
        }
        if (places < component.parallelism()) {
            List<String> needs = new ArrayList<>();
            component.demands().forEach((resource, amount) -> needs.add(Resources.describe(resource, amount)));
            if (sharedMegabytes > 0) {
                needs.add(StatusText.number(sharedMegabytes) + " MB that they share");
            }
            String spread = component.maxPerNode() < component.parallelism()
                    ? ", at most " + component.maxPerNode() + " to a supervisor"
                    : "";
            reasons.add(component.id() + " has " + StatusText.count(component.parallelism(), "executor") + " of "
                    + String.join(" and ", needs) + spread + ", and the supervisors have room for " + places);
        }
    }
}
