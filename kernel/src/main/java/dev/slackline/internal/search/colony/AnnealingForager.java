package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Annealer;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/** The {@link Annealer} as a forager: one cooling from each source. */
final class AnnealingForager implements Forager {
    private static final double TRIES_PER_VERTEX = 150;

    private final MigrationTracker tracker;
    private final Annealer annealer;
    private final double steps;

    AnnealingForager(Graph graph, Goal goal, Rng rng) {
        tracker = new MigrationTracker(new Evaluation(graph));
        annealer = new Annealer(tracker, goal, rng);
        steps = TRIES_PER_VERTEX * graph.vertexCount * (300.0 + graph.vertexCount + graph.edges.count);
    }

    @Override
    public void begin(Solution source, boolean scouting) {
        tracker.reset(source);
        annealer.restart(steps, scouting);
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        return annealer.anneal(slice) ? annealer.best() : null;
    }

    @Override
    public boolean isDone() {
        return annealer.isCold();
    }
}
