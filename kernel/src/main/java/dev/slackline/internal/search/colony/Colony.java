package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.run.CycleScheduler;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.Strategy.Method;
import dev.slackline.internal.search.colony.SearchPortfolio.Phase;
import dev.slackline.internal.search.exact.ProofScheduler;
import dev.slackline.internal.search.lns.Aim;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.lns.PriceDescent;
import dev.slackline.internal.search.lns.Team;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The artificial bee colony, {@code abc}.
 *
 * <p>Food sources start as the constructive heuristics' placements. The search runs in phases, each with the {@link Method}
 * that the {@link SearchPortfolio} chooses. In each cycle every bee works one {@link WorkSlice}, all in parallel and each on
 * its own random stream; then the finds are taken in, in the order of the bees. So the result depends on the seed and the
 * number of cycles, and not on the threads. An idle bee leaves as a scout if a source is exhausted, and otherwise in turn as
 * an employed bee, to the next source, or as an onlooker, to a fit one.
 */
public final class Colony {
    /** Under a limit in cycles the number of bees must not depend on the machine. */
    private static final int REPEATABLE_BEES = 4;

    /** Bees beyond this many vertices in all would cost more memory than their work is worth. */
    private static final int MOST_VERTICES_OF_ALL_BEES = 2_000_000;

    private static final int LEAST_SOURCES = 4;
    private static final int ABANDONMENT_LIMIT = 4;

    /** The bees work apart, so that one can repair the prospect while another improves the best placement. */
    private static final Phase REPAIR_OF_PROSPECT = new Phase(Method.LNS, Method.LNS, 0.3);

    private final Run run;
    private final WorkerPool pool;
    private final ProofScheduler proofs;
    private final Strategy strategy;
    private final @Nullable Fleet fleet;
    private final CycleScheduler scheduler;
    private final SearchPortfolio portfolio;
    private final FoodSources sources;
    private final Bee[] bees;
    private final Rng rng;

    /** The method that has found the best placement of this phase. */
    private Method finder = Method.ANNEALING;

    private boolean teamIsStuck;
    private int departures;
    private int nextSource;

    private Colony(Run run, WorkerPool pool, ProofScheduler proofs, @Nullable Fleet fleet, List<Solution> seeds) {
        this.run = run;
        this.pool = pool;
        this.proofs = proofs;
        this.fleet = fleet;
        Settings settings = run.settings;
        strategy = new Strategy(run.graph, run.goal);
        scheduler = new CycleScheduler(run.deadline, 1 - LaterFigures.shareOfTime(run.goal), settings.cycles());
        portfolio = new SearchPortfolio(strategy, run.goal, beeCount(run), scheduler.stepsPerBee());
        rng = new Rng(settings.seed(), -1);
        bees = new Bee[beeCount(run)];
        sources = new FoodSources(
                run.goal,
                seeds,
                settings.colonySize() > 0 ? settings.colonySize() : Math.max(LEAST_SOURCES, bees.length),
                settings.abandonmentLimit() > 0 ? settings.abandonmentLimit() : ABANDONMENT_LIMIT);
        if (fleet != null) {
            sources.chooseProspect(seeds);
        }
        Arrays.setAll(
                bees, bee -> new Bee(new Foragers(run.graph, run.goal, fleet, new Rng(settings.seed(), bee), bee)));
    }

    /** Offers the run ever better placements. One that it already holds becomes a food source too. */
    public static void search(Run run) {
        search(run, ProofScheduler.brief(run));
    }

    /** As {@link #search(Run)}, beside an exact search of the caller's choice. */
    public static void search(Run run, ProofScheduler proofs) {
        try (WorkerPool pool = new WorkerPool(run.settings)) {
            search(run, proofs, pool);
        }
    }

    /** On the threads of a search that waits for this one. */
    static void search(Run run, ProofScheduler proofs, WorkerPool pool) {
        Strategy strategy = new Strategy(run.graph, run.goal);
        Fleet fleet = strategy.startsWithLns() ? newFleet(run) : null;
        List<Solution> seeds = InitialSolutions.make(run, strategy, pool, fleet);
        if (run.settings.cycles() == 0) {
            run.allowsCycleAfter(0);
            return;
        }
        proofs.begin();
        if (!run.deadline.passed() && !run.isSettled() && run.graph.vertexCount > 0) {
            new Colony(run, pool, proofs, fleet, seeds).forage();
        }
        if (run.isSettled()) {
            proofs.finish();
        }
        if (!proofs.hasOptimum()) {
            new LaterFigures(run, strategy, pool)
                    .lower(() -> new PriceDescent(
                            fleet != null ? fleet : newFleet(run),
                            pool,
                            strategy.parts(beeCount(run)),
                            new Rng(run.settings.seed(), -5)));
        }
        if (!run.isSettled() && !proofs.hasClosed()) {
            run.endBudget();
        }
    }

    private static Fleet newFleet(Run run) {
        return new Fleet(run.graph, run.goal, run.settings.seed(), beeCount(run), Parameters.DEFAULT, null);
    }

    private static int beeCount(Run run) {
        Settings settings = run.settings;
        int wanted = run.deadline.isTimed() ? settings.threads() : Math.max(REPEATABLE_BEES, settings.colonySize());
        return Math.min(wanted, Math.max(1, MOST_VERTICES_OF_ALL_BEES / Math.max(1, run.graph.vertexCount)));
    }

    private void forage() {
        while (isOpen() && scheduler.hasRoomForPhase()) {
            Score best = run.best(0).score;
            Phase phase = portfolio.next(best, scheduler.shareLeft());
            if (!phase.isAll(Method.LNS) || !sources.hasProspect(best)) {
                sources.dropProspect();
            }
            if (portfolio.hasChoice() || fleet != null) {
                sources.replaceLaggards(run.best(0));
            }
            runPhase(isRepairingProspect() ? REPAIR_OF_PROSPECT : phase);
        }
    }

    /** Until some placement is feasible, the prospect is repaired like any other source. */
    private boolean isRepairingProspect() {
        return run.best(0).score.feasible() && sources.hasProspect(run.best(0).score);
    }

    private boolean isOpen() {
        return !run.isSettled() && !proofs.hasClosed();
    }

    /** A phase that finds the first feasible placement ends there, as other methods may suit from then on. */
    private void runPhase(Phase phase) {
        Score before = run.best(0).score;
        finder = phase.first();
        boolean repairsProspect = isRepairingProspect();
        scheduler.beginPhase(phase.share());
        int parts = strategy.parts(bees.length);
        boolean inParts = phase.isAll(Method.LNS)
                && !repairsProspect
                && parts > 1
                && !teamIsStuck
                && before.feasible()
                && run.goal.first() != Figure.THROUGHPUT;
        Team team = inParts && fleet != null ? new Team(fleet, Aim.first(run.goal), run.best(0), parts, rng) : null;
        for (int bee = 0; bee < bees.length; bee++) {
            bees[bee].stopUnless(phase.of(bee));
        }
        Score halfway = before;
        boolean goesOn = true;
        while (goesOn) {
            runCycle(team);
            teamIsStuck |= team != null && team.isStuck();
            goesOn = isOpen()
                    && !(team != null && teamIsStuck)
                    && scheduler.hasRoomForCycle()
                    && (!repairsProspect || isRepairingProspect())
                    && !(fleet != null
                            && !before.feasible()
                            && run.best(0).score.feasible());
            Solution merged = team == null ? null : team.endCycle(!goesOn);
            if (merged != null) {
                run.offer(merged);
            }
            halfway = scheduler.isInFirstHalf() ? run.best(0).score : halfway;
        }
        if (repairsProspect) {
            sources.dropProspect();
        } else {
            portfolio.record(phase, before, halfway, run.best(0).score, finder, scheduler.shareOfPhase());
        }
    }

    /** The first bees are the team's, if there is one. */
    private void runCycle(@Nullable Team team) {
        int members = team == null ? 0 : team.size();
        for (int bee = members; bee < bees.length; bee++) {
            if (bees[bee].isIdle()) {
                dispatch(bees[bee]);
            }
        }
        int proofJobs = proofs.takesPartIn(scheduler.cycle()) ? 1 : 0;
        Supplier<WorkSlice> slices = scheduler.beginCycle();
        // Under a limit in time all jobs run at once, so the proofs may need the last bee's thread.
        int working = run.deadline.isTimed() ? Math.min(bees.length, run.settings.threads() - proofJobs) : bees.length;
        pool.run(working + proofJobs, job -> {
            // The proofs' job may be the longest, so it is claimed first.
            int bee = job - proofJobs;
            if (bee < 0) {
                proofs.work(slices.get());
            } else if (team != null && bee < members) {
                team.work(bee, slices.get());
            } else {
                bees[bee].work(slices.get());
            }
        });
        for (int bee = members; bee < working; bee++) {
            takeIn(bees[bee]);
        }
        proofs.report();
    }

    private void dispatch(Bee bee) {
        int abandoned = sources.abandonOne();
        if (abandoned >= 0) {
            bee.send(abandoned, run.best(0), true);
            return;
        }
        boolean employed = departures++ < bees.length || departures % 2 == 0;
        int source = employed ? nextSource++ % sources.count() : sources.chooseByFitness(run.best(0).score, rng);
        bee.send(source, sources.placement(source), false);
    }

    private void takeIn(Bee bee) {
        if (bee.find != null) {
            bee.improvedSource |= sources.offer(bee.source, bee.find);
            finder = run.offer(bee.find) ? bee.method() : finder;
        }
        if (bee.isIdle()) {
            sources.endVisit(bee.source, bee.improvedSource);
        }
    }
}
