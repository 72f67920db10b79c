package dev.slackline.storm;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Cancels the searches for one topology once they have held up a round too long, whatever its settings ask for. */
final class Patience implements BooleanSupplier {
    /** Nimbus does nothing else while it schedules, and the Resource Aware Scheduler gives up after a minute. */
    static final Duration LIMIT = Duration.ofSeconds(10);

    private final LongSupplier nanoClock;
    private volatile long began;

    Patience(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
        renew();
    }

    void renew() {
        began = nanoClock.getAsLong();
    }

    /** Whether it has run out. */
    @Override
    public boolean getAsBoolean() {
        return nanoClock.getAsLong() - began > LIMIT.toNanos();
    }
}
