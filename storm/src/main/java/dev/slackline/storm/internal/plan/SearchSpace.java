package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.cluster.SlotIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The slots that one search may fill, and how many workers it should make, of what size. Immutable. */
final class SearchSpace {
    /** The part of its even share by which a worker of a spread topology may be larger or smaller. */
    private static final double SIZE_TOLERANCE = 1.0 / 3;

    /** A worker's heap is the sum of its executors', and one default figure is too little for a JVM. */
    private static final int LEAST_SIZE = 2;

    final SchedulingRound round;
    final Preference worst;

    /** The supervisors that may get executors. */
    final List<ResourceOffer> offers;

    /** The running layout. */
    final int[] running;

    final int[] openSlots;

    /** The most workers that it should have. */
    final int workers;

    /** Present if the topology is spread: it gets all of {@link #workers}, of nearly equal sizes. */
    final Optional<Baseline> baseline;

    /** The heap limit, or what it takes to make do with {@link #workers} if that limit is only a default. */
    final double preferredMaxHeap;

    private final boolean[] open;

    /** By node: the executors that a worker should have. */
    private final int[] leastSize;

    private final int[] mostSize;

    /** Supervisors below {@code worst} may keep their executors, and get no more. Some supervisor must be above. */
    SearchSpace(SchedulingRound round, Preference worst, int workers, boolean spread) {
        this.round = round;
        this.worst = worst;
        this.workers = workers;
        SlotIndex slots = round.slots;
        offers = slots.offers.stream().filter(offer -> offer.isAtLeast(worst)).toList();
        running = slots.layout(round.running);
        open = new boolean[slots.size()];
        openSlots = IntStream.range(0, slots.size())
                .filter(slot -> slots.offerOf(slot).isAtLeast(worst))
                .toArray();
        Arrays.stream(openSlots).forEach(slot -> open[slot] = true);
        baseline = spread ? Optional.of(new Baseline(round, slot -> open[slot], workers)) : Optional.empty();
        preferredMaxHeap = preferredMaxHeap(round.graph, workers);

        // A stronger supervisor's workers may be larger in proportion, and a weaker one's smaller.
        double even = (double) running.length / workers;
        double meanPower =
                offers.stream().mapToDouble(ResourceOffer::power).average().orElse(1);
        int slack = (int) Math.round(SIZE_TOLERANCE * even);
        int least = round.graph.declaresCpu() ? 0 : (int) Math.min(LEAST_SIZE, even);
        leastSize = new int[slots.offers.size()];
        mostSize = new int[slots.offers.size()];
        for (int node = 0; node < leastSize.length; node++) {
            double share = even * slots.offers.get(node).power() / meanPower;
            leastSize[node] = Math.max(least, spread ? (int) Math.min(even, share + 1e-9) - slack : 0);
            mostSize[node] = spread ? (int) Math.ceil(Math.max(even, share - 1e-9)) + slack : running.length;
        }
    }

    boolean admits(int slot, int executor) {
        return open[slot] || running[executor] == slot;
    }

    /** The executors by which a worker of that size is too large or too small there. */
    int imbalance(int slot, int size) {
        int node = round.slots.nodeOf(slot);
        return size == 0 ? 0 : Math.max(0, Math.max(leastSize[node] - size, size - mostSize[node]));
    }

    int mostSize(int slot) {
        return mostSize[round.slots.nodeOf(slot)];
    }

    private static double preferredMaxHeap(ExecutorGraph graph, int workers) {
        double mean = graph.totalHeap() / workers;
        double largest = graph.components.values().stream()
                .mapToDouble(component -> component.heap())
                .max()
                .orElse(0);
        double needed = mean <= graph.usableHeap(graph.maxHeap) ? largest : mean + largest;
        return Math.min(graph.declaredMaxHeap, Math.max(graph.maxHeap, needed));
    }
}
