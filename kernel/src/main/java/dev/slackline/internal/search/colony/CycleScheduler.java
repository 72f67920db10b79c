package dev.slackline.internal.search.colony;

import dev.slackline.internal.run.Run;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.WorkSlice;
import java.util.function.Supplier;

/** Cuts a run's budget into cycles, and keeps the end of a limit in time for the finishing pass. */
final class CycleScheduler {
    /** Cycles start short, so that an easy problem is proved soon, and grow, so that bees seldom wait for each other. */
    private static final long SHORTEST_NANOS = 250_000;

    private static final long LONGEST_NANOS = 10_000_000;
    private static final int LEAST_CYCLES = 50;

    private final Run run;
    private final long budgetNanos;
    private long lastEnd = -1;

    CycleScheduler(Run run) {
        this.run = run;
        budgetNanos = (long) ((double) run.deadline.limitNanos() * (1 - FinalDescent.shareOfTime(run.goal)));
    }

    /** One cycle always reaches the end of the time, however late it begins, so that the bees land and hand in their finds. */
    boolean hasRoomFor(long cycle) {
        Deadline deadline = run.deadline;
        return !deadline.passed()
                && (deadline.isTimed()
                        ? lastEnd < budgetNanos && (cycle > 0 || deadline.elapsedNanos() < budgetNanos)
                        : cycle < run.settings.cycles());
    }

    /** Makes each bee's shift for a cycle that begins now. */
    Supplier<WorkSlice> shiftsOf(long cycle) {
        Deadline deadline = run.deadline;
        if (!deadline.isTimed()) {
            return () -> WorkSlice.ofCycle(deadline, cycle, run.settings.cycles());
        }
        long length = Math.min(
                SHORTEST_NANOS * (cycle + 1),
                Math.max(SHORTEST_NANOS, Math.min(LONGEST_NANOS, budgetNanos / LEAST_CYCLES)));
        long end = Math.min(budgetNanos, deadline.elapsedNanos() + length);
        lastEnd = end;
        return () -> WorkSlice.ofTime(deadline, end, budgetNanos);
    }
}
