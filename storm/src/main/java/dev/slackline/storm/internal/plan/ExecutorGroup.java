package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.SharedMemory;

/** Executors that share a worker, or are about to. It knows the rules that hold inside one. */
final class ExecutorGroup {
    final List<Executor> executors = new ArrayList<>();
    final Map<String, Integer> counts = new HashMap<>();
    final Set<SharedMemory> shared = new HashSet<>();
    private final ExecutorGraph graph;
    private double ownHeap;

    ExecutorGroup(ExecutorGraph graph, List<Executor> members) {
        this.graph = graph;
        members.forEach(this::add);
    }

    boolean isEmpty() {
        return executors.isEmpty();
    }

    /** Megabytes. */
    double heap() {
        return ownHeap + sharedHeap(Set.of());
    }

    double demand(String resource) {
        double amount = 0;
        for (Executor executor : executors) {
            amount += executor.component.demand(resource);
        }
        return amount;
    }

    boolean canJoin(ExecutorGroup other) {
        if (Resources.exceeds(heap() + other.ownHeap + other.sharedHeap(shared), graph.maxHeap)
                || (graph.oneExecutorPerWorker && !isEmpty())) {
            return false;
        }
        for (String id : counts.keySet()) {
            Set<String> incompatible = graph.component(id).incompatible();
            for (String otherId : other.counts.keySet()) {
                if (incompatible.contains(otherId) || (graph.oneComponentPerWorker && !id.equals(otherId))) {
                    return false;
                }
            }
        }
        return true;
    }

    void join(ExecutorGroup other) {
        other.executors.forEach(this::add);
    }

    private void add(Executor executor) {
        executors.add(executor);
        counts.merge(executor.component.id(), 1, Integer::sum);
        shared.addAll(executor.component.shared());
        ownHeap += executor.component.heap();
    }

    private double sharedHeap(Set<SharedMemory> paidFor) {
        double heap = 0;
        for (SharedMemory region : shared) {
            heap += paidFor.contains(region) ? 0 : region.get_on_heap();
        }
        return heap;
    }
}
