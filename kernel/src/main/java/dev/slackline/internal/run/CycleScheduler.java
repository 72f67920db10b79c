package dev.slackline.internal.run;

import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.WorkSlice;
import java.util.function.Supplier;

/**
 * Cuts a budget into phases and those into cycles. The
 * budget is in nanoseconds or in cycles. To a slice, the end of its phase is the end of the budget, so annealers cool by then.
 */
public final class CycleScheduler {
    /** Cycles start short, so that an easy problem is proved soon, and grow, so that bees seldom wait for each other. */
    private static final long SHORTEST_NANOS = 250_000;

    private static final long LONGEST_NANOS = 10_000_000;
    private static final int LEAST_CYCLES = 50;
    private static final double NANOS_PER_STEP = 5;

    /** A phase takes the rest of the budget if it would leave less than this share of it. */
    private static final double LEAST_LEFT = 0.1;

    private final Deadline deadline;
    private final long start;
    private final long budget;
    private long cycles;
    private long phaseStart;
    private long phaseEnd;

    /** Where the last cycle was to end. */
    private long reached;

    /** Takes a share of the deadline's time or, if that has no limit, so many cycles. */
    public CycleScheduler(Deadline deadline, double shareOfTime, long cycles) {
        this.deadline = deadline;
        budget = deadline.isTimed() ? (long) ((double) deadline.limitNanos() * shareOfTime) : cycles;
        start = now();
        reached = start;
    }

    /** About how many steps a bee makes in the whole budget. */
    public double stepsPerBee() {
        return (double) Math.max(1, budget - start) * (deadline.isTimed() ? 1 / NANOS_PER_STEP : WorkSlice.STEPS);
    }

    public double shareLeft() {
        return (double) (budget - now()) / (double) (budget - start);
    }

    public boolean hasRoomForPhase() {
        return !deadline.passed() && Math.max(reached, now()) < budget;
    }

    /** Begins a phase of a share of the budget. */
    public void beginPhase(double share) {
        phaseStart = now();
        double whole = (double) (budget - start);
        double end = (double) phaseStart + Math.max(1, share * whole);
        phaseEnd = end + LEAST_LEFT * whole >= (double) budget ? budget : Math.round(end);
    }

    /** One cycle always reaches the end of the phase, however late it begins, so that the bees hand in their finds. */
    public boolean hasRoomForCycle() {
        return !deadline.passed() && reached < phaseEnd;
    }

    public boolean isInFirstHalf() {
        return reached - phaseStart <= phaseEnd - reached;
    }

    /** The share of the budget that the phase has taken. */
    public double shareOfPhase() {
        return (double) Math.max(1, now() - phaseStart) / (double) (budget - start);
    }

    /** The number of the next cycle, from 0. */
    public long cycle() {
        return cycles;
    }

    /** Begins a cycle, and returns what makes each bee's slice of it. */
    public Supplier<WorkSlice> beginCycle() {
        long cycle = cycles++;
        long last = phaseEnd;
        if (!deadline.isTimed()) {
            reached = cycles;
            return () -> WorkSlice.ofCycle(deadline, cycle, last);
        }
        long length = Math.min(
                SHORTEST_NANOS * cycles, Math.max(SHORTEST_NANOS, Math.min(LONGEST_NANOS, budget / LEAST_CYCLES)));
        long end = Math.min(last, deadline.elapsedNanos() + length);
        reached = end;
        return () -> WorkSlice.ofTime(deadline, end, last);
    }

    private long now() {
        return deadline.isTimed() ? deadline.elapsedNanos() : cycles;
    }
}
