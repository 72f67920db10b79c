package dev.slackline.storm.internal.plan;

import static dev.slackline.storm.internal.cluster.SlotIndex.NONE;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.cluster.SlotIndex;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Completes a partial layout without a search. The result may break limits, which the annealing can then mend. */
final class Packer {
    private static final Comparator<Component> HARDEST_FIRST = Comparator.comparingInt(Component::maxPerNode)
            .thenComparingInt(component -> -component.declared().size())
            .thenComparingDouble(component -> -component.demand(Resources.MEMORY))
            .thenComparingDouble(component -> -component.demand(Resources.CPU));

    private final SearchSpace space;
    private final SlotIndex slots;
    private final Occupancy occupancy;
    private final int[] partial;
    private final List<Executor> unassigned;

    /** The open slots, best first. */
    private final List<Integer> order;

    Packer(SearchSpace space, Occupancy occupancy, int[] partial) {
        this.space = space;
        this.occupancy = occupancy;
        this.partial = partial;
        slots = space.round.slots;
        unassigned = space.round.graph.executors.stream()
                .filter(executor -> partial[executor.number()] == NONE)
                .toList();
        order = slotOrder();
    }

    /** Next fit of whole lanes into new workers, which keeps shuffles local and even at any size. */
    int[] byLanes() {
        occupancy.reset(partial);
        fill(unassigned, order, space.workers - occupancy.workers());
        return finish();
    }

    /** Puts each lost worker back as it was: in its own slot if that is free, or else in the best that takes it. */
    int[] restoring(Assignment previous) {
        occupancy.reset(partial);
        List<List<Executor>> homeless = new ArrayList<>();
        previous.workers().forEach((slot, executors) -> {
            if (executors.stream().allMatch(executor -> partial[executor.number()] == NONE)
                    && !startWorker(
                            executors,
                            order.stream().filter(own -> slots.slot(own).equals(slot)))) {
                homeless.add(executors);
            }
        });
        homeless.forEach(executors -> startWorker(executors, order.stream()));
        return finish();
    }

    private boolean startWorker(List<Executor> executors, Stream<Integer> candidates) {
        return occupancy.workers() < space.workers
                && candidates.anyMatch(slot -> occupancy.sizeOf(slot) == 0 && tryAdd(executors, slot, false));
    }

    /** Lanes within each supervisor that the kernel chose. */
    int[] following(int[] nodes) {
        occupancy.reset(partial);
        Map<Integer, List<Integer>> slotsOfNode = order.stream().collect(Collectors.groupingBy(slots::nodeOf));
        double evenSize = Math.ceil((double) partial.length / space.workers);
        unassigned.stream()
                .collect(Collectors.groupingBy(e -> nodes[e.number()], TreeMap::new, Collectors.toList()))
                .forEach((node, executors) -> fill(executors, slotsOfNode.getOrDefault(node, List.of()), (int)
                        Math.ceil(executors.size() / evenSize)));
        return finish();
    }

    /** Each component on supervisors of its own. No shuffle is local then, but each is even, however wide its lanes. */
    int[] byComponents() {
        occupancy.reset(partial);
        List<Integer> left = new ArrayList<>(order);
        unassigned.stream()
                .collect(Collectors.groupingBy(e -> e.component.id(), TreeMap::new, Collectors.toList()))
                .forEach((id, executors) -> {
                    fill(executors, left, space.workers);
                    left.removeIf(slot -> occupancy.uses(slots.nodeOf(slot)));
                });
        return finish();
    }

    /** First fit decreasing, for a tight packing. */
    int[] firstFit() {
        occupancy.reset(partial);
        return finish();
    }

    /** @param workers how many a spread topology divides these executors among */
    private void fill(List<Executor> executors, List<Integer> candidates, int workers) {
        Deque<List<Executor>> lanes = new ArrayDeque<>(Lanes.of(space.round.graph, executors));
        int left = executors.size();
        int workersLeft = workers;
        for (int slot : candidates) {
            if (lanes.isEmpty() || (space.baseline.isPresent() && workersLeft <= 0)) {
                return;
            }
            if (occupancy.sizeOf(slot) == 0) {
                fillWorker(slot, lanes, space.baseline.isPresent() ? (double) left / workersLeft : left);
                left -= occupancy.sizeOf(slot);
                workersLeft -= occupancy.sizeOf(slot) > 0 ? 1 : 0;
            }
        }
    }

    /** Takes the lanes that bring a worker nearest to its share. A lane is cut only if the worker is too small without. */
    private void fillWorker(int slot, Deque<List<Executor>> lanes, double share) {
        while (!lanes.isEmpty()) {
            List<Executor> lane = lanes.getFirst();
            int size = occupancy.sizeOf(slot);
            boolean tooSmall = size == 0 || space.imbalance(slot, size) > 0;
            if (!tooSmall && size + lane.size() / 2.0 > share) {
                return;
            }
            if (size + lane.size() <= space.mostSize(slot) && tryAdd(lane, slot, space.baseline.isEmpty())) {
                lanes.removeFirst();
                continue;
            }
            int taken = 0;
            while (tooSmall
                    && taken < lane.size()
                    && size + taken < Math.min(share, space.mostSize(slot))
                    && tryAdd(lane.subList(taken, taken + 1), slot, space.baseline.isEmpty())) {
                taken++;
            }
            lanes.removeFirst();
            if (taken < lane.size()) {
                lanes.addFirst(lane.subList(taken, lane.size()));
                return;
            }
        }
    }

    /** Gives each executor that is left the first worker that takes it, and starts a worker only if none does. */
    private int[] finish() {
        List<Executor> left = new ArrayList<>(unassigned);
        left.removeIf(executor -> occupancy.layout[executor.number()] != NONE);
        left.sort(Comparator.comparing(executor -> executor.component, HARDEST_FIRST));
        List<Integer> smallestFirst = new ArrayList<>(order);
        for (Executor executor : left) {
            smallestFirst.sort(Comparator.comparingInt(
                    slot -> occupancy.sizeOf(slot) == 0 ? Integer.MAX_VALUE : occupancy.sizeOf(slot)));
            if (smallestFirst.stream().noneMatch(slot -> tryAdd(List.of(executor), slot, false))) {
                occupancy.move(executor.number(), smallestFirst.get(0));
            }
        }
        return occupancy.layout.clone();
    }

    /** Adds all of the executors or none. */
    private boolean tryAdd(Collection<Executor> executors, int slot, boolean defaultFigures) {
        double violation = occupancy.violation();
        double overcommitment = occupancy.overcommitment();
        executors.forEach(executor -> occupancy.move(executor.number(), slot));
        boolean fits = occupancy.violation() <= violation + Score.TOLERANCE
                && (!defaultFigures || occupancy.overcommitment() <= overcommitment + Score.TOLERANCE);
        if (!fits) {
            executors.forEach(executor -> occupancy.move(executor.number(), NONE));
        }
        return fits;
    }

    /** Supervisors with the most memory to spare come first. A spread topology takes one slot of each in turn. */
    private List<Integer> slotOrder() {
        int[] turn = new int[slots.size()];
        for (int slot = 1; slot < turn.length && space.baseline.isPresent(); slot++) {
            turn[slot] = slots.nodeOf(slot) == slots.nodeOf(slot - 1) ? turn[slot - 1] + 1 : 0;
        }
        Comparator<ResourceOffer> best = Comparator.comparing(ResourceOffer::preference)
                .thenComparingDouble(offer -> -offer.room().getOrDefault(Resources.MEMORY, 0.0))
                .thenComparingDouble(offer -> -offer.power());
        return Arrays.stream(space.openSlots)
                .boxed()
                .sorted(Comparator.comparingInt((Integer slot) -> turn[slot]).thenComparing(slots::offerOf, best))
                .toList();
    }
}
