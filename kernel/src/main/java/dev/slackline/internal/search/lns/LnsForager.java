package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.problem.StrainLimit;
import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/** One cooling of a {@link Lns} over the whole problem. */
final class LnsForager implements Forager {
    private static final double STEPS_PER_VERTEX = 100_000;

    /** A scout starts from this point of the cooling, which is hotter than its usual start. */
    private static final double SCOUTS_START = -0.7;

    private final Fleet fleet;
    private final int bee;
    private final Aim aim;
    private final CoolingProgress cooling = new CoolingProgress();
    private @Nullable Solution source;
    private boolean scouting;

    LnsForager(Fleet fleet, int bee, Aim aim) {
        this.aim = aim;
        this.fleet = fleet;
        this.bee = bee;
    }

    @Override
    public void begin(Solution from, boolean asScout) {
        source = from;
        scouting = asScout;
        cooling.restart(STEPS_PER_VERTEX * from.nodeOf.length);
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        Lns search = fleet.searchOf(bee);
        if (source != null && (scouting || !search.isAsGoodAs(source))) {
            search.start(aim, fleet.rowsFor(aim, source, StrainLimit.NONE), source.nodeOf);
        }
        source = null;
        search.anneal(cooling, slice, scouting ? SCOUTS_START : 0);
        return search.best.report(cooling.isOver() || slice.isCutShort());
    }

    @Override
    public boolean isDone() {
        return cooling.isOver();
    }
}
