package dev.slackline.internal.search.replan;

import dev.slackline.internal.construct.PartialPathEstimates;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Clears the violations of threads and of nodes one at a time: the gravest rule first, and then those that take the fewest
 * moves. Each is one transaction, which is taken back unless it clears its violation within the budget.
 */
final class ViolationClearing {
    /** Which instances leave, and where they go. */
    enum Strategy {
        /** Those that relieve most for their price, state included, to where their paths are shortest. */
        CHEAPEST,
        /** The largest, to the emptiest nodes. That takes the fewest moves, and leaves most room for later ones. */
        FEWEST_MOVES
    }

    private final Strategy strategy;
    private final MigrationTracker tracker;
    private final Loads loads;
    private final Graph graph;
    private final PartialPathEstimates estimates;
    private final DeadlinePoller poller;

    /**
     * One violation.
     *
     * @param suspects the vertices that may have a part in it
     * @param overflow by how much it is broken at present, in the unit of {@code relief}
     * @param relief what the departure of a suspect takes off that
     */
    @SuppressWarnings("ArrayRecordComponent")
    private record Overload(Rule rule, int[] suspects, DoubleSupplier overflow, IntToDoubleFunction relief) {}

    private ViolationClearing(MigrationTracker tracker, Strategy strategy, Deadline deadline) {
        this.strategy = strategy;
        this.tracker = tracker;
        graph = tracker.graph;
        loads = tracker.evaluation.loads;
        estimates = new PartialPathEstimates(loads).refresh();
        poller = new DeadlinePoller(deadline);
    }

    /** Returns whether it had to leave a violation of the kinds that it clears. */
    static boolean run(MigrationTracker tracker, Strategy strategy, Deadline deadline) {
        if (tracker.evaluation.loads.weightedExcess() == 0 || deadline.passed()) {
            return false;
        }
        ViolationClearing clearing = new ViolationClearing(tracker, strategy, deadline);
        List<Overload> overloads = clearing.overloads();
        double[] effort = overloads.stream().mapToDouble(clearing::effort).toArray();
        int[] order = IntStream.range(0, effort.length).toArray();
        IntArrays.mergeSort(
                order,
                (a, b) -> overloads.get(a).rule != overloads.get(b).rule
                        ? overloads.get(a).rule.rank - overloads.get(b).rule.rank
                        : Double.compare(effort[a], effort[b]));
        for (int k : order) {
            clearing.clear(overloads.get(k));
        }
        tracker.commit();
        return overloads.stream().anyMatch(overload -> overload.overflow.getAsDouble() > 0);
    }

    private List<Overload> overloads() {
        List<Overload> overloads = new ArrayList<>();
        for (int operator = 0; operator < graph.operators.count && loads.excess(Rule.THREAD.rank) > 0; operator++) {
            IntPredicate overfull = vertex -> graph.threadOverflow(vertex, loads.service[vertex]) > 0;
            int[] threads = graph.operators.instances(operator).filter(overfull).toArray();
            if (threads.length > 0) {
                overloads.add(new Overload(
                        Rule.THREAD,
                        threads,
                        () -> (double) Arrays.stream(threads).filter(overfull).count(),
                        vertex -> overfull.test(vertex) ? 1 : 0));
            }
        }
        for (Dimension row : graph.dimensions.onNodes) {
            for (int each = 0;
                    each < graph.nodes.count && row.scope == Dimension.Scope.NODE && !poller.passedAfter(1);
                    each++) {
                int node = each;
                if (overflow(row, node) > 0) {
                    overloads.add(new Overload(
                            row.rule,
                            tracker.residents(node),
                            () -> overflow(row, node),
                            vertex -> relief(row, node, vertex)));
                }
            }
        }
        return overloads;
    }

    private double overflow(Dimension row, int node) {
        double used = loads.used(row, node);
        return loads.residents.count(node) > 0 && Tolerance.exceeds(used, row.capacity[node])
                ? used - row.capacity[node]
                : 0;
    }

    private double relief(Dimension row, int node, int vertex) {
        if (loads.nodeOf[vertex] != node) {
            return 0;
        }
        if (!row.remote) {
            return row.source == Dimension.Source.BUSY
                    ? loads.busy(vertex)
                    : graph.dimensions.demand(graph.operatorOf[vertex], row);
        }
        double with = loads.used(row, node);
        loads.unassign(vertex);
        double without = loads.used(row, node);
        loads.place(vertex, node);
        return with - without;
    }

    /** What clearing it would spend of the budget if every vertex had somewhere to go. */
    private double effort(Overload overload) {
        double left = overload.overflow.getAsDouble();
        double spent = 0;
        for (int vertex : byMerit(overload)) {
            if (left > 0) {
                left -= overload.relief.applyAsDouble(vertex);
                spent += cost(vertex);
            }
        }
        return spent;
    }

    private void clear(Overload overload) {
        int mark = tracker.mark();
        BitSet stuck = new BitSet();
        boolean moved = true;
        while (moved && overload.overflow.getAsDouble() > 0) {
            moved = false;
            int[] suspects = byMerit(overload);
            for (int k = 0; k < suspects.length && !moved; k++) {
                moved = !stuck.get(suspects[k]) && !poller.passedAfter(graph.nodes.count) && moveAway(suspects[k]);
                stuck.set(suspects[k]);
            }
        }
        if (!moved) {
            tracker.undoTo(mark);
        }
    }

    /**
     * The suspects that give any relief, by what they remove of the overflow for their cost. Of those that would each clear it
     * at one cost the smallest is first, as it leaves most room for the next violation.
     */
    private int[] byMerit(Overload overload) {
        double overflow = overload.overflow.getAsDouble();
        int[] suspects = overload.suspects;
        poller.passedAfter(10L * suspects.length);
        double[] relief = Arrays.stream(suspects)
                .mapToDouble(vertex ->
                        tracker.isMovable(vertex) && !poller.passedAfter(0) ? overload.relief.applyAsDouble(vertex) : 0)
                .toArray();
        IntToDoubleFunction merit = k -> (relief[k] >= overflow ? 2 * overflow : relief[k]) / cost(suspects[k]);
        int[] order =
                IntStream.range(0, relief.length).filter(k -> relief[k] > 0).toArray();
        IntArrays.mergeSort(order, (a, b) -> {
            int byMerit = Double.compare(merit.applyAsDouble(b), merit.applyAsDouble(a));
            return byMerit != 0 ? byMerit : Double.compare(relief[a], relief[b]);
        });
        return Arrays.stream(order).map(k -> suspects[k]).toArray();
    }

    private double cost(int vertex) {
        double price = tracker.migrationCost(vertex);
        return strategy == Strategy.CHEAPEST || loads.nodeOf[vertex] != tracker.home[vertex] ? price : 1;
    }

    private boolean moveAway(int vertex) {
        int node = Repair.roomFor(
                tracker,
                vertex,
                other -> strategy == Strategy.CHEAPEST
                        ? estimates.through(vertex, other)
                        : loads.load(other) / graph.nodes.cores[other]);
        if (node != Loads.NOWHERE) {
            tracker.move(vertex, node);
        }
        return node != Loads.NOWHERE;
    }
}
