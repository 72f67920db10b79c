package dev.slackline.storm;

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
final class Room {
    /** @param open whether it may take more executors */
    record Worker(WorkerSlot slot, Crew crew, boolean open) {}

    final List<Worker> workers = new ArrayList<>();

    private final Offer offer;
    private final ExecutorGraph graph;
    private final double minWorkerCpu;
    private final Map<String, Double> used = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private final Set<SharedMemory> shared = new HashSet<>();

    /** @param stays which of the running executors remain in their workers */
    Room(Offer offer, ExecutorGraph graph, double minWorkerCpu, Predicate<Executor> stays) {
        this.offer = offer;
        this.graph = graph;
        this.minWorkerCpu = minWorkerCpu;
        offer.running()
                .forEach((port, executors) -> add(
                        newWorker(port, !offer.sealed()),
                        new Crew(graph, executors.stream().filter(stays).toList())));
        offer.freePorts().forEach(port -> newWorker(port, true));
    }

    double left(String resource) {
        return offer.resources().getOrDefault(resource, 0.0) - used.getOrDefault(resource, 0.0);
    }

    boolean accepts(Worker worker, Crew newcomers) {
        return worker.open()
                && worker.crew().canJoin(newcomers)
                && newcomers.counts.entrySet().stream()
                        .allMatch(count -> counts.getOrDefault(count.getKey(), 0) + count.getValue()
                                <= graph.component(count.getKey()).maxPerNode())
                && cost(worker.crew(), newcomers).entrySet().stream()
                        .allMatch(cost -> affords(cost.getKey(), cost.getValue()));
    }

    void add(Worker worker, Crew newcomers) {
        cost(worker.crew(), newcomers).forEach((resource, amount) -> used.merge(resource, amount, Double::sum));
        newcomers.counts.forEach((component, count) -> counts.merge(component, count, Integer::sum));
        shared.addAll(newcomers.shared);
        worker.crew().join(newcomers);
    }

    private Worker newWorker(int port, boolean open) {
        var worker = new Worker(new WorkerSlot(offer.id(), port), new Crew(graph, List.of()), open);
        workers.add(worker);
        return worker;
    }

    private boolean affords(String resource, double more) {
        return more <= 0
                || !Resources.exceeds(
                        used.getOrDefault(resource, 0.0) + more,
                        offer.resources().getOrDefault(resource, 0.0));
    }

    /** What the supervisor gives up if {@code newcomers} join {@code crew}. */
    private Map<String, Double> cost(Crew crew, Crew newcomers) {
        Map<String, Double> cost = new HashMap<>();
        newcomers.counts.forEach((component, count) -> graph.component(component)
                .demands()
                .forEach((resource, amount) -> cost.merge(resource, count * amount, Double::sum)));
        for (SharedMemory region : newcomers.shared) {
            double perWorker = crew.shared.contains(region) ? 0 : region.get_on_heap() + region.get_off_heap_worker();
            double perNode = shared.contains(region) ? 0 : region.get_off_heap_node();
            cost.merge(Resources.MEMORY, perWorker + perNode, Double::sum);
        }
        if (minWorkerCpu > 0 && !newcomers.isEmpty()) {
            double asked = crew.demand(Resources.CPU);
            double charged = crew.isEmpty() ? 0 : Math.max(minWorkerCpu, asked);
            cost.put(Resources.CPU, Math.max(minWorkerCpu, asked + newcomers.demand(Resources.CPU)) - charged);
        }
        return cost;
    }
}
