package dev.slackline.bench.peer;

import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A general solver with a model of one problem, for its latency or its power. */
public interface Placer {
    /**
     * Solves, and returns the node of each vertex in the best feasible solution. Building the model is not on the clock.
     *
     * @param start the node of each vertex, or null for the solver's own start
     * @param onImprovement gets the model's own value of each better feasible solution
     */
    Optional<int[]> place(int @Nullable [] start, Duration limit, long seed, Listener onImprovement);

    /** Hears of improvements, one at a time. */
    interface Listener {
        void improved(double seconds, double value);
    }
}
