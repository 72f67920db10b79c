package dev.slackline.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.Budget;
import dev.slackline.Options;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.Stop;
import dev.slackline.datasets.Generator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a host process relies on. The time limit only turns a hang into a failure. */
@Timeout(300)
class EmbeddingTest {
    private static final String ALGORITHMS = "dev.slackline.Slackline#algorithms";

    /** Too hard for any search to prove, so that only the test can end one. */
    private static final Problem HARD =
            Generator.of("layered").vertices(120).nodes(12).contention(true).generate();

    private static final Options ENDLESS = Options.within(Duration.ofDays(1)).withThreads(3);

    private final Set<Thread> threadsBefore = Thread.getAllStackTraces().keySet();

    @AfterEach
    void noThreadOfTheLibraryIsLeft() {
        Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
        started.removeAll(threadsBefore);
        started.removeIf(thread ->
                thread.getName().startsWith("junit") || thread.getName().equals("host"));
        assertEquals(Set.of(), started);
    }

    @Test
    void callsFromManyThreadsGiveWhatTheyGiveAlone() throws Exception {
        List<Callable<Placement>> calls = new ArrayList<>();
        for (String algorithm : Slackline.algorithms()) {
            for (int seed = 1; seed <= 3; seed++) {
                Options options = Options.iterations(2)
                        .withAlgorithm(algorithm)
                        .withSeed(seed)
                        .withThreads(2);
                calls.add(() -> Slackline.place(HARD, options).placement());
            }
        }
        ExecutorService pool = hostPool(8);
        List<Future<Placement>> together = pool.invokeAll(calls);
        pool.shutdown();
        for (int k = 0; k < calls.size(); k++) {
            assertEquals(calls.get(k).call(), together.get(k).get());
        }
    }

    @Test
    void tenThousandCallsLeaveNothingBehind() {
        List<String> algorithms = Slackline.algorithms();
        long heapWhenWarm = 0;
        WeakReference<Problem> last = new WeakReference<>(null);
        for (int call = 0; call < 10_000; call++) {
            heapWhenWarm = call == 500 ? liveHeap() : heapWhenWarm;
            last = placeAPair("app" + call, algorithms.get(call % algorithms.size()));
        }
        long grown = liveHeap() - heapWhenWarm;
        assertTrue(grown < 500_000, () -> "the heap grew by " + grown + " bytes");
        assertNull(last.get());
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void aCancellationBeforeTheStartStillGivesAWholePlacement(String algorithm) {
        Result result = Slackline.place(HARD, ENDLESS.withAlgorithm(algorithm).withCancellation(() -> true));
        Invariants.checkResult(HARD, result);
        assertStopped(result);
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void aCancellationEndsARunningSearch(String algorithm) {
        AtomicInteger asked = new AtomicInteger();
        assertStopped(Slackline.place(
                HARD, ENDLESS.withAlgorithm(algorithm).withCancellation(() -> asked.incrementAndGet() > 50)));
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void anInterruptEndsASearchAndStaysSet(String algorithm) {
        Thread caller = Thread.currentThread();
        Result result =
                Slackline.place(HARD, ENDLESS.withAlgorithm(algorithm).withListener(best -> caller.interrupt()));
        assertTrue(Thread.interrupted());
        assertStopped(result);
    }

    @ParameterizedTest
    @MethodSource(ALGORITHMS)
    void whatAListenerThrowsReachesTheCaller(String algorithm) {
        RuntimeException failure = new IllegalStateException();
        Options options = ENDLESS.withAlgorithm(algorithm).withListener(best -> {
            throw failure;
        });
        assertSame(failure, assertThrows(RuntimeException.class, () -> Slackline.place(HARD, options)));
    }

    @Test
    void whatIsThrownOnAHelperThreadReachesTheCaller() {
        Thread caller = Thread.currentThread();
        RuntimeException failure = new IllegalStateException();
        Options options = ENDLESS.withCancellation(() -> {
            if (Thread.currentThread().equals(caller)) {
                return false;
            }
            throw failure;
        });
        assertSame(failure, assertThrows(RuntimeException.class, () -> Slackline.place(HARD, options)));
    }

    @Test
    void whatAHeuristicThrowsReachesTheCaller() {
        Error failure = new StackOverflowError();
        Options options = ENDLESS.withHeuristic("broken", search -> {
            throw failure;
        });
        assertSame(failure, assertThrows(Error.class, () -> Slackline.place(HARD, options)));
    }

    @Test
    void anyLentExecutorGivesTheSamePlacementAndIsHandedBack() throws InterruptedException {
        Options options = Options.iterations(2).withThreads(3);
        Placement expected = Slackline.place(HARD, options).placement();
        ExecutorService pool = hostPool(2);
        List<Runnable> neverRun = new ArrayList<>();
        Executor full = task -> {
            throw new RejectedExecutionException();
        };
        for (Executor executor : List.of(pool, Runnable::run, neverRun::add, full)) {
            assertEquals(
                    expected,
                    Slackline.place(HARD, options.withExecutor(executor)).placement());
        }
        neverRun.forEach(Runnable::run);
        pool.shutdown();
        assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
    }

    /** Within a budget an annealer works beside the search from the running placement, and without one a colony. */
    @ParameterizedTest
    @ValueSource(ints = {20, Integer.MAX_VALUE})
    void aReplanIsTheSameOnAnyThreadsAndReportsOnTheCallers(int moves) {
        Placement running = roundRobin();
        Budget budget = Budget.unlimited().withMaxMoves(moves);
        Thread caller = Thread.currentThread();
        Options options = Options.iterations(1).withListener(best -> assertSame(caller, Thread.currentThread()));
        Placement alone =
                Slackline.replan(HARD, running, options.withThreads(1), budget).placement();

        for (Options other :
                List.of(options.withThreads(2), options.withThreads(2).withExecutor(neverRun -> {}))) {
            assertEquals(alone, Slackline.replan(HARD, running, other, budget).placement());
        }
    }

    @ParameterizedTest
    @CsvSource({"20, true", "20, false", "1000, true", "1000, false"})
    void aFailureOnEitherThreadEndsAReplan(int moves, boolean onHelper) {
        RuntimeException failure = new IllegalStateException();
        Thread caller = Thread.currentThread();
        AtomicBoolean helped = new AtomicBoolean();
        Options options = ENDLESS.withThreads(2).withCancellation(() -> {
            if (!Thread.currentThread().equals(caller)) {
                helped.set(true);
            }
            boolean isItsTurn =
                    helped.get() && onHelper != Thread.currentThread().equals(caller);
            if (isItsTurn || Runtime.getRuntime().availableProcessors() == 1) {
                throw failure;
            }
            return false;
        });
        Budget budget = Budget.unlimited().withMaxMoves(moves);

        assertSame(
                failure,
                assertThrows(RuntimeException.class, () -> Slackline.replan(HARD, roundRobin(), options, budget)));
    }

    private static Placement roundRobin() {
        return Slackline.place(HARD, Options.iterations(1).withAlgorithm("round-robin"))
                .placement();
    }

    /** A one-pass algorithm finishes a short pass. */
    private static void assertStopped(Result result) {
        assertTrue(
                result.stop() == Stop.CANCELLED
                        || (result.stop() == Stop.DONE && !AlgorithmsTest.SEARCHES.contains(result.algorithm())),
                result.stop()::toString);
    }

    private static WeakReference<Problem> placeAPair(String id, String algorithm) {
        Problem problem = Problem.builder()
                .application(
                        id, app -> app.operator("a", op -> op.work(1)).operator("b", op -> op.work(1)).stream("a", "b"))
                .cluster(cluster -> cluster.latency(1).nodes("n", 2, node -> {}))
                .build();
        assertTrue(Slackline.place(
                        problem, Options.iterations(1).withAlgorithm(algorithm).withThreads(2))
                .feasible());
        return new WeakReference<>(problem);
    }

    private static ExecutorService hostPool(int threads) {
        return Executors.newFixedThreadPool(threads, task -> new Thread(task, "host"));
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }
}
