package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.NeighbourNodes;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/**
 * Lowers the mean latency, or a figure such as traffic or power, by single moves, the highest gain / migration cost first. These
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
    private final WorkSlice slice;
    private final NeighbourNodes neighbours;
    private final NodeChange change;

    /** Whether a node can suit a vertex apart from its neighbours. */
    private final boolean dependsOnOwnNode;

    /** By vertex: its best node, and gain / cost of going there, as last computed. */
    private final int[] target;

    private final double[] gainPerCost;

    private SumDescent(MigrationTracker tracker, Goal goal, Figure figure, WorkSlice slice) {
        this.tracker = tracker;
        this.goal = goal;
        this.figure = figure;
        this.slice = slice;
        evaluation = tracker.evaluation;
        loads = evaluation.loads;
        graph = tracker.graph;
        neighbours = new NeighbourNodes(loads);
        change = new NodeChange(graph);
        dependsOnOwnNode = figure.kind != Figure.Kind.SUM
                || graph.dimensions.costsOf(figure).length > 0
                || graph.dimensions.isTallied(figure);
        target = new int[graph.vertexCount];
        gainPerCost = new double[graph.vertexCount];
    }

    static void lower(MigrationTracker tracker, Goal goal, Figure figure, WorkSlice slice) {
        SumDescent descent = new SumDescent(tracker, goal, figure, slice);
        boolean gained = descent.value() > 0;
        while (gained) {
            gained = descent.sweep();
        }
    }

    private boolean sweep() {
        IntHeapPriorityQueue queue = new IntHeapPriorityQueue((a, b) -> Double.compare(gainPerCost[b], gainPerCost[a]));
        for (int vertex = 0; vertex < graph.vertexCount && slice.goesOn(1); vertex++) {
            if (findBestMove(vertex)) {
                queue.enqueue(vertex);
            }
        }
        Score present = evaluation.score(new Score());
        Score trial = new Score();
        boolean gained = false;
        while (!queue.isEmpty() && slice.goesOn(1)) {
            int vertex = queue.dequeueInt();
            if (!findBestMove(vertex)) {
                continue;
            }
            if (!queue.isEmpty() && Tolerance.exceeds(gainPerCost[queue.firstInt()], gainPerCost[vertex])) {
                queue.enqueue(vertex);
            } else if (slice.goesOn(graph.vertexCount)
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
    private boolean findBestMove(int vertex) {
        gainPerCost[vertex] = 0;
        if (tracker.isMovable(vertex)) {
            for (int node : neighbours.nodesAround(vertex)) {
                if (!slice.isCutShort()) {
                    tryNode(vertex, node);
                }
            }
            if (dependsOnOwnNode) {
                tryNode(vertex, bestAlone(vertex));
            }
        }
        return gainPerCost[vertex] > 0;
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
        slice.goesOn(graph.nodes.count);
        return best;
    }

    private double addedCost(int vertex, int node) {
        change.reset(node);
        change.add(vertex, loads.serviceOn(vertex, node), 1);
        loads.tallies.put(vertex, node);
        double tallied = loads.tallies.sum(figure.index);
        loads.tallies.put(vertex, loads.nodeOf[vertex]);
        return loads.sums.after(figure, change) - loads.sums.ofNode(figure, node) + tallied;
    }

    private void tryNode(int vertex, int node) {
        if (!tracker.canMove(vertex, node)) {
            return;
        }
        double before = value();
        evaluation.move(vertex, node);
        double after = value();
        evaluation.undo();
        slice.goesOn(STEPS_PER_TRIAL);
        double ratio = (before - after) / tracker.migrationCost(vertex);
        if (Tolerance.exceeds(before, after) && ratio > gainPerCost[vertex]) {
            gainPerCost[vertex] = ratio;
            target[vertex] = node;
        }
    }

    private double value() {
        return figure.kind == Figure.Kind.MEAN_PATH ? evaluation.meanLatency() : loads.sums.total(figure);
    }
}
