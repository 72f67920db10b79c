package dev.slackline.internal.localsearch;

import dev.slackline.internal.construct.PartialPathEstimates;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Empties nodes, each as one transaction that is kept or taken back whole. The node that is cheapest to empty is first. */
public final class Consolidation {
    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Loads loads;
    private final Graph graph;
    private final NeighbourNodes neighbours;
    private final PartialPathEstimates estimates;

    /** Whether a vertex may go to any node in use, or only to a neighbour's. */
    private final boolean anywhere;

    private Consolidation(MigrationTracker tracker, boolean anywhere) {
        this.tracker = tracker;
        this.anywhere = anywhere;
        evaluation = tracker.evaluation;
        loads = evaluation.loads;
        graph = tracker.graph;
        neighbours = new NeighbourNodes(loads);
        estimates = new PartialPathEstimates(loads).refresh();
    }

    /**
     * Re-Stream's Algorithm 3: empties the nodes that hold no critical vertex onto their vertices' neighbours' nodes,
     * where the latency holds and the power falls. Returns how many it emptied.
     */
    public static int savePower(MigrationTracker tracker, Deadline deadline) {
        IntPredicate uncritical =
                node -> Arrays.stream(tracker.residents(node)).noneMatch(tracker.evaluation.timeline::isCritical);
        return new Consolidation(tracker, false).sweep(uncritical, PowerSavingCriterion::saves, deadline);
    }

    /** Empties any node onto any others in use, where that is better for a goal. Returns how many it emptied. */
    public static int improve(MigrationTracker tracker, Goal goal, Deadline deadline) {
        return new Consolidation(tracker, true)
                .sweep(node -> true, (candidate, present) -> goal.compare(candidate, present) < 0, deadline);
    }

    private int sweep(IntPredicate worthTrying, BiPredicate<Score, Score> better, Deadline deadline) {
        Score present = evaluation.score(new Score());
        Score trial = new Score();
        DeadlinePoller poller = new DeadlinePoller(deadline);
        int emptied = 0;
        for (int node : cheapestFirst()) {
            if (deadline.passed()) {
                break;
            }
            int mark = tracker.mark();
            if (worthTrying.test(node) && evacuate(node, poller) && better.test(evaluation.score(trial), present)) {
                present.copyFrom(trial);
                estimates.refresh();
                emptied++;
            } else {
                tracker.undoTo(mark);
            }
        }
        return emptied;
    }

    /** Ascending by load / (1 + watts), or by migration cost / (1 + watts) where vertices have homes. */
    private int[] cheapestFirst() {
        boolean scarce = !Arrays.stream(graph.vertices).allMatch(tracker::isFree);
        double[] cost = new double[graph.nodes.count];
        int[] used = IntStream.range(0, cost.length)
                .filter(node -> loads.residents.count(node) > 0)
                .toArray();
        for (int node : used) {
            double effort = scarce
                    ? Arrays.stream(tracker.residents(node))
                            .mapToDouble(tracker::migrationCost)
                            .sum()
                    : loads.load(node) * graph.nodes.speed[node] + Double.MIN_NORMAL * loads.residents.count(node);
            cost[node] = effort / (1 + loads.sums.ofNode(Figure.POWER, node));
        }
        IntArrays.mergeSort(used, (a, b) -> Double.compare(cost[a], cost[b]));
        return used;
    }

    /** A vertex whose neighbours are all on its own node can follow them only later, so this repeats until none moves. */
    private boolean evacuate(int node, DeadlinePoller poller) {
        IntArrayList left = IntArrayList.wrap(tracker.residents(node));
        left.sort((a, b) -> Double.compare(estimates.slack(a), estimates.slack(b)));
        for (int before = -1; !left.isEmpty() && left.size() != before; ) {
            before = left.size();
            int kept = 0;
            for (int at = 0; at < before; at++) {
                if (poller.passedAfter(graph.nodes.count)) {
                    return false;
                }
                int vertex = left.getInt(at);
                int[] around = anywhere ? nodesInUse() : neighbours.nodesAround(vertex);
                int target = shortestPath(vertex, around);
                if (target != Loads.NOWHERE) {
                    tracker.move(vertex, target);
                } else if (anywhere) {
                    return false;
                } else {
                    left.set(kept++, vertex);
                }
            }
            left.size(kept);
        }
        return left.isEmpty();
    }

    private int[] nodesInUse() {
        return IntStream.range(0, graph.nodes.count).filter(loads::isOn).toArray();
    }

    private int shortestPath(int vertex, int[] candidates) {
        int best = Loads.NOWHERE;
        double least = Double.POSITIVE_INFINITY;
        for (int node : candidates) {
            if (tracker.canMove(vertex, node)) {
                double through = estimates.through(vertex, node);
                if (through < least) {
                    least = through;
                    best = node;
                }
            }
        }
        return best;
    }
}
