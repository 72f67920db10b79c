package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;

/**
 * Repairs a missed {@code minThroughput}. An application can take no more than its fullest node allows, so equally full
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

    static void run(MigrationTracker tracker, WorkSlice slice) {
        ThroughputRepair repair = new ThroughputRepair(tracker);
        for (int application = 0; application < tracker.graph.applicationCount; application++) {
            boolean moved = tracker.graph.minThroughput[application] > 0;
            while (moved && slice.goesOn(0) && repair.misses(application)) {
                moved = repair.relieve(
                        repair.fullestNode(
                                tracker.graph.firstVertexOf[application], tracker.graph.firstVertexOf[application + 1]),
                        slice);
            }
        }
    }

    /** Relieves the fullest node of all for as long as that can be done. */
    static void level(MigrationTracker tracker, WorkSlice slice) {
        ThroughputRepair repair = new ThroughputRepair(tracker);
        boolean moved = tracker.graph.vertexCount > 0;
        while (moved && slice.goesOn(tracker.graph.vertexCount)) {
            moved = repair.relieve(repair.fullestNode(0, tracker.graph.vertexCount), slice);
        }
    }

    private boolean misses(int application) {
        return Tolerance.exceeds(
                graph.minThroughput[application], tracker.evaluation.loads.strains.maxThroughput(application));
    }

    private int fullestNode(int firstVertex, int endVertex) {
        int fullest = loads.nodeOf[firstVertex];
        for (int vertex = firstVertex; vertex < endVertex; vertex++) {
            fullest = utilization(loads.nodeOf[vertex], 0) > utilization(fullest, 0) ? loads.nodeOf[vertex] : fullest;
        }
        return fullest;
    }

    /** Makes the move that leaves the fuller of its two nodes least full, if that is a gain and breaks no rule further. */
    private boolean relieve(int from, WorkSlice slice) {
        int best = -1;
        int target = from;
        double least = utilization(from, 0);
        for (int vertex : tracker.residents(from)) {
            if (!slice.goesOn(graph.nodes.count)) {
                return false;
            }
            double left = utilization(from, -loads.busy(vertex));
            for (int node = 0; node < graph.nodes.count; node++) {
                double fuller = Math.max(left, utilization(node, loads.busyOn(vertex, node)));
                if (Tolerance.exceeds(least, fuller) && tracker.canMove(vertex, node)) {
                    least = fuller;
                    best = vertex;
                    target = node;
                }
            }
        }
        if (best < 0 || !slice.goesOn(graph.vertexCount)) {
            return false;
        }
        Score before = tracker.evaluation.score(new Score());
        if (Goal.compareExcess(tracker.evaluation.priceMove(best, target, new Score()), before) > 0) {
            return false;
        }
        tracker.move(best, target);
        return true;
    }

    private double utilization(int node, double addedLoad) {
        return (loads.load(node) + addedLoad) / graph.nodes.reliableCores[node];
    }
}
