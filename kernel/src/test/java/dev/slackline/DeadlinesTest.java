package dev.slackline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.model.Timing;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts polls of the cancellation, and never time. */
class DeadlinesTest {
    private static final int NODES = 200;
    private static final int WIDTH = 500;
    private static final int INSTANCES = 4 * WIDTH;
    private static final Options ONE_THREAD = Options.iterations(1).withThreads(1);
    private static final Problem SMALL = problem(Timing.PIPELINED, 15, 8, 12);

    static List<String> onePass() {
        return List.of("heft", "cpop", "peft", "t-storm", "re-stream");
    }

    @ParameterizedTest
    @MethodSource("onePass")
    void aPassPollsThroughoutAndIsDoneIfNeverStopped(String algorithm) {
        for (Timing timing : Timing.values()) {
            AtomicInteger polls = new AtomicInteger();
            Result result = Slackline.place(
                    problem(timing, WIDTH, NODES, 12),
                    ONE_THREAD.withAlgorithm(algorithm).withCancellation(() -> polls.incrementAndGet() < 0));

            assertEquals(Stop.DONE, result.stop());
            assertTrue(polls.get() >= INSTANCES * NODES / 4000, polls::toString);
        }
    }

    @ParameterizedTest
    @MethodSource("onePass")
    void aPassOutOfTimeSaysSoAndStillKeepsTheLimits(String algorithm) {
        for (Timing timing : Timing.values()) {
            Problem problem = problem(timing, WIDTH, NODES, 12);
            Result result =
                    Slackline.place(problem, Options.within(Duration.ZERO).withAlgorithm(algorithm));

            assertEquals(Stop.TIME, result.stop());
            assertTrue(result.feasible(), result::toString);
            assertTrueFigures(problem, result);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"heft", "cpop", "peft", "t-storm"})
    void aShortPassGivesItsTrueAnswerUnderAnyLimit(String algorithm) {
        Result result = Slackline.place(SMALL, Options.within(Duration.ZERO).withAlgorithm(algorithm));

        assertEquals(Stop.DONE, result.stop());
        assertEquals(Slackline.place(SMALL, ONE_THREAD.withAlgorithm(algorithm)).placement(), result.placement());
    }

    @ParameterizedTest
    @ValueSource(strings = {"abc", "abc-paper", "re-stream", "heft", "cpop", "peft", "t-storm", "exact"})
    void placingAndReplacingCanBeCancelledWhereNothingFits(String algorithm) {
        for (Timing timing : Timing.values()) {
            Problem problem = problem(timing, WIDTH, NODES, 6);
            Placement running = Slackline.place(
                            problem(timing, WIDTH / 2, NODES, 6), ONE_THREAD.withAlgorithm("round-robin"))
                    .placement();
            for (int lastPoll : new int[] {0, 20, 200}) {
                for (boolean replacing : new boolean[] {false, true}) {
                    AtomicInteger polls = new AtomicInteger();
                    Options options = Options.iterations(1_000_000)
                            .withThreads(1)
                            .withAlgorithm(algorithm)
                            .withCancellation(() -> polls.getAndIncrement() >= lastPoll);
                    Result result = replacing
                            ? Slackline.replan(problem, running, options, Budget.unlimited())
                            : Slackline.place(problem, options);

                    assertEquals(Stop.CANCELLED, result.stop());
                    assertFalse(result.feasible());
                    assertTrueFigures(problem, result);
                }
            }
        }
    }

    @Test
    void noMoreThreadsAreUsedThanThereAreProcessors() {
        List<Runnable> submitted = new ArrayList<>();
        Result result = Slackline.place(
                SMALL, ONE_THREAD.withColonySize(256).withThreads(256).withExecutor(submitted::add));

        assertTrue(submitted.size() < Runtime.getRuntime().availableProcessors());
        assertEquals(Slackline.place(SMALL, ONE_THREAD.withColonySize(256)).placement(), result.placement());
    }

    @Test
    void aFinishedCallLeavesABusyPoolsQueueEmpty() throws InterruptedException, ExecutionException {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>());
        Semaphore gate = new Semaphore(0);
        var blocker = pool.submit(() -> gate.acquireUninterruptibly());
        try {
            Slackline.place(SMALL, ONE_THREAD.withThreads(4).withExecutor(pool));
            assertEquals(List.of(), List.copyOf(pool.getQueue()));
        } finally {
            gate.release();
            blocker.get();
            pool.shutdown();
        }
    }

    @Test
    void aTaskThatStaysInAQueueHoldsNothingOfTheCall() {
        List<Runnable> queue = new ArrayList<>();
        WeakReference<Problem> placed = placeAndForget(queue::add);
        for (int tries = 0; tries < 10 && placed.get() != null; tries++) {
            System.gc();
        }

        assertNull(placed.get());
        queue.forEach(Runnable::run);
    }

    private static WeakReference<Problem> placeAndForget(Executor executor) {
        Problem problem = problem(Timing.PIPELINED, 15, 8, 12);
        Slackline.place(problem, ONE_THREAD.withThreads(4).withExecutor(executor));
        return new WeakReference<>(problem);
    }

    private static void assertTrueFigures(Problem problem, Result result) {
        assertEquals(INSTANCES, result.placement().assignments().size());
        assertEquals(Slackline.evaluate(problem, result.placement()).latency(), result.latency(), 1e-9);
    }

    /** A chain of four operators, of which each instance takes one slot. */
    private static Problem problem(Timing timing, int width, int nodes, int slots) {
        return Problem.builder()
                .timing(timing)
                .application("job", app -> {
                    app.operator(
                            "0",
                            op -> op.parallelism(width)
                                    .work(1e-4)
                                    .demand("slots", 1)
                                    .rate(100.0 * width));
                    for (int k = 1; k < 4; k++) {
                        app
                                .operator(
                                        Integer.toString(k),
                                        op -> op.parallelism(width).work(1e-4).demand("slots", 1))
                                .stream(Integer.toString(k - 1), Integer.toString(k));
                    }
                })
                .cluster(cluster -> cluster.latency(1e-3)
                        .nodes("n", nodes, node -> node.cores(4).resource("slots", slots)))
                .build();
    }
}
