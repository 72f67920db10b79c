package dev.slackline.storm.internal.config;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Cancels the searches for one topology once they have held up a round too long, whatever its settings ask for. */
public final class RoundDeadline implements BooleanSupplier {
    /** Nimbus does nothing else while it schedules, and the Resource Aware Scheduler gives up after a minute. */
    public static final Duration LIMIT = Duration.ofSeconds(10);

    private final LongSupplier nanoClock;
    private volatile long began;

    public RoundDeadline(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        restart();
    }

    public void restart() {
        began = nanoClock.getAsLong();
    }

    /** Whether the deadline has passed. */
    @Override
    public boolean getAsBoolean() {
        return nanoClock.getAsLong() - began > LIMIT.toNanos();
    }
}
