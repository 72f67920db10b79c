package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.run.Settings;
import dev.slackline.internal.search.replan.Replanner.Role;
import dev.slackline.internal.search.size.Prober;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How to search, and for how long. Immutable and thread-safe: each {@code with} method returns a changed copy. */
public final class Options {
    private final Values values;

    /** Written only before the options that hold it are made. */
    private static final class Values {
        long limitNanos = Deadline.NO_LIMIT;
        long iterations = Settings.UNLIMITED;
        String algorithm = Algorithms.NAMES.get(0);

        @Nullable
        Heuristic heuristic;

        Objective objective = Objective.LATENCY;
        long seed = 1;
        int threads;
        int colonySize;
        int abandonmentLimit;

        @Nullable
        Executor executor;

        @Nullable
        Consumer<Improvement> listener;

        BooleanSupplier cancellation = () -> false;

        Values copy() {
            Values copy = new Values();
            copy.limitNanos = limitNanos;
            copy.iterations = iterations;
            copy.algorithm = algorithm;
            copy.heuristic = heuristic;
            copy.objective = objective;
            copy.seed = seed;
            copy.threads = threads;
            copy.colonySize = colonySize;
            copy.abandonmentLimit = abandonmentLimit;
            copy.executor = executor;
            copy.listener = listener;
            copy.cancellation = cancellation;
            return copy;
        }
    }

    private Options(Values values) {
        this.values = values;
    }

    /**
     * Searches for at most this long. If there is no whole placement by then, the remaining instances go to the nodes with
     * room in turn. That, and building the result, take time linear in the problem.
     */
    public static Options within(Duration time) {
        if (time.isNegative()) {
            throw new InvalidInputException("options", "the time must not be negative, but is " + time);
        }
        Values values = new Values();
        Duration longest = Duration.ofNanos(Deadline.NO_LIMIT / 2);
        values.limitNanos = (time.compareTo(longest) < 0 ? time : longest).toNanos();
        return new Options(values);
    }

    /**
     * Searches for so many cycles, each a few milliseconds of work. The same seed then gives the same placement on any
     * number of threads. With 0 cycles, a search returns its first placement.
     */
    public static Options iterations(long cycles) {
        if (cycles < 0) {
            throw new InvalidInputException("options", "iterations must be 0 or more, but is " + cycles);
        }
        Values values = new Values();
        values.iterations = cycles;
        return new Options(values);
    }

    /** Chooses one of {@link Slackline#algorithms()}, in any letter case. Default {@code abc}. */
    public Options withAlgorithm(String name) {
        Values changed = values.copy();
        changed.heuristic = null;
        changed.algorithm = name.toLowerCase(Locale.ROOT);
        if (!Algorithms.NAMES.contains(changed.algorithm)) {
            throw new InvalidInputException(
                    "options", "\"" + name + "\" is no algorithm; use one of " + String.join(", ", Algorithms.NAMES));
        }
        return new Options(changed);
    }

    /** Runs a heuristic of one's own in place of an algorithm, under a name that results will carry. */
    public Options withHeuristic(String name, Heuristic heuristic) {
        Values changed = values.copy();
        changed.algorithm = Objects.requireNonNull(name);
        changed.heuristic = Objects.requireNonNull(heuristic);
        return new Options(changed);
    }

    /** Sets what to minimise. Default {@link Objective#LATENCY}. */
    public Options withObjective(Objective objective) {
        Values changed = values.copy();
        changed.objective = Objects.requireNonNull(objective);
        return new Options(changed);
    }

    /** Sets the seed of all random choices. Default 1. */
    public Options withSeed(long seed) {
        Values changed = values.copy();
        changed.seed = seed;
        return new Options(changed);
    }

    /** Sets the most threads to use, the calling one included. The default, and the most used, is one per processor. */
    public Options withThreads(int threads) {
        Values changed = values.copy();
        changed.threads = inRange("threads", threads, 1024);
        return new Options(changed);
    }

    /** Lends threads, so that the call starts none. It runs on the calling thread alone if the executor has none free. */
    public Options withExecutor(Executor executor) {
        Values changed = values.copy();
        changed.executor = Objects.requireNonNull(executor);
        return new Options(changed);
    }

    /** Sets the number of a bee colony's food sources. By default the algorithm chooses. */
    public Options withColonySize(int sources) {
        Values changed = values.copy();
        changed.colonySize = inRange("the colony size", sources, 10_000);
        return new Options(changed);
    }

    /** Sets after how many fruitless visits a bee colony gives up a food source. By default the algorithm chooses. */
    public Options withAbandonmentLimit(int visits) {
        Values changed = values.copy();
        changed.abandonmentLimit = inRange("the abandonment limit", visits, Integer.MAX_VALUE);
        return new Options(changed);
    }

    /** Reports each new best placement, on the calling thread. What the listener throws ends the call and reaches the caller. */
    public Options withListener(Consumer<Improvement> listener) {
        Values changed = values.copy();
        changed.listener = Objects.requireNonNull(listener);
        return new Options(changed);
    }

    /** Ends the search with the best placement so far once this says true. It is asked often and from any of the search's threads, so it must be quick and thread-safe, like {@code AtomicBoolean::get}. Interrupting the calling thread does the same, and leaves its interrupt flag set. */
    public Options withCancellation(BooleanSupplier cancelled) {
        Values changed = values.copy();
        changed.cancellation = Objects.requireNonNull(cancelled);
        return new Options(changed);
    }

    /**
     * Returns options for the default algorithm's first placement or mere repair, as of {@code iterations(0)}. They keep the
     * objective, seed, threads, time limit and cancellation of these, and have no listener.
     */
    public Options withoutSearch() {
        Values changed = values.copy();
        changed.iterations = 0;
        changed.algorithm = Algorithms.NAMES.get(0);
        changed.heuristic = null;
        changed.listener = null;
        return new Options(changed);
    }

    /** The name of the algorithm or heuristic. */
    public String algorithm() {
        return values.algorithm;
    }

    /** What to minimise. */
    public Objective objective() {
        return values.objective;
    }

    /** Starts the clock, and compiles the problem on it. */
    Run startRun(Problem problem) {
        return startRun(problem, Placement.builder().build());
    }

    /** As {@link #startRun(Problem)}. What runs on a cordoned node may stay. */
    Run startRun(Problem problem, Placement running) {
        Deadline deadline = new Deadline(values.limitNanos, values.cancellation);
        return run(Terms.compile(problem, values.objective, running), deadline);
    }

    /** The rest of a run, for some of its applications. */
    Run continueRun(Run whole, Graph part) {
        return part.equals(whole.graph) ? whole : run(part, whole.deadline);
    }

    private Run run(Graph graph, Deadline deadline) {
        return new Run(
                graph, new Goal(values.objective, graph), settings(), deadline, best -> report(graph, best, deadline));
    }

    /** Starts the clock of a search that places many problems. */
    Prober startProber() {
        return new Prober(settings(), new Deadline(values.limitNanos, values.cancellation), search(), role());
    }

    /** The result of such a search. */
    Result resultOf(Evaluation placed, @Nullable List<Move> moves, boolean done, Deadline deadline) {
        Run run = new Run(placed.graph, new Goal(values.objective, placed.graph), settings(), deadline, best -> {});
        run.offer(placed.solution());
        if (!done) {
            run.endBudget();
        }
        return new Result(run, values.algorithm, placed, moves, Optional.empty(), Waiting.NONE);
    }

    void report(Graph graph, Solution best, Deadline deadline) {
        if (values.listener != null) {
            values.listener.accept(new Improvement(graph, best, deadline.elapsedNanos() / 1e9));
        }
    }

    private Settings settings() {
        // A thread without a processor would keep all others waiting at the end of each cycle.
        int processors = Runtime.getRuntime().availableProcessors();
        int threads = values.threads > 0 ? Math.min(values.threads, processors) : processors;
        return new Settings(
                values.seed, values.iterations, threads, values.executor, values.colonySize, values.abandonmentLimit);
    }

    /** The algorithm or the heuristic. */
    Consumer<Run> search() {
        Heuristic heuristic = values.heuristic;
        return heuristic == null ? run -> Algorithms.run(values.algorithm, run) : run -> Search.run(heuristic, run);
    }

    /** How the algorithm or the heuristic takes part in a re-placement. */
    Role role() {
        return values.heuristic == null ? Algorithms.role(values.algorithm) : Role.CONTINUING;
    }

    private static int inRange(String what, int value, int most) {
        if (value < 1 || value > most) {
            throw new InvalidInputException("options", what + " must be from 1 to " + most + ", but is " + value);
        }
        return value;
    }
}
