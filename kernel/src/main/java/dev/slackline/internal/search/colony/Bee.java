package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.Strategy.Method;
import dev.slackline.internal.util.WorkSlice;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One bee: its foragers, the food source that it is working on, and what it found in its last slice. */
final class Bee {
    private final Foragers foragers;
    private Method method = Method.ANNEALING;
    private @Nullable Forager forager;
    private @Nullable Solution start;
    private boolean scouting;

    int source;
    boolean improvedSource;

    @Nullable
    Solution find;

    Bee(Foragers foragers) {
        this.foragers = foragers;
    }

    Method method() {
        return method;
    }

    boolean isIdle() {
        return start == null && (forager == null || forager.isDone());
    }

    /** Drops the search that is under way, unless it is of this method. */
    void stopUnless(Method next) {
        if (next != method) {
            forager = null;
            start = null;
        }
        method = next;
    }

    /** Only takes note: the search begins in the next slice, on whichever thread runs that. */
    void send(int toSource, Solution from, boolean asScout) {
        source = toSource;
        start = from;
        scouting = asScout;
        improvedSource = false;
    }

    void work(WorkSlice slice) {
        if (start != null) {
            forager = foragers.of(method, start);
            forager.begin(start, scouting);
            start = null;
        }
        find = Objects.requireNonNull(forager).work(slice);
    }
}
