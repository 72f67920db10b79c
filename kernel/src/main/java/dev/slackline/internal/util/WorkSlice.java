package dev.slackline.internal.util;

/**
 * One worker's part of a cycle. Under a limit in cycles it is a fixed number of steps, which makes the search repeatable;
 * under a limit in time it is a slice of time, so that all workers finish together. A step is about one look at an edge or
 * a vertex: a few nanoseconds.
 */
public final class WorkSlice {
    public static final long STEPS = 400_000;

    private static final long STEPS_BETWEEN_CLOCK_READINGS = 8_000;

    /** Of the whole search. */
    public final Deadline deadline;

    private final long endNanos;
    private final long mostSteps;
    private final double spentBefore;

    /** The part of the budget that a step spends, or that a nanosecond does. */
    private final double spentPerUnit;

    private long steps;
    private long nextReading;
    private long nanos;
    private boolean stopped;

    private WorkSlice(Deadline deadline, long endNanos, long mostSteps, double spentBefore, double spentPerUnit) {
        this.deadline = deadline;
        this.endNanos = endNanos;
        this.mostSteps = mostSteps;
        this.spentBefore = spentBefore;
        this.spentPerUnit = spentPerUnit;
    }

    /** The slice of cycle number {@code cycle}, from 0, of {@code cycles}. */
    public static WorkSlice ofCycle(Deadline deadline, long cycle, long cycles) {
        return new WorkSlice(
                deadline, Deadline.NO_LIMIT, STEPS, (double) cycle / (double) cycles, 1.0 / STEPS / (double) cycles);
    }

    /** A slice that lasts until {@code endNanos}, of a search that lasts until {@code budgetNanos}, on the deadline's clock. */
    public static WorkSlice ofTime(Deadline deadline, long endNanos, long budgetNanos) {
        WorkSlice slice = new WorkSlice(deadline, endNanos, Long.MAX_VALUE, 0, 1.0 / (double) Math.max(1, budgetNanos));
        slice.nanos = deadline.elapsedNanos();
        return slice;
    }

    /** A slice that is a whole search of so many steps. */
    public static WorkSlice ofSteps(Deadline deadline, long steps) {
        return new WorkSlice(deadline, Deadline.NO_LIMIT, steps, 0, 1.0 / (double) steps);
    }

    /** Counts some steps of work, and says whether the slice goes on. */
    public boolean goesOn(long stepsDone) {
        steps += stepsDone;
        if (steps >= nextReading) {
            nextReading = steps + STEPS_BETWEEN_CLOCK_READINGS;
            nanos = deadline.elapsedNanos();
            stopped = deadline.passed();
        }
        return !stopped && steps < mostSteps && nanos < endNanos;
    }

    /** Whether the whole search is out of time or cancelled, as of the last {@link #goesOn}: then drop even half-done work. */
    public boolean isCutShort() {
        return stopped;
    }

    /** How much of the whole search's budget is spent, from 0 to 1. An annealing schedule must be cold by 1. */
    public double budgetSpent() {
        double units = (double) (mostSteps == Long.MAX_VALUE ? nanos : Math.min(steps, mostSteps));
        double spent = spentBefore + units * spentPerUnit;
        // If round-off kept it just under 1, the last cooling would never end.
        return Tolerance.exceeds(1, spent) ? spent : 1;
    }
}
