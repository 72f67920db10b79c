package dev.slackline.internal.util;

import java.util.function.BooleanSupplier;

/** When to give up: after a time, on cancellation, or when the calling thread is interrupted. Thread-safe. */
public final class Deadline {
    public static final long NO_LIMIT = Long.MAX_VALUE;

    private final long started = System.nanoTime();
    private final Thread caller;
    private final long limitNanos;
    private final BooleanSupplier cancellation;

    /** Once set it stays set, and the caller is not asked again. */
    private volatile boolean cancelled;

    private volatile boolean seenToPass;

    /** Starts the clock. The present thread is the one whose interrupt counts. */
    public Deadline(long limitNanos, BooleanSupplier cancellation) {
        this(limitNanos, cancellation, Thread.currentThread());
    }

    private Deadline(long limitNanos, BooleanSupplier cancellation, Thread caller) {
        this.caller = caller;
        this.limitNanos = limitNanos;
        this.cancellation = cancellation;
    }

    public static Deadline never() {
        return new Deadline(NO_LIMIT, () -> false);
    }

    /** A deadline that begins now and lasts for a part of this one's whole time, and ends with this one at the latest. */
    public Deadline share(double part) {
        return isTimed() ? new Deadline((long) (part * (double) limitNanos), this::passed, caller) : this;
    }

    /** As {@link #share}, of the time that is left. */
    public Deadline shareOfRest(double part) {
        return share(part * Math.max(0, 1 - (double) elapsedNanos() / (double) Math.max(1, limitNanos)));
    }

    /** A deadline that begins now and ends with this one, or as soon as a condition holds. */
    public Deadline orUntil(BooleanSupplier condition) {
        return new Deadline(
                isTimed() ? Math.max(0, limitNanos - elapsedNanos()) : NO_LIMIT,
                () -> passed() || condition.getAsBoolean(),
                caller);
    }

    /** Whether to stop now. Reads the clock, so ask every few microseconds at most. */
    public boolean passed() {
        if (!seenToPass && (isCancelled() || (isTimed() && elapsedNanos() >= limitNanos))) {
            seenToPass = true;
        }
        return seenToPass;
    }

    /** Whether {@link #passed} has ever said true, and so has cut some work short. */
    public boolean wasSeenToPass() {
        return seenToPass;
    }

    public boolean isCancelled() {
        if (!cancelled && (caller.isInterrupted() || cancellation.getAsBoolean())) {
            cancelled = true;
        }
        return cancelled;
    }

    public boolean isTimed() {
        return limitNanos != NO_LIMIT;
    }

    public long limitNanos() {
        return limitNanos;
    }

    public long elapsedNanos() {
        return System.nanoTime() - started;
    }
}
