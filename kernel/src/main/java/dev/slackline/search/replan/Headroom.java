package dev.slackline.search.replan;

import dev.slackline.eval.Goal;
import dev.slackline.eval.Loads;
import dev.slackline.eval.Score;
import dev.slackline.graph.Graph;
import dev.slackline.graph.Tolerance;
import dev.slackline.heuristic.Mover;
import dev.slackline.search.Shift;

/**
 * Mends a missed {@code minThroughput}. An application can take no more than its fullest node allows, so equally full
 * nodes gain nothing until the last is relieved: this levels them one by one, whether or not the score shows it yet.
 */
final class Headroom {
    private final Mover mover;
    private final Loads loads;
    private final Graph graph;

    private Headroom(Mover mover) {
        this.mover = mover;
        loads = mover.evaluation.loads;
        graph = mover.graph;
    }

    static void keepPromises(Mover mover, Shift shift) {
        Headroom headroom = new Headroom(mover);
        for (int application = 0; application < mover.graph.applicationCount; application++) {
            boolean moved = mover.graph.minThroughput[application] > 0;
            while (moved && headroom.misses(application)) {
                moved = headroom.relieve(headroom.fullestNodeOf(application), shift);
            }
        }
    }

    private boolean misses(int application) {
        return Tolerance.exceeds(graph.minThroughput[application], mover.evaluation.loads.maxThroughput(application));
    }

    private int fullestNodeOf(int application) {
        int fullest = loads.nodeOf[graph.firstVertexOf[application]];
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            fullest = share(loads.nodeOf[vertex], 0) > share(fullest, 0) ? loads.nodeOf[vertex] : fullest;
        }
        return fullest;
    }

    /** Makes the move that leaves the fuller of its two nodes least full, if that is a gain and breaks no rule further. */
    private boolean relieve(int from, Shift shift) {
        int best = -1;
        int target = from;
        double least = share(from, 0);
        for (int vertex : mover.residents(from)) {
            double left = share(from, -graph.rate[vertex] * loads.service[vertex]);
            for (int node = 0; node < graph.nodes.count; node++) {
                double fuller = Math.max(left, share(node, graph.rate[vertex] * loads.serviceOn(vertex, node)));
                if (Tolerance.exceeds(least, fuller) && mover.canMove(vertex, node)) {
                    least = fuller;
                    best = vertex;
                    target = node;
                }
            }
        }
        if (best < 0 || !shift.goesOn(graph.vertexCount + (long) loads.residents.count(from) * graph.nodes.count)) {
            return false;
        }
        Score before = mover.evaluation.score(new Score());
        if (Goal.compareExcess(mover.evaluation.priceMove(best, target, new Score()), before) > 0) {
            return false;
        }
        mover.move(best, target);
        return true;
    }

    private double share(int node, double addedLoad) {
        return (loads.load(node) + addedLoad) / graph.nodes.reliableCores[node];
    }
}
