package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.problem.StrainLimit;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * One cooling of a {@link Lns} over the whole problem. No cooling gets large jobs to trade places, so a scout's starts from a
 * new first placement, and so does every other visit, with the bees taking turns.
 */
final class LnsForager implements Forager {
    /** The length of the first cooling, and what each adds to it. */
    private static final double STEPS_PER_VERTEX = 40_000;

    private static final double MORE_STEPS_PER_VERTEX = 5_000;

    private static final Construction[] CONSTRUCTIONS = Construction.values();

    private final Fleet fleet;
    private final int bee;
    private final Aim aim;
    private final CoolingProgress cooling = new CoolingProgress();
    private @Nullable Solution source;
    private boolean afresh;
    private int visits;

    LnsForager(Fleet fleet, int bee, Aim aim) {
        this.aim = aim;
        this.fleet = fleet;
        this.bee = bee;
    }

    @Override
    public void begin(Solution from, boolean asScout) {
        source = from;
        afresh = (asScout || (bee + visits) % 2 == 1) && mayRestart(from);
        cooling.restart((STEPS_PER_VERTEX + MORE_STEPS_PER_VERTEX * visits++) * from.nodeOf.length);
    }

    /** A repair, a re-placement, a plain packing and a search that is short of time all do better to go on. */
    private boolean mayRestart(Solution from) {
        return from.score.feasible()
                && fleet.units.migrations == null
                && fleet.graph.flows
                && cooling.hasRunItsLength();
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        Lns search = fleet.searchOf(bee);
        Solution made = null;
        if (source != null && afresh) {
            made = fleet.construct(bee, CONSTRUCTIONS[search.rng.below(CONSTRUCTIONS.length)], slice.deadline);
            startFrom(made, search);
        } else if (source != null && !search.isAsGoodAs(source)) {
            startFrom(source, search);
        }
        source = null;
        search.anneal(cooling, slice);
        Solution found = search.best.report(cooling.isOver() || slice.isCutShort());
        return found == null ? made : found;
    }

    private void startFrom(Solution start, Lns search) {
        search.start(aim, fleet.rowsFor(aim, start, StrainLimit.NONE), start.nodeOf);
    }

    @Override
    public boolean isDone() {
        return cooling.isOver();
    }
}
