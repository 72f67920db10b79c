package dev.slackline.internal.localsearch;

import dev.slackline.internal.construct.NodeChoice;
import dev.slackline.internal.construct.PartialPathEstimates;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;

/**
 * Lessens the violations of a whole placement in few moves: those of every rule but the two service levels, which depend
 * on paths. Vertices are treated in descending order of excess removed / migration cost, and a step is kept only if it
 * lowers the excess, compared gravest rule first.
 */
public final class Repair {
    private static final int MOST_ROUNDS = 24;
    private static final int STEPS_PER_TRIAL = 100;

    /** The costly steps may try this many assignments, and so many more for each vertex, which bounds a hopeless case. */
    private static final long TRIALS = 40_000;

    private static final long TRIALS_PER_VERTEX = 40;

    private final MigrationTracker tracker;
    private final Loads loads;
    private final Graph graph;
    private final Deadline deadline;
    private final DeadlinePoller poller;
    private final PartialPathEstimates estimates;

    /** By rank: the excess before the remedy that is being tried. */
    private final double[] before;

    /** By vertex: excess removed / migration cost, as a float so that round-off breaks no tie. */
    private final float[] priority;

    private long trialsLeft;

    private Repair(MigrationTracker tracker, Deadline deadline) {
        this.tracker = tracker;
        this.deadline = deadline;
        graph = tracker.graph;
        loads = tracker.evaluation.loads;
        estimates = new PartialPathEstimates(loads);
        before = new double[graph.dimensions.rules.size()];
        poller = new DeadlinePoller(deadline);
        priority = new float[graph.vertexCount];
        trialsLeft = TRIALS + TRIALS_PER_VERTEX * graph.vertexCount;
    }

    /** Repairs as far as it can within the tracker's budget. A node speeds up before anything leaves it. Returns whether anything moved. */
    public static boolean run(MigrationTracker tracker, Deadline deadline) {
        if (tracker.evaluation.loads.weightedExcess() == 0 || deadline.passed()) {
            return false;
        }
        int[] states = Dvfs.toFullSpeed(tracker.evaluation);
        Repair repair = new Repair(tracker, deadline);
        int rounds = 0;
        while (rounds < MOST_ROUNDS && repair.goesOn() && repair.round()) {
            rounds++;
        }
        Dvfs.restore(tracker.evaluation, states, deadline);
        return rounds > 0;
    }

    private boolean round() {
        estimates.refresh();
        return applyToViolators(vertex -> moveToRoom(vertex) || moveWithPartners(vertex))
                || applyToViolators(this::ejectAnother)
                || applyToViolators(this::moveToLessExcess);
    }

    private boolean goesOn() {
        return loads.weightedExcess() > 0 && !deadline.passed();
    }

    private boolean mayTry() {
        return trialsLeft > 0 && !poller.passedAfter(STEPS_PER_TRIAL);
    }

    /** Tries a remedy on each vertex that adds to a violation, most urgent first. Returns whether it ever helped. */
    private boolean applyToViolators(IntPredicate remedy) {
        IntComparator byPriority = (a, b) -> priority[a] != priority[b]
                ? Float.compare(priority[b], priority[a])
                : Double.compare(estimates.slack(b), estimates.slack(a));
        IntHeapPriorityQueue violators = new IntHeapPriorityQueue(byPriority);
        for (int vertex = 0; vertex < priority.length && !poller.passedAfter(STEPS_PER_TRIAL); vertex++) {
            priority[vertex] = priorityOf(vertex);
            if (priority[vertex] > 0) {
                violators.enqueue(vertex);
            }
        }
        boolean gained = false;
        while (!violators.isEmpty() && goesOn()) {
            int vertex = violators.dequeueInt();
            float now = priorityOf(vertex);
            if (now > 0 && now < priority[vertex]) {
                priority[vertex] = now;
                violators.enqueue(vertex);
            } else if (now > 0) {
                Arrays.setAll(before, loads::excess);
                gained |= remedy.test(vertex);
            }
        }
        return gained;
    }

    private float priorityOf(int vertex) {
        if (!tracker.isMovable(vertex)) {
            return 0;
        }
        double with = loads.weightedExcess();
        double without = excessWithout(vertex);
        return Tolerance.exceeds(with, without) ? (float) ((with - without) / tracker.migrationCost(vertex)) : 0;
    }

    private double excessWithout(int vertex) {
        int node = loads.nodeOf[vertex];
        loads.unassign(vertex);
        double excess = loads.weightedExcess();
        loads.place(vertex, node);
        return excess;
    }

    private boolean moveToRoom(int vertex) {
        int node = roomFor(vertex);
        return node != Loads.NOWHERE && tryMove(vertex, node);
    }

    private int roomFor(int vertex) {
        return roomFor(tracker, vertex, node -> estimates.through(vertex, node));
    }

    /** The cheapest other node where a vertex fits, one already touched if such are scarce. */
    public static int roomFor(MigrationTracker tracker, int vertex, IntToDoubleFunction costOfNode) {
        Loads loads = tracker.evaluation.loads;
        int from = loads.nodeOf[vertex];
        loads.unassign(vertex);
        int room = Loads.NOWHERE;
        for (int pass = 0; pass < 2 && room == Loads.NOWHERE; pass++) {
            boolean spending = pass > 0;
            room = NodeChoice.cheapestFit(
                    loads,
                    vertex,
                    node -> tracker.spendsNode(vertex, node) == spending && tracker.allows(vertex, from, node)
                            ? costOfNode.applyAsDouble(node)
                            : Double.POSITIVE_INFINITY);
        }
        loads.place(vertex, from);
        return room;
    }

    /** Gathers a group that must be together on one node, the vertex's own first. */
    private boolean moveWithPartners(int vertex) {
        for (int group : graph.rules.togetherGroupsOf[graph.operatorOf[vertex]]) {
            int first = loads.nodeOf[vertex];
            for (int step = 0; step < graph.nodes.count && mayTry(); step++) {
                int mark = tracker.mark();
                if (keepIfBetter(mark, gather(graph.rules.together[group], (first + step) % graph.nodes.count))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns false, leaving the job half done, if one of them is not permitted on the node. */
    private boolean gather(int[] operators, int node) {
        for (int operator : operators) {
            int end = graph.operators.firstVertex[operator + 1];
            for (int partner = graph.operators.firstVertex[operator]; partner < end; partner++) {
                trialsLeft--;
                if (!tracker.permits(partner, node)) {
                    return false;
                }
                tracker.move(partner, node);
            }
        }
        return true;
    }

    /** Sends a vertex to a full node, and one from there to wherever it has room or to the place just left. */
    private boolean ejectAnother(int vertex) {
        int from = loads.nodeOf[vertex];
        double excess = loads.weightedExcess();
        for (int step = 1; step < graph.nodes.count && mayTry(); step++) {
            int node = (from + step) % graph.nodes.count;
            if (!tracker.allows(vertex, from, node)) {
                continue;
            }
            int[] others = tracker.residents(node);
            int mark = tracker.mark();
            tracker.move(vertex, node);
            trialsLeft -= 1 + others.length;
            for (int other : others) {
                if (!poller.passedAfter(graph.nodes.count) && Tolerance.exceeds(excess, excessWithout(other))) {
                    trialsLeft -= graph.nodes.count / 8;
                    int room = roomFor(other);
                    if (tryMove(other, room == Loads.NOWHERE ? from : room)) {
                        return true;
                    }
                }
            }
            tracker.undoTo(mark);
        }
        return false;
    }

    /** Where nothing has room, two small overflows are still better than one large. */
    private boolean moveToLessExcess(int vertex) {
        int from = loads.nodeOf[vertex];
        int best = from;
        double least = loads.weightedExcess();
        for (int node = 0; node < graph.nodes.count && mayTry(); node++) {
            if (tracker.allows(vertex, from, node)) {
                trialsLeft--;
                loads.move(vertex, node);
                if (loads.weightedExcess() < least && isBetter()) {
                    least = loads.weightedExcess();
                    best = node;
                }
                loads.move(vertex, from);
            }
        }
        return best != from && tryMove(vertex, best);
    }

    private boolean tryMove(int vertex, int node) {
        int mark = tracker.mark();
        boolean permitted = tracker.permits(vertex, node);
        tracker.move(vertex, node);
        return keepIfBetter(mark, permitted);
    }

    private boolean keepIfBetter(int mark, boolean permitted) {
        boolean better = permitted && tracker.isWithinBudget() && isBetter();
        if (!better) {
            tracker.undoTo(mark);
        }
        return better;
    }

    private boolean isBetter() {
        for (int rank : graph.dimensions.placementRanks) {
            int order = Tolerance.compare(loads.excess(rank), before[rank]);
            if (order != 0) {
                return order < 0;
            }
        }
        return false;
    }
}
