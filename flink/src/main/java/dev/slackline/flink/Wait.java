package dev.slackline.flink;

import java.time.Duration;
import java.util.concurrent.CancellationException;

/** A time from now for which to wait for Flink. */
final class Wait {
    private final long start = System.nanoTime();
    private final Duration limit;

    Wait(Duration limit) {
        this.limit = limit;
    }

    boolean isOver() {
        return Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0;
    }

    /** A time below 0 is none. */
    static void pause(Duration time) {
        try {
            Thread.sleep(Math.max(0, time.toMillis()));
        } catch (InterruptedException interrupted) {
            throw cancelled();
        }
    }

    static CancellationException cancelled() {
        Thread.currentThread().interrupt();
        return new CancellationException("interrupted while waiting for Flink");
    }
}
