package dev.slackline.storm;

import dev.slackline.model.Placement;
import dev.slackline.storm.Room.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Puts executors into workers. On each supervisor it joins them along their heaviest streams for as long as a worker
 * can hold them. One that its supervisor cannot take after all, for a reason that the kernel's problem cannot state,
 * goes to the worker elsewhere with which it exchanges most.
 */
final class WorkerPacker {
    private static final Comparator<Crew> LARGEST_FIRST =
            Comparator.comparingDouble(Crew::heap).reversed();

    private record Pair(int one, int other, double bytesPerSecond) {}

    private final Flow flow;
    private final int workerLimit;
    private final Map<String, Room> rooms = new LinkedHashMap<>();
    private final Set<Executor> settled = new HashSet<>();
    private int workersInUse;

    /** @param wanted a running executor leaves its worker only if this has it on another supervisor */
    WorkerPacker(Job job, List<Offer> offers, Placement wanted, int workerLimit) {
        flow = job.flow;
        this.workerLimit = workerLimit;
        for (Offer offer : offers) {
            var room = new Room(
                    offer,
                    job.graph,
                    job.minWorkerCpu,
                    executor -> offer.id().equals(wanted.assignments().getOrDefault(executor.instance, offer.id())));
            rooms.put(offer.id(), room);
            for (Worker worker : room.workers) {
                settled.addAll(worker.crew().executors);
                workersInUse += worker.crew().isEmpty() ? 0 : 1;
            }
        }
    }

    /** Follows {@code wanted} as far as the workers allow. */
    Optional<Assignment> follow(Placement wanted) {
        Map<String, List<Executor>> byNode = new HashMap<>();
        for (Executor executor : loose()) {
            byNode.computeIfAbsent(wanted.assignments().get(executor.instance), id -> new ArrayList<>())
                    .add(executor);
        }
        List<Crew> leftOver = new ArrayList<>();
        rooms.forEach((id, room) -> leftOver.addAll(fill(room, byNode.getOrDefault(id, List.of()))));
        leftOver.sort(LARGEST_FIRST);
        return leftOver.stream().allMatch(crew -> seat(crew, rooms.values()))
                ? Optional.of(assignment())
                : Optional.empty();
    }

    /** The last resort: plain bin packing, hardest executor first, each on the first supervisor that takes it. */
    Optional<Assignment> firstFit(Comparator<Room> roomOrder) {
        List<Executor> executors = loose();
        executors.sort(Comparator.comparingInt((Executor executor) -> executor.component.maxPerNode())
                .thenComparingInt(executor -> -executor.component.demands().size())
                .thenComparingDouble(executor -> -executor.component.demand(Resources.MEMORY))
                .thenComparingDouble(executor -> -executor.component.demand(Resources.CPU)));
        List<Room> order = new ArrayList<>(rooms.values());
        for (Executor executor : executors) {
            order.sort(roomOrder);
            Crew crew = alone(executor);
            if (order.stream().noneMatch(room -> seat(crew, List.of(room)))) {
                return Optional.empty();
            }
        }
        return Optional.of(assignment());
    }

    private List<Executor> loose() {
        List<Executor> loose = new ArrayList<>(flow.graph.executors);
        loose.removeAll(settled);
        return loose;
    }

    /** Returns the executors for which there was no seat, each as a crew of its own. */
    private List<Crew> fill(Room room, List<Executor> executors) {
        List<Crew> singles = new ArrayList<>();
        for (Crew crew : contract(executors)) {
            if (!seat(crew, List.of(room))) {
                crew.executors.forEach(executor -> singles.add(alone(executor)));
            }
        }
        singles.sort(LARGEST_FIRST);
        singles.removeIf(single -> seat(single, List.of(room)));
        return singles;
    }

    /** Kruskal's algorithm, refusing each union that one worker could not hold. Quadratic in the executors given. */
    private List<Crew> contract(List<Executor> executors) {
        List<Pair> pairs = new ArrayList<>();
        for (int one = 0; one < executors.size(); one++) {
            for (int other = 0; other < one; other++) {
                double bytes = flow.affinity.between(executors.get(one), executors.get(other));
                if (bytes > 0) {
                    pairs.add(new Pair(one, other, bytes));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::bytesPerSecond).reversed());
        Crew[] crews = executors.stream().map(this::alone).toArray(Crew[]::new);
        for (Pair pair : pairs) {
            Crew kept = crews[pair.one()];
            Crew joining = crews[pair.other()];
            if (!kept.equals(joining) && kept.canJoin(joining)) {
                kept.join(joining);
                for (int i = 0; i < crews.length; i++) {
                    crews[i] = crews[i].equals(joining) ? kept : crews[i];
                }
            }
        }
        return Arrays.stream(crews).distinct().sorted(LARGEST_FIRST).toList();
    }

    /** Gives a crew the worker with which it exchanges most. A worker is started only if none in use will do. */
    private boolean seat(Crew crew, Collection<Room> candidates) {
        Room bestRoom = null;
        Worker best = null;
        double bestBytes = Double.NEGATIVE_INFINITY;
        for (Room room : candidates) {
            for (Worker worker : room.workers) {
                boolean unused = worker.crew().isEmpty();
                if ((unused && (best != null || workersInUse >= workerLimit)) || !room.accepts(worker, crew)) {
                    continue;
                }
                double bytes = unused ? -1 : flow.affinity.between(crew.executors, worker.crew().executors);
                if (bytes > bestBytes) {
                    bestRoom = room;
                    best = worker;
                    bestBytes = bytes;
                }
            }
        }
        if (bestRoom == null || best == null) {
            return false;
        }
        workersInUse += best.crew().isEmpty() ? 1 : 0;
        bestRoom.add(best, crew);
        return true;
    }

    private Crew alone(Executor executor) {
        return new Crew(flow.graph, List.of(executor));
    }

    private Assignment assignment() {
        Map<WorkerSlot, List<Executor>> workers = new LinkedHashMap<>();
        rooms.values().stream()
                .flatMap(room -> room.workers.stream())
                .filter(worker -> !worker.crew().isEmpty())
                .forEach(worker -> workers.put(worker.slot(), worker.crew().executors));
        return new Assignment(workers);
    }
}
