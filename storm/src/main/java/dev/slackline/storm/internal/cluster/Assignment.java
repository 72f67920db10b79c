package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Placement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.WorkerSlot;

/** The executors of each worker of one topology. No worker is empty. */
public record Assignment(Map<WorkerSlot, List<Executor>> workers) {
    public static final Assignment NONE = new Assignment(Map.of());

    public static Assignment running(Cluster cluster, ExecutorGraph graph) {
        return of(slotsOf(cluster, graph.id()), graph);
    }

    /** A copy of what the cluster holds for a topology. */
    public static Map<ExecutorDetails, WorkerSlot> slotsOf(Cluster cluster, String topologyId) {
        SchedulerAssignment assignment = cluster.getAssignmentById(topologyId);
        return assignment == null ? Map.of() : new HashMap<>(assignment.getExecutorToSlot());
    }

    public static Assignment of(Map<ExecutorDetails, WorkerSlot> slots, ExecutorGraph graph) {
        Map<WorkerSlot, List<Executor>> workers = new LinkedHashMap<>();
        for (Executor executor : graph.executors) {
            WorkerSlot slot = slots.get(executor.details);
            if (slot != null) {
                workers.computeIfAbsent(slot, key -> new ArrayList<>()).add(executor);
            }
        }
        return new Assignment(workers);
    }

    public Placement placement() {
        Placement.Builder placement = Placement.builder();
        workers.forEach((slot, executors) -> executors.forEach(e -> placement.assign(e.instance, slot.getNodeId())));
        return placement.build();
    }

    public long supervisors() {
        return workers.keySet().stream().map(WorkerSlot::getNodeId).distinct().count();
    }

    public int executors() {
        return workers.values().stream().mapToInt(List::size).sum();
    }

    /** The workers that start, stop or restart on the way from {@code before}. */
    public Set<WorkerSlot> touchedSince(Assignment before) {
        Set<WorkerSlot> slots = new HashSet<>(workers.keySet());
        slots.addAll(before.workers.keySet());
        slots.removeIf(slot -> executorsOf(slot).equals(before.executorsOf(slot)));
        return slots;
    }

    /** Whether a worker of {@code before} has to stop or restart. */
    public boolean disturbs(Assignment before) {
        return touchedSince(before).stream().anyMatch(before.workers::containsKey);
    }

    /** Writes the workers that differ from {@code before}, which is what the cluster holds: all of them, or none. */
    public void commit(Cluster cluster, String topologyId, Assignment before) {
        Set<WorkerSlot> touched = touchedSince(before);
        try {
            write(cluster, topologyId, touched);
        } catch (RuntimeException e) {
            before.write(cluster, topologyId, touched);
            throw e;
        }
    }

    private void write(Cluster cluster, String topologyId, Set<WorkerSlot> slots) {
        Set<WorkerSlot> own = new HashSet<>(cluster.getUsedSlotsByTopologyId(topologyId));
        own.retainAll(slots);
        cluster.freeSlots(own);
        workers.forEach((slot, executors) -> {
            if (slots.contains(slot)) {
                cluster.assign(
                        slot,
                        topologyId,
                        executors.stream().map(executor -> executor.details).toList());
            }
        });
    }

    private Set<Executor> executorsOf(WorkerSlot slot) {
        return new HashSet<>(workers.getOrDefault(slot, List.of()));
    }
}
