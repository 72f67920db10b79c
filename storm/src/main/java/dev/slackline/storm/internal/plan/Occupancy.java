package dev.slackline.storm.internal.plan;

import static dev.slackline.storm.internal.cluster.SlotIndex.NONE;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Component;
import dev.slackline.storm.internal.cluster.ExecutorGraph;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.cluster.SlotIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.storm.generated.SharedMemory;

/**
 * A layout under change, which may be partial, with what its workers and supervisors hold as Storm counts it. Every plan
 * passes through here, so that no algorithm can break a declared limit.
 *
 * <p>Resources are counted twice: as declared, and with the default figures too. A move takes O(resources + components).
 */
final class Occupancy {
    private static final int CPU = 0;
    private static final int MEMORY = 1;

    /** What each broken limit adds beside its relative excess, so that the least excess is more than rounding. */
    private static final double LEAST_EXCESS = 0.01;

    /** One way of counting the supervisors' resources. */
    private final class Account {
        /** By component and resource. */
        final double[][] demands;

        /** By node and resource. */
        final double[][] capacities;

        final double[][] used;
        final double[] cpuOfSlot = new double[slots.size()];
        final double minWorkerCpu;
        final double maxHeap;
        double excess;

        Account(double[][] demands, double[][] capacities, double minWorkerCpu, double maxHeap) {
            this.demands = demands;
            this.capacities = capacities;
            this.minWorkerCpu = minWorkerCpu;
            this.maxHeap = maxHeap;
            used = new double[capacities.length][resources.size()];
        }

        /** Call it before the worker's size and heap change. */
        void add(int component, int slot, int sign, double sharedMemory, double newHeap) {
            int node = slots.nodeOf(slot);
            double charged = sizes[slot] == 0 ? 0 : Math.max(minWorkerCpu, cpuOfSlot[slot]);
            cpuOfSlot[slot] += sign * demands[component][CPU];
            double cpu = (sizes[slot] + sign == 0 ? 0 : Math.max(minWorkerCpu, cpuOfSlot[slot])) - charged;
            for (int r = 0; r < used[node].length; r++) {
                double before = used[node][r];
                used[node][r] += r == CPU ? cpu : sign * demands[component][r] + (r == MEMORY ? sharedMemory : 0);
                excess += over(used[node][r], capacities[node][r], units[r])
                        - over(before, capacities[node][r], units[r]);
            }
            excess += over(newHeap, maxHeap, units[MEMORY]) - over(heaps[slot], maxHeap, units[MEMORY]);
        }
    }

    /** Read only. */
    final int[] layout;

    private final SearchSpace space;
    private final ExecutorGraph graph;
    private final SlotIndex slots;
    private final List<Component> components;
    private final List<String> resources = new ArrayList<>(List.of(Resources.CPU, Resources.MEMORY));
    private final List<SharedMemory> regions;

    /** By resource: the largest demand, in which an excess is measured. */
    private final double[] units;

    private final int[] componentOf;

    /** By component: the components that may not share its worker, and the regions that it uses. */
    private final int[][] rivals;

    private final int[][] regionsOf;

    private final Account declared;
    private final Account requested;
    private final int[] sizes;
    private final double[] heaps;
    private final int[] workersOnNode;

    /** By slot, or by node: the executors of each component, and then the users of each region. */
    private final int[][] inSlot;

    private final int[][] onNode;

    private int conflicts;
    private int imbalance;
    private int workers;
    private int nodes;

    Occupancy(SearchSpace space) {
        this.space = space;
        SchedulingRound round = space.round;
        graph = round.graph;
        slots = round.slots;
        components = List.copyOf(graph.components.values());
        var generic = new TreeSet<String>();
        components.forEach(component -> generic.addAll(component.demands().keySet()));
        resources.forEach(generic::remove);
        resources.addAll(generic);
        regions = components.stream()
                .flatMap(component -> component.shared().stream())
                .distinct()
                .toList();
        units = resources.stream()
                .mapToDouble(
                        r -> components.stream().mapToDouble(c -> c.demand(r)).reduce(1e-3, Math::max))
                .toArray();
        componentOf = IntStream.range(0, components.size())
                .flatMap(
                        c -> IntStream.range(0, components.get(c).parallelism()).map(index -> c))
                .toArray();
        rivals = components.stream().map(this::rivalsOf).toArray(int[][]::new);
        regionsOf = components.stream()
                .map(c -> c.shared().stream().mapToInt(regions::indexOf).toArray())
                .toArray(int[][]::new);
        declared = new Account(
                table(components.stream().map(Component::declared).toList()),
                capacities(ResourceOffer::limits),
                graph.declaresCpu() ? round.minWorkerCpu : 0,
                graph.declaredMaxHeap);
        double[][] requests = table(components.stream().map(Component::demands).toList());
        if (round.flows.measured()) {
            Arrays.stream(requests).forEach(request -> request[CPU] = 0);
        }
        requested = new Account(
                requests,
                capacities(ResourceOffer::room),
                round.minWorkerCpu,
                space.baseline.isPresent() ? Double.POSITIVE_INFINITY : space.preferredMaxHeap);
        layout = slots.layout(Assignment.NONE);
        sizes = new int[slots.size()];
        heaps = new double[slots.size()];
        workersOnNode = new int[slots.offers.size()];
        inSlot = new int[slots.size()][components.size() + regions.size()];
        onNode = new int[slots.offers.size()][components.size() + regions.size()];
    }

    /** The slot may be {@link SlotIndex#NONE}. */
    void move(int executor, int slot) {
        if (layout[executor] != slot) {
            if (layout[executor] != NONE) {
                add(executor, layout[executor], -1);
            }
            layout[executor] = slot;
            if (slot != NONE) {
                add(executor, slot, 1);
            }
        }
    }

    void reset(int[] other) {
        for (int executor = 0; executor < layout.length; executor++) {
            move(executor, other[executor]);
        }
    }

    /** By how much declared limits and constraints are broken, roughly in executors. */
    double violation() {
        return declared.excess + conflicts + Math.max(0, workers - space.round.slotQuota);
    }

    /** The same for resources, if the default figures count too. */
    double overcommitment() {
        return requested.excess;
    }

    int imbalance() {
        return imbalance;
    }

    int workers() {
        return workers;
    }

    int nodes() {
        return nodes;
    }

    boolean uses(int node) {
        return workersOnNode[node] > 0;
    }

    int sizeOf(int slot) {
        return sizes[slot];
    }

    private void add(int executor, int slot, int sign) {
        int c = componentOf[executor];
        int node = slots.nodeOf(slot);
        Component component = components.get(c);
        double heap = heaps[slot] + sign * component.heap();
        double sharedMemory = 0;
        for (int r : regionsOf[c]) {
            SharedMemory region = regions.get(r);
            if (count(inSlot[slot], components.size() + r, sign) == 0) {
                heap += sign * region.get_on_heap();
                sharedMemory += sign * (region.get_on_heap() + region.get_off_heap_worker());
            }
            if (count(onNode[node], components.size() + r, sign) == 0) {
                sharedMemory += sign * region.get_off_heap_node();
            }
        }
        declared.add(c, slot, sign, sharedMemory, heap);
        requested.add(c, slot, sign, sharedMemory, heap);
        heaps[slot] = heap;

        int siblings = count(inSlot[slot], c, sign);
        int broken = count(onNode[node], c, sign) >= component.maxPerNode() ? 1 : 0;
        for (int rival : rivals[c]) {
            broken += rival == c ? siblings : inSlot[slot][rival];
        }
        conflicts += sign * (broken + (space.admits(slot, executor) ? 0 : 1));

        imbalance += space.imbalance(slot, sizes[slot] + sign) - space.imbalance(slot, sizes[slot]);
        if (count(sizes, slot, sign) == 0) {
            workers += sign;
            nodes += count(workersOnNode, node, sign) == 0 ? sign : 0;
        }
    }

    /** Adds or removes one, and returns how many others there are. */
    private static int count(int[] counts, int index, int sign) {
        counts[index] += sign;
        return sign > 0 ? counts[index] - 1 : counts[index];
    }

    private static double over(double amount, double limit, double unit) {
        return Resources.exceeds(amount, limit) ? LEAST_EXCESS + (amount - limit) / unit : 0;
    }

    private int[] rivalsOf(Component component) {
        return IntStream.range(0, components.size())
                .filter(c -> graph.oneExecutorPerWorker
                        || (graph.oneComponentPerWorker
                                && !components.get(c).id().equals(component.id()))
                        || component.incompatible().contains(components.get(c).id())
                        || components.get(c).incompatible().contains(component.id()))
                .toArray();
    }

    /** What a supervisor that is gone has is unknown, and it gets no executors anyway. */
    private double[][] capacities(Function<ResourceOffer, Map<String, Double>> amounts) {
        double[][] capacities = table(slots.offers.stream().map(amounts).toList());
        for (int node = 0; node < capacities.length; node++) {
            if (slots.offers.get(node).preference() == Preference.GONE) {
                Arrays.fill(capacities[node], Double.POSITIVE_INFINITY);
            }
        }
        return capacities;
    }

    private double[][] table(List<Map<String, Double>> rows) {
        return rows.stream()
                .map(row -> resources.stream()
                        .mapToDouble(r -> row.getOrDefault(r, 0.0))
                        .toArray())
                .toArray(double[][]::new);
    }
}
