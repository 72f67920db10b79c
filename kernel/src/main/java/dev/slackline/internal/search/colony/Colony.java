package dev.slackline.internal.search.colony;

import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.exact.ProofScheduler;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The artificial bee colony, {@code abc}.
 *
 * <p>Food sources start as the constructive heuristics' placements. In each cycle every bee works one {@link WorkSlice}, all
 * in parallel and each on its own random stream; then the finds are taken in, in the order of the bees. So the result
 * depends on the seed and the number of cycles, and not on the threads. A bee that has landed leaves again as a scout if a
 * source is exhausted, and otherwise in turn as an employed bee, to the next source, or as an onlooker, to a fit one.
 */
public final class Colony {
    /** Under a limit in cycles the number of bees must not depend on the machine. */
    private static final int REPEATABLE_BEES = 4;

    private static final int LEAST_SOURCES = 4;
    private static final int ABANDONMENT_LIMIT = 4;

    private final Run run;
    private final WorkerPool pool;
    private final CycleScheduler scheduler;
    private final FoodSources sources;
    private final Bee[] bees;
    private final Rng rng;
    private int flights;
    private int nextSource;

    private Colony(Run run, WorkerPool pool, List<Solution> seeds) {
        this.run = run;
        this.pool = pool;
        Settings settings = run.settings;
        scheduler = new CycleScheduler(run);
        rng = new Rng(settings.seed(), -1);
        int wantedBees = run.deadline.isTimed() ? settings.threads() : Math.max(REPEATABLE_BEES, settings.colonySize());
        int count = settings.colonySize() > 0 ? settings.colonySize() : Math.max(LEAST_SOURCES, wantedBees);
        sources = new FoodSources(
                run.goal,
                seeds,
                count,
                settings.abandonmentLimit() > 0 ? settings.abandonmentLimit() : ABANDONMENT_LIMIT);
        bees = new Bee[Math.min(wantedBees, SearchPortfolio.beesThatFit(run.graph))];
        Arrays.setAll(
                bees, bee -> new Bee(new SearchPortfolio(run.graph, run.goal, new Rng(settings.seed(), bee), bee)));
    }

    /** Offers the run ever better placements. One that it already holds becomes a food source too. */
    public static void search(Run run) {
        search(run, ProofScheduler.brief(run));
    }

    /** As {@link #search(Run)}, beside a referee of the caller's choice. */
    public static void search(Run run, ProofScheduler proofs) {
        try (WorkerPool pool = new WorkerPool(run.settings)) {
            List<Solution> seeds = InitialSolutions.sow(run, pool);
            if (run.settings.cycles() == 0) {
                run.allowsCycleAfter(0);
                return;
            }
            proofs.begin();
            if (!run.deadline.passed() && !run.isSettled() && run.graph.vertexCount > 0) {
                new Colony(run, pool, seeds).forage(proofs);
            }
            if (!proofs.hasOptimum()) {
                FinalDescent.polish(run);
            }
            if (run.isSettled()) {
                proofs.finish();
            } else if (!proofs.hasClosed()) {
                run.endBudget();
            }
        }
    }

    private void forage(ProofScheduler proofs) {
        for (long cycle = 0; !run.isSettled() && !proofs.hasClosed() && scheduler.hasRoomFor(cycle); cycle++) {
            for (Bee bee : bees) {
                if (bee.isIdle()) {
                    dispatch(bee);
                }
            }
            Supplier<WorkSlice> shifts = scheduler.shiftsOf(cycle);
            int proofJobs = proofs.takesPartIn(cycle) ? 1 : 0;
            // Under a limit in time all jobs run at once, so the referee may need the last bee's thread.
            int flying =
                    run.deadline.isTimed() ? Math.min(bees.length, run.settings.threads() - proofJobs) : bees.length;
            pool.run(flying + proofJobs, job -> {
                // The referee's job may be the longest, so it is claimed first.
                if (job < proofJobs) {
                    proofs.work(shifts.get());
                } else {
                    bees[job - proofJobs].work(shifts.get());
                }
            });
            for (int bee = 0; bee < flying; bee++) {
                takeIn(bees[bee]);
            }
            proofs.report();
        }
    }

    private void dispatch(Bee bee) {
        int abandoned = sources.abandonOne();
        if (abandoned >= 0) {
            bee.send(abandoned, run.best(), true);
            return;
        }
        boolean employed = flights++ < bees.length || flights % 2 == 0;
        int source = employed ? nextSource++ % sources.count() : sources.chooseByFitness(run.best().score, rng);
        bee.send(source, sources.placement(source), false);
    }

    private void takeIn(Bee bee) {
        if (bee.find != null) {
            bee.fruitful |= sources.offer(bee.source, bee.find);
            run.offer(bee.find);
        }
        if (bee.isIdle()) {
            sources.endFlight(bee.source, bee.fruitful);
        }
    }
}
