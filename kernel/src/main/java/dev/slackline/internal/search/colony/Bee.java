package dev.slackline.internal.search.colony;

import dev.slackline.internal.search.Forager;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.WorkSlice;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One bee: its foragers, the source that it is working on, and what it brought back from its last shift. */
final class Bee {
    private final SearchPortfolio portfolio;
    private @Nullable Forager forager;
    private @Nullable Solution departure;
    private boolean scouting;

    int source;
    boolean fruitful;

    @Nullable
    Solution find;

    Bee(SearchPortfolio portfolio) {
        this.portfolio = portfolio;
    }

    boolean isIdle() {
        return departure == null && (forager == null || forager.hasLanded());
    }

    /** Only takes note: the flight begins in the next shift, on whichever thread runs that. */
    void send(int toSource, Solution from, boolean asScout) {
        source = toSource;
        departure = from;
        scouting = asScout;
        fruitful = false;
    }

    void work(WorkSlice shift) {
        if (departure != null) {
            forager = portfolio.foragerFor(departure);
            forager.depart(departure, scouting);
            departure = null;
        }
        find = Objects.requireNonNull(forager).fly(shift);
    }
}
