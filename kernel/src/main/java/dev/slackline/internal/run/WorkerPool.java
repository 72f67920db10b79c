package dev.slackline.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs rounds of jobs on the calling thread and its helpers. Jobs are claimed one by one and the caller takes part, so a
 * lent executor that is busy only makes a round slower. No helper is at work once {@link #close} returns.
 */
public final class WorkerPool implements AutoCloseable {
    /** Rounds follow each other within microseconds, and waking a parked thread takes far longer. */
    private static final int SPINS_BEFORE_PARKING = 4000;

    private static final long PARK_NANOS = 20_000;

    private final Thread caller = Thread.currentThread();
    private final Settings settings;
    private final List<Thread> ownThreads = new ArrayList<>();
    private final List<HelperTask> submitted = new ArrayList<>();
    private int helpers;
    private volatile @Nullable Round current;
    private volatile boolean closed;

    private static final class Round {
        final int count;
        final IntConsumer job;
        final AtomicInteger claimed = new AtomicInteger();
        final AtomicInteger finished = new AtomicInteger();
        final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

        Round(int count, IntConsumer job) {
            this.count = count;
            this.job = job;
        }

        void work() {
            for (int index = claimed.getAndIncrement(); index < count; index = claimed.getAndIncrement()) {
                try {
                    job.accept(index);
                } catch (RuntimeException | Error thrown) {
                    failure.compareAndSet(null, thrown);
                } finally {
                    finished.incrementAndGet();
                }
            }
        }
    }

    /** What a lent executor is given. It may outlive the call in a queue, so closing the pool empties it. */
    private static final class HelperTask implements Runnable {
        volatile @Nullable WorkerPool pool;

        HelperTask(WorkerPool pool) {
            this.pool = pool;
        }

        @Override
        public void run() {
            WorkerPool open = pool;
            if (open != null) {
                open.help();
            }
        }
    }

    public WorkerPool(Settings settings) {
        this.settings = settings;
    }

    /** Runs the jobs numbered from 0 up to {@code count}, waits for all, and throws what the first to fail threw. */
    public void run(int count, IntConsumer job) {
        finish(begin(count, job, count));
    }

    /** Runs a job on a helper while the caller runs its own, or else afterwards. What its own throws comes first. */
    public void beside(Runnable job, Runnable own) {
        Round round = begin(1, only -> job.run(), 2);
        try {
            own.run();
        } catch (RuntimeException | Error thrown) {
            round.failure.set(thrown);
        }
        finish(round);
    }

    private Round begin(int count, IntConsumer job, int threads) {
        Round round = new Round(count, job);
        current = round;
        for (; helpers < Math.min(threads, settings.threads()) - 1; helpers++) {
            addHelper();
        }
        return round;
    }

    private static void finish(Round round) {
        round.work();
        for (int waited = 0; round.finished.get() < round.count; waited++) {
            idle(waited);
        }
        Throwable failure = round.failure.get();
        if (failure instanceof RuntimeException unchecked) {
            throw unchecked;
        } else if (failure instanceof Error error) {
            throw error;
        }
    }

    @Override
    public void close() {
        closed = true;
        for (HelperTask task : submitted) {
            task.pool = null;
            if (settings.executor() instanceof ThreadPoolExecutor executor) {
                executor.remove(task);
            }
        }
        boolean interrupted = false;
        for (Thread thread : ownThreads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            caller.interrupt();
        }
    }

    private void addHelper() {
        Executor executor = settings.executor();
        if (executor == null) {
            Thread thread = new Thread(this::help, "slackline-bee-" + (helpers + 1));
            thread.setDaemon(true);
            ownThreads.add(thread);
            thread.start();
            return;
        }
        HelperTask task = new HelperTask(this);
        submitted.add(task);
        try {
            executor.execute(task);
        } catch (RejectedExecutionException full) {
            // The jobs are claimed by whoever is there, so the run goes on with fewer threads.
        }
    }

    private void help() {
        if (Thread.currentThread().equals(caller)) {
            return; // An executor that runs tasks in place would otherwise block the caller for ever.
        }
        int waited = 0;
        while (!closed && !Thread.currentThread().isInterrupted()) {
            Round round = current;
            if (round != null && round.claimed.get() < round.count) {
                round.work();
                waited = 0;
            } else {
                idle(waited);
                waited = Math.min(waited + 1, SPINS_BEFORE_PARKING);
            }
        }
    }

    private static void idle(int waited) {
        if (waited < SPINS_BEFORE_PARKING) {
            Thread.onSpinWait();
        } else {
            LockSupport.parkNanos(PARK_NANOS);
        }
    }
}
