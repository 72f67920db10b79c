package dev.slackline.storm.internal.plan;

import static dev.slackline.storm.internal.cluster.SlotIndex.NONE;

import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.SlotIndex;
import dev.slackline.storm.internal.flow.Routing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.storm.scheduler.EvenScheduler;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.utils.Utils;

/**
 * What Storm's default scheduler would do with a topology now: keep the workers of an even size, and deal all other
 * executors in turn over slots that alternate between supervisors. It is one start of the search, and no plan may be worse.
 */
final class Baseline {
    final int[] layout;
    final int workers;

    private final long nodes;
    private final double messages;
    private final BitSet fed = new BitSet();
    private final SlotIndex slots;
    private final int[] spouts;
    private final double spoutDensity;

    /** By node, and all 0 between calls. */
    private final int[] spoutsOn;

    /** @param open the slots that may get executors; there must be one, unless every executor runs */
    Baseline(SchedulingRound round, IntPredicate open, int workers) {
        this.workers = workers;
        layout = deal(round, open, workers);
        nodes = Arrays.stream(layout).map(round.slots::nodeOf).distinct().count();
        Routing routing = round.routing.route(layout);
        messages = routing.messages();
        IntStream.range(0, layout.length).filter(routing::isFed).forEach(fed::set);
        slots = round.slots;
        spouts = round.graph.executors.stream()
                .filter(executor -> executor.component.spout() && !executor.component.isCoordinator())
                .mapToInt(Executor::number)
                .toArray();
        spoutsOn = new int[slots.offers.size()];
        spoutDensity = spoutDensity(layout);
    }

    /** The workers and supervisors by which a layout is narrower. */
    double shortfall(Occupancy occupancy) {
        return Math.max(0, workers - occupancy.workers()) + (double) Math.max(0, nodes - occupancy.nodes());
    }

    /** The executors that only the routed layout starves, and the part of its messages that are more. */
    double loss(Routing routing) {
        double loss = routing.messages() > messages + Score.TOLERANCE ? 1 - messages / routing.messages() : 0;
        for (int executor = fed.nextSetBit(0); executor >= 0; executor = fed.nextSetBit(executor + 1)) {
            loss += routing.isFed(executor) ? 0 : 1;
        }
        return loss;
    }

    /**
     * The part by which a layout's spouts are denser. Every tuple and its acks pass a spout, so those are the one load that is
     * known before a measurement, and the fewest messages would gather them with the ackers.
     */
    double crowding(int[] other) {
        double density = spoutDensity(other);
        return density > spoutDensity ? 1 - spoutDensity / density : 0;
    }

    /** The most spouts that any supervisor has for its power. */
    private double spoutDensity(int[] of) {
        double most = 0;
        for (int spout : spouts) {
            int node = slots.nodeOf(of[spout]);
            most = Math.max(most, ++spoutsOn[node] / slots.offers.get(node).power());
        }
        for (int spout : spouts) {
            spoutsOn[slots.nodeOf(of[spout])] = 0;
        }
        return most;
    }

    private static int[] deal(SchedulingRound round, IntPredicate open, int workers) {
        SlotIndex slots = round.slots;
        Map<Integer, Integer> evenSizes = Utils.integerDivided(round.graph.executors.size(), workers);
        var kept = new BitSet();
        round.workersInStormsOrder.forEach((worker, executors) -> {
            int slot = slots.numberOf(worker);
            kept.set(slot, evenSizes.merge(executors.size(), -1, Integer::sum) >= 0 || !open.test(slot));
        });
        List<WorkerSlot> free = new ArrayList<>(IntStream.range(0, slots.size())
                .filter(slot -> open.test(slot) && !kept.get(slot))
                .mapToObj(slots::slot)
                .toList());
        if (free.isEmpty()) {
            kept.stream().filter(open).forEach(slot -> free.add(slots.slot(slot)));
        }
        List<WorkerSlot> targets = EvenScheduler.sortSlots(free);
        int width = Math.min(free.size(), Math.max(1, workers - kept.cardinality()));
        int[] layout = slots.layout(round.running);
        int dealt = 0;
        for (int executor : round.graph.inTaskOrder()) {
            if (layout[executor] == NONE || !kept.get(layout[executor])) {
                layout[executor] = slots.numberOf(targets.get(dealt++ % width));
            }
        }
        return layout;
    }
}
