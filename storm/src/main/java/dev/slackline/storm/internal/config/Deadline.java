package dev.slackline.storm.internal.config;

import java.time.Duration;
import java.util.function.LongSupplier;

/** The time at which searches stop, whatever their settings ask for. Immutable. */
public final class Deadline {
    /** For all topologies together: Nimbus publishes no assignment, and does nothing else, until the round ends. */
    public static final Duration ROUND = Duration.ofSeconds(10);

    private final LongSupplier nanoClock;
    private final long end;

    private Deadline(LongSupplier nanoClock, Duration length) {
        this.nanoClock = nanoClock;
        end = nanoClock.getAsLong() + length.toNanos();
    }

    /** For a round that begins now. */
    public static Deadline ofRound(LongSupplier nanoClock) {
        return new Deadline(nanoClock, ROUND);
    }

    /** An equal part of the time that is left. */
    public Deadline share(int parts) {
        return new Deadline(nanoClock, left().dividedBy(parts));
    }

    /** This deadline, or the end of that length from now if that is sooner. */
    public Deadline within(Duration length) {
        return length.compareTo(left()) < 0 ? new Deadline(nanoClock, length) : this;
    }

    public Duration left() {
        return Duration.ofNanos(Math.max(0, end - nanoClock.getAsLong()));
    }

    public boolean hasPassed() {
        return left().isZero();
    }
}
