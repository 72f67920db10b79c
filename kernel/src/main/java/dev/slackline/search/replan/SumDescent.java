package dev.slackline.search.replan;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Figure;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Score;
import dev.slackline.graph.Graph;
import dev.slackline.graph.Tolerance;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.Neighbours;
import dev.slackline.search.Shift;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;

/**
 * Lowers the mean latency, the traffic or the power by single moves, the one that gains most for its price first. These
 * figures are sums, so a gain is known without any path; only the move that comes first is priced in full.
 */
final class SumDescent {
    private static final int STEPS_PER_TRIAL = 150;

    private final Mover mover;
    private final Evaluation evaluation;
    private final Loads loads;
    private final Graph graph;
    private final Goal goal;
    private final Figure figure;
    private final Shift shift;
    private final Neighbours neighbours;

    /** By vertex: its best node, and what going there gained for its price, when last looked at. */
    private final int[] target;

    private final double[] merit;

    private SumDescent(Mover mover, Goal goal, Figure figure, Shift shift) {
        this.mover = mover;
        this.goal = goal;
        this.figure = figure;
        this.shift = shift;
        evaluation = mover.evaluation;
        loads = evaluation.loads;
        graph = mover.graph;
        neighbours = new Neighbours(loads);
        target = new int[graph.vertexCount];
        merit = new double[graph.vertexCount];
    }

    static void lower(Mover mover, Goal goal, Figure figure, Shift shift) {
        SumDescent descent = new SumDescent(mover, goal, figure, shift);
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
                mover.move(vertex, target[vertex]);
                mover.commit();
                present.copyFrom(trial);
                gained = true;
            }
        }
        return gained;
    }

    /** Tries the nodes of a vertex's neighbours, and the one that suits it best by itself. Returns whether any gains. */
    private boolean look(int vertex) {
        merit[vertex] = 0;
        if (mover.isMovable(vertex)) {
            for (int node : neighbours.nodesAround(vertex)) {
                tryNode(vertex, node);
            }
            if (figure != Figure.TRAFFIC) {
                tryNode(vertex, bestAlone(vertex));
            }
        }
        return merit[vertex] > 0;
    }

    private int bestAlone(int vertex) {
        int best = loads.nodeOf[vertex];
        double least = Double.POSITIVE_INFINITY;
        for (int node = 0; node < graph.nodes.count; node++) {
            double cost = figure == Figure.POWER ? addedPower(vertex, node) : loads.timeOn(vertex, node);
            if (cost < least && mover.canMove(vertex, node)) {
                least = cost;
                best = node;
            }
        }
        shift.goesOn(graph.nodes.count);
        return best;
    }

    private double addedPower(int vertex, int node) {
        double load = loads.load(node) + graph.rate[vertex] * loads.serviceOn(vertex, node);
        return graph.nodes.power(node, loads.stateOf[node], load) - loads.powerOf(node);
    }

    private void tryNode(int vertex, int node) {
        if (!mover.canMove(vertex, node)) {
            return;
        }
        double before = value();
        evaluation.move(vertex, node);
        double after = value();
        evaluation.undo();
        shift.goesOn(STEPS_PER_TRIAL);
        double worth = (before - after) / mover.price(vertex);
        if (Tolerance.exceeds(before, after) && worth > merit[vertex]) {
            merit[vertex] = worth;
            target[vertex] = node;
        }
    }

    private double value() {
        return switch (figure) {
            case MEAN_LATENCY -> evaluation.meanLatency();
            case TRAFFIC -> loads.traffic.total();
            default -> loads.power();
        };
    }
}
