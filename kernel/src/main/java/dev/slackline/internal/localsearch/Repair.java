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

/**
 * Lessens the violations of a whole placement in few moves: those of every rule but the two service levels, which depend
 * on paths. The vertices whose leaving relieves most for its price go first, and every step that is kept breaks the rules
 * less gravely than before.
 */
public final class Repair {
    private static final int MOST_ROUNDS = 24;
    private static final int STEPS_PER_TRIAL = 100;

    /** The costly remedies may try this many placings, and so many more for each vertex, which bounds a hopeless case. */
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

    /** By vertex: relief for its price, rounded so that equal reliefs tie. */
    private final float[] urgency;

    private long trialsLeft;

    private Repair(MigrationTracker tracker, Deadline deadline) {
        this.tracker = tracker;
        this.deadline = deadline;
        graph = tracker.graph;
        loads = tracker.evaluation.loads;
        estimates = new PartialPathEstimates(loads);
        before = new double[graph.dimensions.rules.size()];
        poller = new DeadlinePoller(deadline);
        urgency = new float[graph.vertexCount];
        trialsLeft = TRIALS + TRIALS_PER_VERTEX * graph.vertexCount;
    }

    /** Repairs as far as it can within the mover's allowance. A node speeds up before anything leaves it. Returns whether anything moved. */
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
        return treatOffenders(vertex -> moveToRoom(vertex) || moveWithPartners(vertex))
                || treatOffenders(this::displaceAnother)
                || treatOffenders(this::moveToLesserHarm);
    }

    private boolean goesOn() {
        return loads.weightedExcess() > 0 && !deadline.passed();
    }

    private boolean mayTry() {
        return trialsLeft > 0 && !poller.passedAfter(STEPS_PER_TRIAL);
    }

    /** Tries a remedy on each vertex that adds to a violation, most urgent first. Returns whether it ever helped. */
    private boolean treatOffenders(IntPredicate remedy) {
        IntComparator mostUrgent = (a, b) -> urgency[a] != urgency[b]
                ? Float.compare(urgency[b], urgency[a])
                : Double.compare(estimates.slack(b), estimates.slack(a));
        IntHeapPriorityQueue offenders = new IntHeapPriorityQueue(mostUrgent);
        for (int vertex = 0; vertex < urgency.length && !poller.passedAfter(STEPS_PER_TRIAL); vertex++) {
            urgency[vertex] = urgencyOf(vertex);
            if (urgency[vertex] > 0) {
                offenders.enqueue(vertex);
            }
        }
        boolean gained = false;
        while (!offenders.isEmpty() && goesOn()) {
            int vertex = offenders.dequeueInt();
            float now = urgencyOf(vertex);
            if (now > 0 && now < urgency[vertex]) {
                urgency[vertex] = now;
                offenders.enqueue(vertex);
            } else if (now > 0) {
                Arrays.setAll(before, loads::excess);
                gained |= remedy.test(vertex);
            }
        }
        return gained;
    }

    private float urgencyOf(int vertex) {
        if (!tracker.isMovable(vertex)) {
            return 0;
        }
        double with = loads.weightedExcess();
        double without = excessWithout(vertex);
        return Tolerance.exceeds(with, without) ? (float) ((with - without) / tracker.price(vertex)) : 0;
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

    /** Another node where a vertex fits and the path through it is shortest, one already touched if such are scarce. */
    private int roomFor(int vertex) {
        int from = loads.nodeOf[vertex];
        loads.unassign(vertex);
        int room = Loads.NOWHERE;
        for (int pass = 0; pass < 2 && room == Loads.NOWHERE; pass++) {
            boolean spending = pass > 0;
            room = NodeChoice.cheapestFit(
                    loads,
                    vertex,
                    node -> tracker.spendsNode(vertex, node) == spending && tracker.allows(vertex, from, node)
                            ? estimates.through(vertex, node)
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
    private boolean displaceAnother(int vertex) {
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
    private boolean moveToLesserHarm(int vertex) {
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
