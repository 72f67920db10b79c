package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Annealer;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.lns.Aim;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.lns.PriceDescent;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The searches that start from a plan and keep its budget. The large neighbourhood search is made when first needed. */
final class BudgetedSearch {
    /** The most work for a repair before any search, which bounds a hopeless case. */
    private static final long STEPS_FOR_REPAIR = 10 * WorkSlice.STEPS;

    private static final double TRIES_PER_VERTEX = 60;

    /** For an annealer, under a limit in cycles. */
    private static final int SLICES_PER_CYCLE = 2;

    final Strategy strategy;

    private final Run run;
    private final Goal goal;
    private final Migrations migrations;
    private @Nullable Fleet fleet;

    BudgetedSearch(Run run, Goal goal, Migrations migrations) {
        this.run = run;
        this.goal = goal;
        this.migrations = migrations;
        strategy = new Strategy(run.graph, goal);
    }

    /** Moves the tracker to a plan that breaks the rules less, service levels included, if it finds one soon. */
    void repair(MigrationTracker tracker) {
        Solution start = tracker.evaluation.solution();
        if (start.score.feasible() || run.deadline.passed() || tracker.allowsNoChange() || run.graph.nodes.count == 1) {
            return;
        }
        int[] states = Dvfs.toFullSpeed(tracker.evaluation);
        WorkSlice slice = WorkSlice.ofSteps(run.deadline, STEPS_FOR_REPAIR);
        Solution atFullSpeed = tracker.evaluation.solution();
        Solution found = strategy.admitsLns()
                ? fleet().repair(atFullSpeed, tracker.isForcedOnly(), slice)
                : anneal(tracker, goal, 0, slice).orElse(atFullSpeed);
        tracker.reset(Goal.compareExcess(found.score, atFullSpeed.score) < 0 ? found : atFullSpeed);
        Dvfs.restore(tracker.evaluation, states, run.deadline);
        tracker.commit();
    }

    /** Lowers the figure of a rank, and keeps each one before it under its ceiling, or at what the start has. */
    void lower(
            Goal relaxed,
            int rank,
            boolean forcedOnly,
            Solution start,
            Deadline deadline,
            long cycles,
            Consumer<Solution> judge) {
        Goal within = relaxed;
        for (int k = 0; k < rank; k++) {
            within = within.withCeiling(k, relaxed.countedValue(start.score, k));
        }
        try (WorkerPool pool = new WorkerPool(run.settings)) {
            new PriceDescent(fleet(), pool, rank == 0 ? fleet().bees() : 1, new Rng(run.settings.seed(), -5))
                    .lower(Aim.of(within, rank, forcedOnly), start, deadline, cycles, judge);
        }
    }

    /** Anneals on smoothed paths from a branch's best placement. Any thread may call this. */
    void annealOnSmoothedPaths(Run branch) {
        Forager annealer = new CutAnnealer(branch.graph, goal, migrations, new Rng(branch.settings.seed(), -7));
        WorkSlice slice = sliceOf(branch.deadline);
        while (slice.goesOn(1)) {
            annealer.begin(branch.best(0), false);
            Solution find = annealer.work(slice);
            if (find != null) {
                branch.offer(find);
            }
        }
    }

    /** All the work of an annealer's stage. */
    WorkSlice sliceOf(Deadline deadline) {
        double cycles = Math.min(1e12, (double) run.settings.cycles());
        return deadline.isTimed()
                ? WorkSlice.ofTime(deadline, deadline.limitNanos(), deadline.limitNanos())
                : WorkSlice.ofSteps(deadline, (long) (SLICES_PER_CYCLE * WorkSlice.STEPS * cycles));
    }

    /** One cooling on exact prices from the tracker's placement. Empty if it finds nothing better. */
    Optional<Solution> anneal(MigrationTracker tracker, Goal aim, int restart, WorkSlice slice) {
        Graph graph = run.graph;
        Annealer annealer = new Annealer(tracker, aim, new Rng(run.settings.seed() + restart, -3));
        double perTry =
                250.0 + (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1.0 : 4.0);
        annealer.restart(TRIES_PER_VERTEX * (10 + graph.vertexCount) * perTry, false);
        return annealer.anneal(slice) ? Optional.of(annealer.best()) : Optional.empty();
    }

    private Fleet fleet() {
        if (fleet == null) {
            int bees = strategy.oscillates() && run.deadline.isTimed() ? run.settings.threads() : 1;
            fleet = new Fleet(run.graph, goal, run.settings.seed(), bees, Parameters.DEFAULT, migrations);
        }
        return fleet;
    }
}
