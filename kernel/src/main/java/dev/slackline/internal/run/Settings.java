package dev.slackline.internal.run;

import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What the caller chose for a run.
 *
 * @param cycles the most cycles, or {@link #UNLIMITED}
 * @param executor lends threads; if null, the run starts its own
 * @param colonySize the number of food sources, or 0 to let the algorithm choose
 * @param abandonmentLimit the fruitless visits after which a source is given up, or 0 to let the algorithm choose
 */
public record Settings(
        long seed, long cycles, int threads, @Nullable Executor executor, int colonySize, int abandonmentLimit) {
    public static final long UNLIMITED = Long.MAX_VALUE;

    /** For a search that runs beside another. */
    public Settings withOneThreadLess() {
        return new Settings(seed, cycles, Math.max(1, threads - 1), executor, colonySize, abandonmentLimit);
    }
}
