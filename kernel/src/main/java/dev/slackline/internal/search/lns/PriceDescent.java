package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.run.CycleScheduler;
import dev.slackline.internal.run.WorkerPool;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Lowers one figure while the earlier ones keep under their ceilings. Those have a price too, as in Lagrangian relaxation. From
 * stage to stage it falls while some of the tolerance is left, and rises otherwise, so the tolerance goes to what gains most by it.
 */
public final class PriceDescent {
    private static final int STAGES = 8;
    private static final double FALL = 3;
    private static final double RISE = 2;

    /** The tolerance counts as spent from this share on. */
    private static final double SPENT = 0.9;

    /** First price = min(PRICE_TIMES_TOLERANCE / tolerance, HIGHEST_PRICE). */
    private static final double PRICE_TIMES_TOLERANCE = 0.3;

    private static final double HIGHEST_PRICE = 1000;

    /** How often a re-placement reports during its search. An early plan may gain more per move than the last. */
    private static final int JUDGEMENTS = 4;

    private final Fleet fleet;
    private final WorkerPool pool;
    private final int parts;
    private final Rng rng;

    public PriceDescent(Fleet fleet, WorkerPool pool, int parts, Rng rng) {
        this.fleet = fleet;
        this.pool = pool;
        this.parts = parts;
        this.rng = rng;
    }

    /** Searches until a deadline or, if that has no limit in time, for so many cycles. The judge gets some of the finds. */
    public void lower(Aim aim, Solution start, Deadline deadline, long cycles, Consumer<Solution> judge) {
        Goal goal = aim.goal();
        double price = Math.min(HIGHEST_PRICE, PRICE_TIMES_TOLERANCE / goal.tolerance);
        int stages = aim.rank() > 0 && goal.tolerance > 0 && aim.figure() != Figure.THROUGHPUT ? STAGES : 1;
        CycleScheduler scheduler = new CycleScheduler(deadline, 1, Math.max(stages, cycles));
        Solution present = start;
        while (scheduler.hasRoomForPhase()) {
            scheduler.beginPhase(1.0 / stages);
            Aim priced = new Aim(goal, aim.rank(), price, aim.forcedOnly());
            present = aim.figure() == Figure.THROUGHPUT
                    ? lowerStrain(priced, present, scheduler)
                    : search(
                            priced,
                            present,
                            scheduler,
                            stages == 1 && fleet.units.migrations != null ? judge : find -> {});
            judge.accept(present);
            price *= isToleranceSpent(aim, present) ? RISE : 1 / FALL;
        }
    }

    private static boolean isToleranceSpent(Aim aim, Solution solution) {
        Goal goal = aim.goal();
        return IntStream.range(0, aim.rank())
                .anyMatch(k -> goal.value(solution.score, goal.figures.get(k)) * (1 + (1 - SPENT) * goal.tolerance)
                        >= goal.ceiling(k));
    }

    private Solution lowerStrain(Aim aim, Solution source, CycleScheduler scheduler) {
        Solution best = source;
        Forager forager = fleet.forager(0, aim);
        forager.begin(best, false);
        while (scheduler.hasRoomForCycle()) {
            Solution find = forager.work(scheduler.beginCycle().get());
            best = find != null && aim.goal().compare(find.score, best.score) < 0 ? find : best;
            if (forager.isDone()) {
                forager.begin(best, false);
            }
        }
        return best;
    }

    private Solution search(Aim aim, Solution source, CycleScheduler scheduler, Consumer<Solution> judge) {
        Solution best = source;
        Team team = new Team(fleet, aim, source, source.score.feasible() ? parts : 1, rng);
        for (int judged = 1; scheduler.hasRoomForCycle(); ) {
            Supplier<WorkSlice> slices = scheduler.beginCycle();
            pool.run(team.size(), bee -> team.work(bee, slices.get()));
            Solution find = team.endCycle(!scheduler.hasRoomForCycle());
            best = find == null ? best : find;
            if (find != null && scheduler.hasRoomForCycle() && (1 - scheduler.shareLeft()) * JUDGEMENTS >= judged) {
                judge.accept(find);
                judged++;
            }
        }
        return best;
    }
}
