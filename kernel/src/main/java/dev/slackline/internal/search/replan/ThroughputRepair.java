package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;

/**
 * Mends a missed {@code minThroughput}. An application can take no more than its fullest node allows, so equally full
 * nodes gain nothing until the last is relieved: this levels them one by one, whether or not the score shows it yet.
 */
final class ThroughputRepair {
    private final MigrationTracker tracker;
    private final Loads loads;
    private final Graph graph;

    private ThroughputRepair(MigrationTracker tracker) {
        this.tracker = tracker;
        loads = tracker.evaluation.loads;
        graph = tracker.graph;
    }

    static void keepPromises(MigrationTracker tracker, WorkSlice shift) {
        ThroughputRepair headroom = new ThroughputRepair(tracker);
        for (int application = 0; application < tracker.graph.applicationCount; application++) {
            boolean moved = tracker.graph.minThroughput[application] > 0;
            while (moved && shift.goesOn(0) && headroom.misses(application)) {
                moved = headroom.relieve(headroom.fullestNodeOf(application), shift);
            }
        }
    }

    private boolean misses(int application) {
        return Tolerance.exceeds(graph.minThroughput[application], tracker.evaluation.loads.maxThroughput(application));
    }

    private int fullestNodeOf(int application) {
        int fullest = loads.nodeOf[graph.firstVertexOf[application]];
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            fullest = share(loads.nodeOf[vertex], 0) > share(fullest, 0) ? loads.nodeOf[vertex] : fullest;
        }
        return fullest;
    }

    /** Makes the move that leaves the fuller of its two nodes least full, if that is a gain and breaks no rule further. */
    private boolean relieve(int from, WorkSlice shift) {
        int best = -1;
        int target = from;
        double least = share(from, 0);
        for (int vertex : tracker.residents(from)) {
            if (!shift.goesOn(graph.nodes.count)) {
                return false;
            }
            double left = share(from, -loads.busy(vertex));
            for (int node = 0; node < graph.nodes.count; node++) {
                double fuller = Math.max(left, share(node, loads.busyOn(vertex, node)));
                if (Tolerance.exceeds(least, fuller) && tracker.canMove(vertex, node)) {
                    least = fuller;
                    best = vertex;
                    target = node;
                }
            }
        }
        if (best < 0 || !shift.goesOn(graph.vertexCount)) {
            return false;
        }
        Score before = tracker.evaluation.score(new Score());
        if (Goal.compareExcess(tracker.evaluation.priceMove(best, target, new Score()), before) > 0) {
            return false;
        }
        tracker.move(best, target);
        return true;
    }

    private double share(int node, double addedLoad) {
        return (loads.load(node) + addedLoad) / graph.nodes.reliableCores[node];
    }
}
