package dev.slackline.storm.internal.plan;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.Executor;
import dev.slackline.storm.internal.cluster.ResourceOffer;
import dev.slackline.storm.internal.cluster.Resources;
import dev.slackline.storm.internal.plan.SupervisorBin.Worker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Moves executors between workers until Storm's {@link Routing} loads the receivers of each shuffle evenly. It is
 * simulated annealing from a given plan, with a fixed seed and a counted number of steps, so it is repeatable.
 */
final class ShuffleBalancer {
    /** Each run starts hotter than the last, which is needed where all senders must leave their receivers at once. */
    private static final List<Double> START_TEMPERATURES = List.of(0.1, 0.5, 2.0);

    private static final double END_TEMPERATURE = 0.01;
    private static final int STEPS_PER_EXECUTOR = 150;

    /** Bounds steps × executors in one run, since a step evaluates the whole topology. */
    private static final int MAX_WORK = 5_000_000;

    private static final double EXTRA_WORKER_COST = 0.2;

    /**
     * An assignment with its costs. {@code extraWorkers} are those beyond the worker limit; {@code loss} is the fraction of
     * bytes that are remote plus the fraction of executors that left their planned supervisor.
     */
    private static final class State {
        static final Comparator<State> BEST_FIRST = Comparator.comparingLong(
                        (State state) -> (long) Math.ceil(state.excess * 1000))
                .thenComparingInt(state -> state.extraWorkers)
                .thenComparingDouble(state -> state.loss);

        final int[] slotOf;
        final double excess;
        final int extraWorkers;
        final double loss;

        State(int[] slotOf, double excess, int extraWorkers, double loss) {
            this.slotOf = slotOf;
            this.excess = excess;
            this.extraWorkers = extraWorkers;
            this.loss = loss;
        }

        double energy() {
            return excess + EXTRA_WORKER_COST * extraWorkers + loss;
        }
    }

    private final SchedulingRound round;
    private final List<Executor> executors;
    private final Map<String, ResourceOffer> offers = new HashMap<>();
    private final Set<Executor> fixed;
    private final int[] movable;
    private final Routing routing;
    private final BooleanSupplier cancelled;
    private final SplittableRandom random = new SplittableRandom(1);

    /** @param fixed the running executors that must stay in their workers */
    ShuffleBalancer(SchedulingRound round, List<ResourceOffer> offers, Set<Executor> fixed, BooleanSupplier cancelled) {
        this.round = round;
        this.fixed = fixed;
        this.cancelled = cancelled;
        executors = round.graph.executors;
        offers.forEach(offer -> this.offers.put(offer.id(), offer));
        movable = IntStream.range(0, executors.size())
                .filter(e -> !fixed.contains(executors.get(e)))
                .toArray();
        routing = new Routing(round.mapper, offers);
    }

    double excess(Assignment plan) {
        return routing.evaluate(plan).excess();
    }

    /** Returns the plan itself if it is even, or else the most even assignment found among those {@code allowed}. */
    Assignment balance(Assignment plan, Predicate<Assignment> allowed) {
        int[] planned = routing.slotsOf(plan);
        State start = state(planned, planned);
        State best = start;
        // More workers are tried only when the plan's own number does not do.
        for (int maxExtraWorkers : List.of(start.extraWorkers, Integer.MAX_VALUE)) {
            for (double temperature : START_TEMPERATURES) {
                if (best.excess > 0 && movable.length > 0) {
                    best = anneal(best, planned, temperature, maxExtraWorkers, allowed);
                }
            }
        }
        return best.excess < start.excess ? assignment(best.slotOf) : plan;
    }

    private State anneal(
            State start, int[] planned, double startTemperature, int maxExtraWorkers, Predicate<Assignment> allowed) {
        int steps = Math.min(STEPS_PER_EXECUTOR * movable.length, MAX_WORK / executors.size());
        State best = start;
        State current = start;
        for (int step = 0; step < steps && (step % 256 != 0 || !cancelled.getAsBoolean()); step++) {
            double temperature = startTemperature * Math.pow(END_TEMPERATURE / startTemperature, (double) step / steps);
            int[] slotOf = neighbour(current.slotOf);
            if (!heapSuffices(current.slotOf, slotOf)) {
                continue;
            }
            State next = state(slotOf, planned);
            if (next.extraWorkers <= maxExtraWorkers
                    && next.energy() - current.energy() <= -temperature * Math.log(random.nextDouble())
                    && fits(current.slotOf, slotOf)) {
                current = next;
                if (State.BEST_FIRST.compare(next, best) < 0 && allowed.test(assignment(slotOf))) {
                    best = next;
                }
            }
        }
        return best;
    }

    /** Moves one executor, swaps two, exchanges two workers' slots, or gathers a component's executors in one worker. */
    private int[] neighbour(int[] slotOf) {
        int[] next = slotOf.clone();
        int one = movable[random.nextInt(movable.length)];
        int other = movable[random.nextInt(movable.length)];
        int source = slotOf[one];
        int target =
                random.nextInt(4) == 0 ? random.nextInt(routing.slots.size()) : slotOf[random.nextInt(slotOf.length)];
        switch (random.nextInt(10)) {
            case 0 -> {
                for (int e : movable) {
                    next[e] = slotOf[e] == source ? target : slotOf[e] == target ? source : slotOf[e];
                }
            }
            case 1 -> {
                for (int e : movable) {
                    next[e] = executors
                                    .get(e)
                                    .component
                                    .id()
                                    .equals(executors.get(one).component.id())
                            ? target
                            : slotOf[e];
                }
            }
            case 2, 3, 4, 5 -> next[one] = target;
            default -> {
                next[one] = slotOf[other];
                next[other] = source;
            }
        }
        return next;
    }

    private State state(int[] slotOf, int[] planned) {
        Routing.Outcome outcome = routing.evaluate(slotOf);
        var used = new BitSet();
        double moved = 0;
        for (int e = 0; e < slotOf.length; e++) {
            used.set(slotOf[e]);
            moved += nodeOf(slotOf[e]).equals(nodeOf(planned[e])) ? 0 : 1;
        }
        int extraWorkers = Math.max(0, used.cardinality() - round.workerLimit());
        return new State(slotOf, outcome.excess(), extraWorkers, outcome.remote() + moved / slotOf.length);
    }

    /** The commonest reason why a move does not fit, and far cheaper to test than {@link #fits}. */
    private boolean heapSuffices(int[] before, int[] after) {
        double[] heap = new double[routing.slots.size()];
        for (int e = 0; e < after.length; e++) {
            heap[after[e]] += executors.get(e).component.heap();
        }
        return IntStream.of(movable)
                .noneMatch(e -> before[e] != after[e] && Resources.exceeds(heap[after[e]], round.graph.maxHeap));
    }

    /** Refills each supervisor whose workers change, under all of Storm's limits. */
    private boolean fits(int[] before, int[] after) {
        Set<String> changed = new HashSet<>();
        for (int e : movable) {
            if (before[e] != after[e]) {
                changed.add(nodeOf(before[e]));
                changed.add(nodeOf(after[e]));
            }
        }
        Map<WorkerSlot, List<Executor>> added = new HashMap<>();
        for (int e : movable) {
            if (changed.contains(nodeOf(after[e]))) {
                added.computeIfAbsent(routing.slots.get(after[e]), slot -> new ArrayList<>())
                        .add(executors.get(e));
            }
        }
        return changed.stream().map(offers::get).allMatch(offer -> takes(offer, added));
    }

    private boolean takes(ResourceOffer offer, Map<WorkerSlot, List<Executor>> added) {
        var bin = new SupervisorBin(offer, round.graph, round.minWorkerCpu, fixed::contains);
        for (Worker worker : bin.workers) {
            for (Executor executor : added.getOrDefault(worker.slot(), List.of())) {
                var single = new ExecutorGroup(round.graph, List.of(executor));
                if (!bin.accepts(worker, single)) {
                    return false;
                }
                bin.add(worker, single);
            }
        }
        return true;
    }

    private String nodeOf(int slot) {
        return routing.slots.get(slot).getNodeId();
    }

    private Assignment assignment(int[] slotOf) {
        Map<WorkerSlot, List<Executor>> workers = new LinkedHashMap<>();
        for (int e = 0; e < slotOf.length; e++) {
            workers.computeIfAbsent(routing.slots.get(slotOf[e]), slot -> new ArrayList<>())
                    .add(executors.get(e));
        }
        return new Assignment(workers);
    }
}
