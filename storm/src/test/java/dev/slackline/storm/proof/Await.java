package dev.slackline.storm.proof;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;

/** Waits for a cluster to get somewhere, but not for ever. */
public final class Await {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.call()) {
            if (System.nanoTime() > deadline) {
                throw new TimeoutException("Gave up waiting for " + what);
            }
            Thread.sleep(250);
        }
    }
}
