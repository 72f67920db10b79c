package dev.slackline.search.colony;

import dev.slackline.eval.Solution;
import dev.slackline.search.Crew;
import dev.slackline.search.Dice;
import dev.slackline.search.Run;
import dev.slackline.search.Settings;
import dev.slackline.search.Shift;
import dev.slackline.search.exact.Referee;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/**
 * The artificial bee colony, {@code abc}.
 *
 * <p>Food sources start as the constructive heuristics' placements. In each cycle every bee works one {@link Shift}, all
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
    private final Crew crew;
    private final Timetable timetable;
    private final FoodSources sources;
    private final Bee[] bees;
    private final Dice dice;
    private int flights;
    private int nextSource;

    private Colony(Run run, Crew crew, List<Solution> seeds) {
        this.run = run;
        this.crew = crew;
        Settings settings = run.settings;
        timetable = new Timetable(run);
        dice = new Dice(settings.seed(), -1);
        int wantedBees = run.deadline.isTimed() ? settings.threads() : Math.max(REPEATABLE_BEES, settings.colonySize());
        int count = settings.colonySize() > 0 ? settings.colonySize() : Math.max(LEAST_SOURCES, wantedBees);
        sources = new FoodSources(
                run.goal,
                seeds,
                count,
                settings.abandonmentLimit() > 0 ? settings.abandonmentLimit() : ABANDONMENT_LIMIT);
        bees = new Bee[Math.min(wantedBees, Repertoire.beesThatFit(run.graph))];
        Arrays.setAll(bees, bee -> new Bee(new Repertoire(run.graph, run.goal, new Dice(settings.seed(), bee), bee)));
    }

    /** Offers the run ever better placements. One that it already holds becomes a food source too. */
    public static void search(Run run) {
        search(run, Referee.brief(run));
    }

    /** As {@link #search(Run)}, beside a referee of the caller's choice. */
    public static void search(Run run, Referee referee) {
        try (Crew crew = new Crew(run.settings)) {
            List<Solution> seeds = Seeds.sow(run, crew);
            if (run.settings.cycles() == 0) {
                run.allowsCycleAfter(0);
                return;
            }
            referee.begin();
            if (!run.deadline.passed() && !run.isSettled() && run.graph.vertexCount > 0) {
                new Colony(run, crew, seeds).forage(referee);
            }
            if (!referee.hasOptimum()) {
                Finish.polish(run);
            }
            if (run.isSettled()) {
                referee.finish();
            } else if (!referee.hasClosed()) {
                run.endBudget();
            }
        }
    }

    private void forage(Referee referee) {
        for (long cycle = 0; !run.isSettled() && !referee.hasClosed() && timetable.hasRoomFor(cycle); cycle++) {
            for (Bee bee : bees) {
                if (bee.isIdle()) {
                    dispatch(bee);
                }
            }
            Supplier<Shift> shifts = timetable.shiftsOf(cycle);
            int referees = referee.takesPartIn(cycle) ? 1 : 0;
            // Under a limit in time all jobs run at once, so the referee may need the last bee's thread.
            int flying =
                    run.deadline.isTimed() ? Math.min(bees.length, run.settings.threads() - referees) : bees.length;
            crew.run(flying + referees, job -> {
                // The referee's job may be the longest, so it is claimed first.
                if (job < referees) {
                    referee.work(shifts.get());
                } else {
                    bees[job - referees].work(shifts.get());
                }
            });
            for (int bee = 0; bee < flying; bee++) {
                takeIn(bees[bee]);
            }
            referee.report();
        }
    }

    private void dispatch(Bee bee) {
        int abandoned = sources.abandonOne();
        if (abandoned >= 0) {
            bee.send(abandoned, run.best(), true);
            return;
        }
        boolean employed = flights++ < bees.length || flights % 2 == 0;
        int source = employed ? nextSource++ % sources.count() : sources.chooseByFitness(run.best().score, dice);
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
