package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.search.colony.Colony;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.Objective;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Places derived problems on behalf of an outer search, each within a share of its time. Belongs to the calling thread. */
public final class Prober {
    public final Deadline deadline;
    private final Settings settings;
    private final Consumer<Run> algorithm;

    public Prober(Settings settings, Deadline deadline, Consumer<Run> algorithm) {
        this.settings = settings;
        this.deadline = deadline;
        this.algorithm = algorithm;
    }

    Rng rng() {
        return new Rng(settings.seed(), -4);
    }

    /** The share of the time that is left; 1 under a limit in cycles. */
    double shareLeft() {
        return deadline.isTimed()
                ? 1 - (double) deadline.elapsedNanos() / (double) Math.max(1, deadline.limitNanos())
                : 1;
    }

    /** Never true under a limit in cycles. */
    boolean hasLessLeftThan(double share) {
        return deadline.isTimed() && shareLeft() < share;
    }

    /** Searches for the best placement, from a start if there is one. */
    Run place(Graph graph, Objective objective, double share, @Nullable Solution start) {
        return search(new Run(graph, new Goal(objective, graph), settings, deadline.share(share), best -> {}), start);
    }

    /** As {@link #place}, until the first feasible placement. Offers come between cycles, so that still repeats. */
    Run findFeasible(Graph graph, Objective objective, double share, @Nullable Solution start) {
        AtomicBoolean found = new AtomicBoolean();
        Deadline ofShare = deadline.share(share);
        Deadline untilFound = new Deadline(ofShare.limitNanos(), () -> found.get() || deadline.passed());
        return search(
                new Run(
                        graph,
                        new Goal(objective, graph),
                        settings,
                        untilFound,
                        best -> found.set(best.score.feasible())),
                start);
    }

    /** Keeps the vertices that have a node where they are if it can, and places the others, without any search. */
    Solution complete(Graph graph, Objective objective, int[] nodeOf) {
        Settings repairOnly = new Settings(settings.seed(), 0, 1, null, 0, 0);
        Run run = new Run(graph, new Goal(objective, graph), repairOnly, deadline, best -> {});
        return new Replanner(run, objective, new RunningPlacement(graph, nodeOf))
                .replan(Colony::search, Replanner.Role.SEARCHING, MigrationBudget.UNLIMITED, 0, 0);
    }

    private Run search(Run run, @Nullable Solution start) {
        if (start != null) {
            run.startFrom(start);
            run.offer(start);
        }
        boolean pointless = start != null
                && (run.deadline.passed()
                        || (!start.score.feasible()
                                && run.bounds().infeasibility().isPresent()));
        if (!pointless) {
            algorithm.accept(run);
        }
        return run;
    }
}
