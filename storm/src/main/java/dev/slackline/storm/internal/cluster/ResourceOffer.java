package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one supervisor has for one topology.
 *
 * @param machine its speed, cores, rack and the like; no resources
 * @param resources its capacity less what other topologies hold
 * @param running the topology's own workers there, by port
 * @param frozen whether those workers may take no more executors
 */
public record ResourceOffer(
        Node machine,
        Preference preference,
        Map<String, Double> resources,
        List<Integer> freePorts,
        SortedMap<Integer, List<Executor>> running,
        boolean frozen) {

    /** From most to least preferred. */
    public enum Preference {
        FAVORED,
        NEUTRAL,
        /** Unfavored by the topology, or blacklisted and usable only because capacity is short. */
        UNFAVORED,
        /** Blacklisted, or gone while its workers live on. */
        EXCLUDED
    }

    /** Changes each offer, and drops those that are left without a slot. */
    public static List<ResourceOffer> each(List<ResourceOffer> offers, UnaryOperator<ResourceOffer> change) {
        return offers.stream().map(change).filter(offer -> !offer.isEmpty()).toList();
    }

    /** Supervisors of a lower preference keep what they have and take nothing more. */
    public static List<ResourceOffer> downTo(Preference worst, List<ResourceOffer> offers) {
        return each(
                offers,
                offer -> offer.preference.compareTo(worst) <= 0
                        ? offer
                        : offer.freeze().withFreePorts(0));
    }

    /** The executors that run on those supervisors. */
    public static Set<Executor> runningOn(List<ResourceOffer> offers) {
        return offers.stream()
                .flatMap(offer -> offer.running.values().stream())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
    }

    public String id() {
        return machine.id();
    }

    public boolean isEmpty() {
        return freePorts.isEmpty() && running.isEmpty();
    }

    /** Adding an executor restarts a worker; this offer restarts none. */
    public ResourceOffer freeze() {
        return new ResourceOffer(machine, preference, resources, freePorts, running, frozen || !running.isEmpty());
    }

    public ResourceOffer withFreePorts(int most) {
        return new ResourceOffer(
                machine,
                preference,
                resources,
                freePorts.subList(0, Math.min(most, freePorts.size())),
                running,
                frozen);
    }

    /** As it would be if the topology's workers were stopped. */
    public ResourceOffer vacate() {
        List<Integer> ports = preference == Preference.EXCLUDED
                ? List.of()
                : Stream.concat(running.keySet().stream(), freePorts.stream()).toList();
        return new ResourceOffer(machine, preference, resources, ports, new TreeMap<>(), false);
    }

    /** The resources of the kernel's node. What is running always fits, even if another scheduler overfilled it. */
    public Map<String, Double> capacity(ExecutorGraph graph) {
        Map<String, Double> held = new HashMap<>();
        running.values().stream().flatMap(List::stream).forEach(executor -> {
            executor.component.demands().forEach((resource, amount) -> held.merge(resource, amount, Double::sum));
            held.merge(Resources.SLOTS, graph.shareOfWorker(executor.component), Double::sum);
        });
        Map<String, Double> capacity = new TreeMap<>(resources);
        capacity.put(Resources.SLOTS, frozen ? 0.0 : running.size());
        held.forEach((resource, amount) -> capacity.merge(resource, amount, Math::max));
        capacity.merge(Resources.SLOTS, (double) freePorts.size(), Double::sum);
        return capacity;
    }
}
