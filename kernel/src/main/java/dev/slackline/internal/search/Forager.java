package dev.slackline.internal.search;

import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * What a bee does. A <em>flight</em> starts from a food source and takes as many shifts as the forager likes, such as
 * one cooling of an annealer. A forager owns its scratch and its {@link Rng}, and one thread at a time uses it. Given
 * the same calls and shifts of fixed steps, it must do the same.
 */
public interface Forager {
    /**
     * Begins a flight. This should be cheap: heavy setting-up belongs in the first shift.
     *
     * @param scouting whether to rebuild much of the source, rather than to search near it
     */
    void depart(Solution source, boolean scouting);

    /**
     * Works until the shift is over or the flight has ended. Returns a placement that it found and that may be better than
     * all it returned before on this flight, or null. Scoring one costs a few passes over the graph.
     */
    @Nullable
    Solution fly(WorkSlice shift);

    /** Whether the flight has ended. */
    boolean hasLanded();
}
