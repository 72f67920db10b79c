package dev.slackline.internal.paper;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.NeighbourNodes;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Re-Stream's Algorithm 2, less the repair that comes first: the one move of a critical vertex to the node of a parent or
 * child that shortens the latency most.
 */
public final class CriticalMove {
    /** Where an exact price costs a pass over the graph, a step may visit about this many vertices in such passes. */
    private static final int VERTICES_PRICED = 60_000;

    private static final int LEAST_PRICED = 8;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final NeighbourNodes neighbours;
    private final IntArrayList path = new IntArrayList();
    private final Score present = new Score();
    private final Score trial = new Score();

    private record Candidate(int vertex, int node, double estimate) {}

    public CriticalMove(MigrationTracker tracker) {
        this.tracker = tracker;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
        neighbours = new NeighbourNodes(evaluation.loads);
    }

    /** Makes the move, unless none gains without breaking a rule further. Returns whether it has moved. */
    public boolean step() {
        evaluation.score(present);
        boolean exact = !graph.contention && !graph.exclusive;
        int prices = Math.max(LEAST_PRICED, VERTICES_PRICED / Math.max(1, graph.vertexCount));
        Candidate best = null;
        double least = present.latency;
        for (Candidate candidate : candidates()) {
            if (exact ? !Tolerance.exceeds(least, candidate.estimate) : prices-- == 0) {
                break;
            }
            evaluation.priceMove(candidate.vertex, candidate.node, trial);
            if (Tolerance.exceeds(least, trial.latency) && Goal.compareExcess(trial, present) <= 0) {
                least = trial.latency;
                best = candidate;
            }
        }
        if (best != null) {
            tracker.move(best.vertex, best.node);
        }
        return best != null;
    }

    /** Only a vertex on every critical path can gain, so one such path of each application holds them all. */
    private List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        for (int application = 0; application < graph.applicationCount; application++) {
            evaluation.timeline.criticalPath(application, path);
            for (int at = 0; at < path.size(); at++) {
                int vertex = path.getInt(at);
                for (int node : neighbours.nodesAround(vertex)) {
                    if (tracker.canMove(vertex, node)) {
                        candidates.add(new Candidate(vertex, node, evaluation.estimateLatencyAfterMove(vertex, node)));
                    }
                }
            }
        }
        candidates.sort(Comparator.comparingDouble(Candidate::estimate));
        return candidates;
    }
}
