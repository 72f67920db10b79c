package dev.slackline.internal.search;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * What a bee does. A <em>visit</em> starts from a food source and takes as many slices as the forager likes, such as
 * one cooling of an annealer. A forager owns its scratch and its {@link Rng}, and one thread at a time uses it. Given
 * the same calls and slices of fixed steps, it must do the same.
 */
public interface Forager {
    /**
     * Begins a visit. This should be cheap: heavy setting-up belongs in the first slice.
     *
     * @param scouting whether to rebuild much of the source, rather than to search near it
     */
    void begin(Solution source, boolean scouting);

    /**
     * Works until the slice is over or the visit has ended. Returns a placement that it found and that may be better than
     * all it returned before on this visit, or null. Scoring one costs a few passes over the graph.
     */
    @Nullable
    Solution work(WorkSlice slice);

    /** Whether the visit has ended. */
    boolean isDone();
}
