package dev.slackline.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;

/** Ctrl-C. It ends the process at once, unless the command has begun work that it can wind up. Thread-safe. */
final class Interruption {
    private static final int PATIENCE_SECONDS = 20;

    private final CountDownLatch finished = new CountDownLatch(1);
    private volatile boolean deferred;
    private volatile boolean requested;
    private volatile int exitCode = Exit.FAILED;

    /** From now on, Ctrl-C waits for the command, which must ask {@link #isRequested} often or end soon. */
    void defer() {
        deferred = true;
    }

    void request() {
        requested = true;
    }

    boolean isRequested() {
        return requested;
    }

    /** Runs the command and ends the JVM with its exit code, also when a signal has begun the shutdown. */
    void runProcess(IntSupplier command) {
        Runtime.getRuntime().addShutdownHook(new Thread(this::windUp, "slackline-interruption"));
        try {
            exitCode = command.getAsInt();
        } finally {
            finished.countDown();
            System.exit(exitCode);
        }
    }

    private void windUp() {
        if (!deferred || finished.getCount() == 0) {
            return;
        }
        request();
        try {
            if (finished.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                Runtime.getRuntime().halt(exitCode);
            }
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
