package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.NeighbourNodes;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/**
 * Lowers the mean latency, or a figure such as traffic or power, by single moves, the one that gains most for its price first. These
 * figures are sums, so a gain is known without any path; only the move that comes first is priced in full.
 */
final class SumDescent {
    private static final int STEPS_PER_TRIAL = 150;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Loads loads;
    private final Graph graph;
    private final Goal goal;
    private final Figure figure;
    private final WorkSlice shift;
    private final NeighbourNodes neighbours;
    private final NodeChange change;

    /** Whether a node can suit a vertex apart from its neighbours. */
    private final boolean dependsOnOwnNode;

    /** By vertex: its best node, and what going there gained for its price, when last looked at. */
    private final int[] target;

    private final double[] merit;

    private SumDescent(MigrationTracker tracker, Goal goal, Figure figure, WorkSlice shift) {
        this.tracker = tracker;
        this.goal = goal;
        this.figure = figure;
        this.shift = shift;
        evaluation = tracker.evaluation;
        loads = evaluation.loads;
        graph = tracker.graph;
        neighbours = new NeighbourNodes(loads);
        change = new NodeChange(graph);
        dependsOnOwnNode = figure.kind != Figure.Kind.SUM || graph.dimensions.costsOf(figure).length > 0;
        target = new int[graph.vertexCount];
        merit = new double[graph.vertexCount];
    }

    static void lower(MigrationTracker tracker, Goal goal, Figure figure, WorkSlice shift) {
        SumDescent descent = new SumDescent(tracker, goal, figure, shift);
        boolean gained = descent.value() > 0;
        while (gained) {
            gained = descent.sweep();
        }
    }

    private boolean sweep() {
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue((a, b) -> Double.compare(merit[b], merit[a]));
        for (int vertex = 0; vertex < graph.vertexCount && shift.goesOn(1); vertex++) {
            if (look(vertex)) {
                queue.enqueue(vertex);
            }
        }
        Score present = evaluation.score(new Score());
        Score trial = new Score();
        boolean gained = false;
        while (!queue.isEmpty() && shift.goesOn(1)) {
            int vertex = queue.dequeueInt();
            if (!look(vertex)) {
                continue;
            }
            if (!queue.isEmpty() && Tolerance.exceeds(merit[queue.firstInt()], merit[vertex])) {
                queue.enqueue(vertex);
            } else if (shift.goesOn(graph.vertexCount)
                    && goal.compare(evaluation.priceMove(vertex, target[vertex], trial), present) < 0) {
                tracker.move(vertex, target[vertex]);
                tracker.commit();
                present.copyFrom(trial);
                gained = true;
            }
        }
        return gained;
    }

    /** Tries the nodes of a vertex's neighbours, and the one that suits it best by itself. Returns whether any gains. */
    private boolean look(int vertex) {
        merit[vertex] = 0;
        if (tracker.isMovable(vertex)) {
            for (int node : neighbours.nodesAround(vertex)) {
                if (!shift.isCutShort()) {
                    tryNode(vertex, node);
                }
            }
            if (dependsOnOwnNode) {
                tryNode(vertex, bestAlone(vertex));
            }
        }
        return merit[vertex] > 0;
    }

    private int bestAlone(int vertex) {
        int best = loads.nodeOf[vertex];
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < graph.nodes.count; node++) {
            double cost = figure.kind == Figure.Kind.SUM ? addedCost(vertex, node) : loads.timeOn(vertex, node);
            if (cost < least && tracker.canMove(vertex, node)) {
                least = cost;
                best = node;
            }
        }
        shift.goesOn(graph.nodes.count);
        return best;
    }

    private double addedCost(int vertex, int node) {
        change.reset(node);
        change.add(vertex, loads.serviceOn(vertex, node), 1);
        return loads.costAfter(figure, change) - loads.costOf(figure, node);
    }

    private void tryNode(int vertex, int node) {
        if (!tracker.canMove(vertex, node)) {
            return;
        }
        double before = value();
        evaluation.move(vertex, node);
        double after = value();
        evaluation.undo();
        shift.goesOn(STEPS_PER_TRIAL);
        double worth = (before - after) / tracker.price(vertex);
        if (Tolerance.exceeds(before, after) && worth > merit[vertex]) {
            merit[vertex] = worth;
            target[vertex] = node;
        }
    }

    private double value() {
        return figure.kind == Figure.Kind.MEAN_PATH ? evaluation.meanLatency() : loads.sum(figure);
    }
}
