package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.storm.generated.SharedMemory;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * One supervisor while it is being filled, counted exactly as Storm counts. Whatever the kernel proposes passes through
 * here, so that no algorithm can overcommit a supervisor.
 */
final class SupervisorBin {
    /** @param open whether it may take more executors */
    record Worker(WorkerSlot slot, ExecutorGroup group, boolean open) {}

    final List<Worker> workers = new ArrayList<>();

    private final ResourceOffer offer;
    private final ExecutorGraph graph;
    private final double minWorkerCpu;
    private final Map<String, Double> used = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<SharedMemory> shared = new HashSet<>();

    /** @param stays which of the running executors remain in their workers */
    SupervisorBin(ResourceOffer offer, ExecutorGraph graph, double minWorkerCpu, Predicate<Executor> stays) {
        this.offer = offer;
        this.graph = graph;
        this.minWorkerCpu = minWorkerCpu;
        offer.running()
                .forEach((port, executors) -> add(
                        newWorker(port, !offer.frozen()),
                        new ExecutorGroup(
                                graph, executors.stream().filter(stays).toList())));
        offer.freePorts().forEach(port -> newWorker(port, true));
    }

    double left(String resource) {
        return offer.resources().getOrDefault(resource, 0.0) - used.getOrDefault(resource, 0.0);
    }

    boolean accepts(Worker worker, ExecutorGroup added) {
        return worker.open()
                && worker.group().canJoin(added)
                && added.counts.entrySet().stream()
                        .allMatch(count -> counts.getOrDefault(count.getKey(), 0) + count.getValue()
                                <= graph.component(count.getKey()).maxPerNode())
                && cost(worker.group(), added).entrySet().stream()
                        .allMatch(cost -> hasCapacity(cost.getKey(), cost.getValue()));
    }

    void add(Worker worker, ExecutorGroup added) {
        cost(worker.group(), added).forEach((resource, amount) -> used.merge(resource, amount, Double::sum));
        added.counts.forEach((component, count) -> counts.merge(component, count, Integer::sum));
        shared.addAll(added.shared);
        worker.group().join(added);
    }

    private Worker newWorker(int port, boolean open) {
        var worker = new Worker(new WorkerSlot(offer.id(), port), new ExecutorGroup(graph, List.of()), open);
        workers.add(worker);
        return worker;
    }

    private boolean hasCapacity(String resource, double more) {
        return more <= 0
                || !Resources.exceeds(
                        used.getOrDefault(resource, 0.0) + more,
                        offer.resources().getOrDefault(resource, 0.0));
    }

    /** What the supervisor gives up if {@code added} join {@code group}. */
    private Map<String, Double> cost(ExecutorGroup group, ExecutorGroup added) {
        Map<String, Double> cost = new HashMap<>();
        added.counts.forEach((component, count) -> graph.component(component)
                .demands()
                .forEach((resource, amount) -> cost.merge(resource, count * amount, Double::sum)));
        for (SharedMemory region : added.shared) {
            double perWorker = group.shared.contains(region) ? 0 : region.get_on_heap() + region.get_off_heap_worker();
            double perNode = shared.contains(region) ? 0 : region.get_off_heap_node();
            cost.merge(Resources.MEMORY, perWorker + perNode, Double::sum);
        }
        if (minWorkerCpu > 0 && !added.isEmpty()) {
            double asked = group.demand(Resources.CPU);
            double charged = group.isEmpty() ? 0 : Math.max(minWorkerCpu, asked);
            cost.put(Resources.CPU, Math.max(minWorkerCpu, asked + added.demand(Resources.CPU)) - charged);
        }
        return cost;
    }
}
