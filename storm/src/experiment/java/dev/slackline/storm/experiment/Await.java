package dev.slackline.storm.experiment;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Waits for a cluster to get somewhere, but not for ever. */
public final class Await {
    private static final Duration TIMEOUT = Duration.ofMinutes(3);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new TimeoutException("Gave up waiting for " + what);
            }
            Thread.sleep(250);
        }
    }
}
