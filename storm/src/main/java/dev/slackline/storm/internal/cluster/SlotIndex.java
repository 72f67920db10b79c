package dev.slackline.storm.internal.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Numbers the slots of some offers, and their supervisors as nodes. A <em>layout</em> is an assignment as an array: the
 * slot of each executor, by its number.
 */
public final class SlotIndex {
    /** The slot of an executor that has none. */
    public static final int NONE = -1;

    public final List<ResourceOffer> offers;

    private final ExecutorGraph graph;
    private final List<WorkerSlot> slots = new ArrayList<>();
    private final Map<WorkerSlot, Integer> numbers = new HashMap<>();
    private final int[] nodeOf;

    public SlotIndex(ExecutorGraph graph, List<ResourceOffer> offers) {
        this.graph = graph;
        this.offers = offers;
        offers.forEach(offer -> slots.addAll(offer.slots()));
        slots.forEach(slot -> numbers.put(slot, numbers.size()));
        nodeOf = IntStream.range(0, offers.size())
                .flatMap(node -> offers.get(node).slots().stream().mapToInt(slot -> node))
                .toArray();
    }

    public int size() {
        return slots.size();
    }

    public int nodeOf(int slot) {
        return nodeOf[slot];
    }

    public ResourceOffer offerOf(int slot) {
        return offers.get(nodeOf[slot]);
    }

    public int numberOf(WorkerSlot slot) {
        return Objects.requireNonNull(numbers.get(slot));
    }

    public WorkerSlot slot(int number) {
        return slots.get(number);
    }

    /** Leaves out the workers whose slots are not on offer. */
    public int[] layout(Assignment assignment) {
        int[] layout = new int[graph.executors.size()];
        Arrays.fill(layout, NONE);
        assignment
                .workers()
                .forEach((slot, executors) ->
                        executors.forEach(executor -> layout[executor.number()] = numbers.getOrDefault(slot, NONE)));
        return layout;
    }

    public Assignment assignment(int[] layout) {
        Map<WorkerSlot, List<Executor>> workers = new LinkedHashMap<>();
        for (Executor executor : graph.executors) {
            workers.computeIfAbsent(slots.get(layout[executor.number()]), slot -> new ArrayList<>())
                    .add(executor);
        }
        return new Assignment(workers);
    }
}
