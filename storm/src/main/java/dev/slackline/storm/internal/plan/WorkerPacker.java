package dev.slackline.storm.internal.plan;

import dev.slackline.model.Placement;
import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.plan.SupervisorBin.Worker;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Puts executors into workers. On each supervisor it joins them along their heaviest streams for as long as a worker
 * can hold them. One that its supervisor cannot take after all, for a reason that the kernel's problem cannot state,
 * goes to the worker elsewhere with which it exchanges most.
 */
final class WorkerPacker {
    private static final Comparator<ExecutorGroup> LARGEST_FIRST =
            Comparator.comparingDouble(ExecutorGroup::heap).reversed();

    private record Pair(int one, int other, double bytesPerSecond) {}

    private final ApplicationMapper mapper;
    private final int workerLimit;
    private final Map<String, SupervisorBin> bins = new LinkedHashMap<>();
    private final Set<Executor> assigned = new HashSet<>();
    private int workersInUse;

    /** @param wanted a running executor leaves its worker only if this has it on another supervisor */
    WorkerPacker(SchedulingRound round, List<ResourceOffer> offers, Placement wanted, int workerLimit) {
        mapper = round.mapper;
        this.workerLimit = workerLimit;
        for (ResourceOffer offer : offers) {
            var bin = new SupervisorBin(
                    offer,
                    round.graph,
                    round.minWorkerCpu,
                    executor -> offer.id().equals(wanted.assignments().getOrDefault(executor.instance, offer.id())));
            bins.put(offer.id(), bin);
            for (Worker worker : bin.workers) {
                assigned.addAll(worker.group().executors);
                workersInUse += worker.group().isEmpty() ? 0 : 1;
            }
        }
    }

    /** Follows {@code wanted} as far as the workers allow. */
    Optional<Assignment> follow(Placement wanted) {
        Map<String, List<Executor>> byNode = new HashMap<>();
        for (Executor executor : unassigned()) {
            byNode.computeIfAbsent(wanted.assignments().get(executor.instance), id -> new ArrayList<>())
                    .add(executor);
        }
        List<ExecutorGroup> leftOver = new ArrayList<>();
        bins.forEach((id, bin) -> leftOver.addAll(fill(bin, byNode.getOrDefault(id, List.of()))));
        leftOver.sort(LARGEST_FIRST);
        return leftOver.stream().allMatch(group -> assignToBestWorker(group, bins.values()))
                ? Optional.of(assignment())
                : Optional.empty();
    }

    /** The last resort: plain bin packing, hardest executor first, each on the first supervisor that takes it. */
    Optional<Assignment> firstFit(Comparator<SupervisorBin> binOrder) {
        List<Executor> executors = unassigned();
        executors.sort(Comparator.comparingInt((Executor executor) -> executor.component.maxPerNode())
                .thenComparingInt(executor -> -executor.component.demands().size())
                .thenComparingDouble(executor -> -executor.component.demand(Resources.MEMORY))
                .thenComparingDouble(executor -> -executor.component.demand(Resources.CPU)));
        List<SupervisorBin> order = new ArrayList<>(bins.values());
        for (Executor executor : executors) {
            order.sort(binOrder);
            ExecutorGroup group = singleton(executor);
            if (order.stream().noneMatch(bin -> assignToBestWorker(group, List.of(bin)))) {
                return Optional.empty();
            }
        }
        return Optional.of(assignment());
    }

    /** Next fit of whole lanes, which keeps shuffles even at any size. The supervisors of {@code plan} are filled first. */
    Optional<Assignment> byLanes(Assignment plan) {
        Set<String> planned = plan.workersByNode().keySet();
        Deque<SupervisorBin> open = bins.entrySet().stream()
                .sorted(Comparator.comparing(bin -> !planned.contains(bin.getKey())))
                .map(Map.Entry::getValue)
                .collect(Collectors.toCollection(ArrayDeque::new));
        for (List<Executor> lane : Lanes.of(mapper.graph, unassigned())) {
            for (ExecutorGroup group : contract(lane)) {
                while (!open.isEmpty() && !assignToBestWorker(group, List.of(open.getFirst()))) {
                    open.removeFirst();
                }
                if (open.isEmpty()) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(assignment());
    }

    private List<Executor> unassigned() {
        List<Executor> unassigned = new ArrayList<>(mapper.graph.executors);
        unassigned.removeAll(assigned);
        return unassigned;
    }

    /** Returns the executors for which there was no place, each as a group of its own. */
    private List<ExecutorGroup> fill(SupervisorBin bin, List<Executor> executors) {
        List<ExecutorGroup> singles = new ArrayList<>();
        for (ExecutorGroup group : contract(executors)) {
            if (!assignToBestWorker(group, List.of(bin))) {
                group.executors.forEach(executor -> singles.add(singleton(executor)));
            }
        }
        singles.sort(LARGEST_FIRST);
        singles.removeIf(single -> assignToBestWorker(single, List.of(bin)));
        return singles;
    }

    /** Kruskal's algorithm, refusing each union that one worker could not hold. Quadratic in the executors given. */
    private List<ExecutorGroup> contract(List<Executor> executors) {
        List<Pair> pairs = new ArrayList<>();
        for (int one = 0; one < executors.size(); one++) {
            for (int other = 0; other < one; other++) {
                double bytes = mapper.traffic.between(executors.get(one), executors.get(other));
                if (bytes > 0) {
                    pairs.add(new Pair(one, other, bytes));
                }
            }
        }
        pairs.sort(Comparator.comparingDouble(Pair::bytesPerSecond).reversed());
        ExecutorGroup[] groups = executors.stream().map(this::singleton).toArray(ExecutorGroup[]::new);
        for (Pair pair : pairs) {
            ExecutorGroup kept = groups[pair.one()];
            ExecutorGroup joining = groups[pair.other()];
            if (!kept.equals(joining) && kept.canJoin(joining)) {
                kept.join(joining);
                for (int i = 0; i < groups.length; i++) {
                    groups[i] = groups[i].equals(joining) ? kept : groups[i];
                }
            }
        }
        return Arrays.stream(groups).distinct().sorted(LARGEST_FIRST).toList();
    }

    /** Gives a group the worker with which it exchanges most. A worker is started only if none in use will do. */
    private boolean assignToBestWorker(ExecutorGroup group, Collection<SupervisorBin> candidates) {
        SupervisorBin bestBin = null;
        Worker best = null;
        double bestBytes = Double.NEGATIVE_INFINITY;
        for (SupervisorBin bin : candidates) {
            for (Worker worker : bin.workers) {
                boolean unused = worker.group().isEmpty();
                if ((unused && (best != null || workersInUse >= workerLimit)) || !bin.accepts(worker, group)) {
                    continue;
                }
                double bytes = unused ? -1 : mapper.traffic.between(group.executors, worker.group().executors);
                if (bytes > bestBytes) {
                    bestBin = bin;
                    best = worker;
                    bestBytes = bytes;
                }
            }
        }
        if (bestBin == null || best == null) {
            return false;
        }
        workersInUse += best.group().isEmpty() ? 1 : 0;
        bestBin.add(best, group);
        return true;
    }

    private ExecutorGroup singleton(Executor executor) {
        return new ExecutorGroup(mapper.graph, List.of(executor));
    }

    private Assignment assignment() {
        Map<WorkerSlot, List<Executor>> workers = new LinkedHashMap<>();
        bins.values().stream()
                .flatMap(bin -> bin.workers.stream())
                .filter(worker -> !worker.group().isEmpty())
                .forEach(worker -> workers.put(worker.slot(), worker.group().executors));
        return new Assignment(workers);
    }
}
