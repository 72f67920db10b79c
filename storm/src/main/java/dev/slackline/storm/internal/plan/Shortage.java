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
import org.apache.storm.DaemonConfig;
import org.apache.storm.generated.SharedMemory;

/** The plain reasons why what a topology declares cannot fit, found without a search. */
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
                offers.stream().map(ResourceOffer::limits).toList();
        List<String> reasons = inTotal(needs(round), capacities);
        int slots = offers.stream().mapToInt(offer -> offer.slots().size()).sum();
        if (graph.fewestWorkers() > Math.min(slots, round.slotQuota)) {
            reasons.add(
                    "its heap limit and constraints need " + StatusText.count(graph.fewestWorkers(), "slot") + ", and "
                            + (slots <= round.slotQuota
                                    ? "the supervisors have " + slots + " for it"
                                    : DaemonConfig.NIMBUS_SLOTS_PER_TOPOLOGY + " is " + round.slotQuota));
        }
        for (Component component : graph.components.values()) {
            if (reasons.isEmpty()) {
                checkSize(component, megabytes(component.shared()), capacities, reasons);
            }
        }
        return reasons;
    }

    /** The components of which one executor is too large for any worker, however large the cluster. */
    private static List<String> ofHeap(ExecutorGraph graph) {
        List<String> reasons = new ArrayList<>();
        for (Component component : graph.components.values()) {
            double heap = component.heap()
                    + component.shared().stream()
                            .mapToDouble(SharedMemory::get_on_heap)
                            .sum();
            if (Resources.exceeds(heap, graph.declaredMaxHeap)) {
                reasons.add(
                        "an executor of " + component.id() + " needs " + StatusText.number(heap) + " MB of heap, but "
                                + Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB + " is " + StatusText.number(graph.maxHeap));
            }
        }
        return reasons;
    }

    /** With shared memory once for each region, and the least CPU of a worker. */
    private static Map<String, Double> needs(SchedulingRound round) {
        ExecutorGraph graph = round.graph;
        Map<String, Double> needs = new TreeMap<>();
        Set<SharedMemory> regions = new HashSet<>();
        for (Component component : graph.components.values()) {
            component
                    .declared()
                    .forEach(
                            (resource, amount) -> needs.merge(resource, amount * component.parallelism(), Double::sum));
            regions.addAll(component.shared());
        }
        needs.merge(Resources.MEMORY, megabytes(regions), Double::sum);
        if (graph.declaresCpu()) {
            needs.merge(Resources.CPU, graph.fewestWorkers() * round.minWorkerCpu, Math::max);
        }
        return needs;
    }

    private static double megabytes(Set<SharedMemory> regions) {
        return regions.stream()
                .mapToDouble(region -> region.get_on_heap() + region.get_off_heap_worker() + region.get_off_heap_node())
                .sum();
    }

    private static List<String> inTotal(Map<String, Double> needs, List<Map<String, Double>> capacities) {
        List<String> reasons = new ArrayList<>();
        needs.forEach((resource, needed) -> {
            double available = capacities.stream()
                    .mapToDouble(capacity -> capacity.getOrDefault(resource, 0.0))
                    .sum();
            if (Resources.exceeds(needed, available)) {
                reasons.add("it needs " + Resources.describe(resource, needed)
                        + ", and the supervisors with a slot for it have " + StatusText.number(available));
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
            places += (long) component.declared().entrySet().stream()
                    .mapToDouble(demand ->
                            Math.floor(capacity.getOrDefault(demand.getKey(), 0.0) / demand.getValue() + 1e-6))
                    .reduce(component.maxPerNode(), Math::min);
        }
        if (places < component.parallelism()) {
            List<String> needs = new ArrayList<>();
            component.declared().forEach((resource, amount) -> needs.add(Resources.describe(resource, amount)));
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
