package dev.slackline.storm;

import dev.slackline.model.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What one supervisor has for one topology.
 *
 * @param machine its speed, cores, rack and the like; no resources
 * @param resources its capacity less what other topologies hold
 * @param running the topology's own workers there, by port
 * @param sealed whether those workers may take no more executors
 */
record Offer(
        Node machine,
        Standing standing,
        Map<String, Double> resources,
        List<Integer> freePorts,
        SortedMap<Integer, List<Executor>> running,
        boolean sealed) {

    /** From most to least wanted. */
    enum Standing {
        FAVORED,
        PLAIN,
        /** Unfavored by the topology, or let off the blacklist only because the cluster is short. */
        SHUNNED,
        /** Blacklisted, or gone while its workers live on. */
        BARRED
    }

    /** Changes each offer, and drops those that are left without a slot. */
    static List<Offer> each(List<Offer> offers, UnaryOperator<Offer> change) {
        return offers.stream().map(change).filter(offer -> !offer.isEmpty()).toList();
    }

    /** Supervisors of a worse standing keep what they have and take nothing more. */
    static List<Offer> downTo(Standing worst, List<Offer> offers) {
        return each(
                offers,
                offer -> offer.standing.compareTo(worst) <= 0
                        ? offer
                        : offer.seal().withFreePorts(0));
    }

    String id() {
        return machine.id();
    }

    boolean isEmpty() {
        return freePorts.isEmpty() && running.isEmpty();
    }

    /** Adding an executor restarts a worker; this offer restarts none. */
    Offer seal() {
        return new Offer(machine, standing, resources, freePorts, running, sealed || !running.isEmpty());
    }

    Offer withFreePorts(int most) {
        return new Offer(
                machine, standing, resources, freePorts.subList(0, Math.min(most, freePorts.size())), running, sealed);
    }

    /** As it would be if the topology's workers were stopped. */
    Offer vacate() {
        List<Integer> ports = standing == Standing.BARRED
                ? List.of()
                : Stream.concat(running.keySet().stream(), freePorts.stream()).toList();
        return new Offer(machine, standing, resources, ports, new TreeMap<>(), false);
    }

    /** The resources of the kernel's node. What is running always fits, even if another scheduler overfilled it. */
    Map<String, Double> capacity(ExecutorGraph graph) {
        Map<String, Double> held = new HashMap<>();
        running.values().stream().flatMap(List::stream).forEach(executor -> {
            executor.component.demands().forEach((resource, amount) -> held.merge(resource, amount, Double::sum));
            held.merge(Flow.WORKERS, graph.shareOfWorker(executor.component), Double::sum);
        });
        Map<String, Double> capacity = new TreeMap<>(resources);
        capacity.put(Flow.WORKERS, sealed ? 0.0 : running.size());
        held.forEach((resource, amount) -> capacity.merge(resource, amount, Math::max));
        capacity.merge(Flow.WORKERS, (double) freePorts.size(), Double::sum);
        return capacity;
    }
}
