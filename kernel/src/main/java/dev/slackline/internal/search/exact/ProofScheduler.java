package dev.slackline.internal.search.exact;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.term.Bounds;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * Bounds and proves the colony's answer: it runs the {@link LexicographicSearch} in some of the colony's cycles, and
 * the thorough bound on latency in one. Which cycles those are depends on the problem's size, and under a limit in cycles
 * never on the threads. Only {@link #work} may be called from another thread than the run's.
 */
public final class ProofScheduler {
    /** Up to this many vertices a proof is likely, and worth every cycle. Each doubling makes it four times rarer. */
    private static final int SMALL = 40;

    /** With less time for each vertex on each node, merely setting up the prover would take much of it from the bees. */
    private static final long LEAST_NANOS_PER_CELL = 15_000;

    private static final int LATEST_FIRST_CYCLE = 7;
    private static final int CYCLE_OF_THOROUGH_BOUND = 16;

    /** The most of a limit in time that the thorough bound may take; the bees wait for it. */
    private static final double SHARE_OF_THOROUGH_BOUND = 0.06;

    private static final long STEPS_BEFORE_THE_BEES = WorkSlice.STEPS / 2;
    private static final long STEPS_FOR_TIES = 8 * WorkSlice.STEPS;
    private static final long STEPS_FOR_NAMED_TIES = 64 * WorkSlice.STEPS;

    private final Run run;
    private final Graph graph;
    private final boolean persistent;
    private final int period;
    private boolean provable;
    private @Nullable LexicographicSearch prover;
    private long cycles;

    /** The bounds to work out thoroughly in this cycle, if any. */
    private @Nullable Bounds toTighten;

    private double latencyBound;

    private ProofScheduler(Run run, boolean persistent) {
        this.run = run;
        this.persistent = persistent;
        graph = run.graph;
        long cells = (long) graph.vertexCount * Math.min(graph.vertexCount, graph.nodes.count);
        boolean hurried = graph.vertexCount > SMALL && run.deadline.limitNanos() / LEAST_NANOS_PER_CELL < cells;
        provable = ExpandedProblem.mayFit(graph) && (persistent || !hurried);
        double times = persistent ? 1 : Math.max(1, (double) graph.vertexCount / SMALL);
        boolean alone = run.deadline.isTimed() && run.settings.threads() == 1;
        period = (int) Math.min(Integer.MAX_VALUE, Math.ceil(times * times) * (alone ? 2 : 1));
    }

    /** For {@code abc}: it takes little where it cannot finish, and gives the later figures a bounded pass. */
    public static ProofScheduler brief(Run run) {
        return new ProofScheduler(run, false);
    }

    /** For {@code exact}: it takes part in every cycle, and goes on until every figure is settled. */
    public static ProofScheduler persistent(Run run) {
        return new ProofScheduler(run, true);
    }

    /** For testing the colony alone: it never runs the exact search. */
    public static ProofScheduler boundsOnly(Run run) {
        ProofScheduler scheduler = brief(run);
        scheduler.provable = false;
        return scheduler;
    }

    /** Tries a small problem before any bee or thread is started. The run must hold a placement. */
    public void begin() {
        if (graph.vertexCount <= SMALL) {
            workAlone(STEPS_BEFORE_THE_BEES);
        }
    }

    /** Whether the search was complete, and should end even without a feasible placement. */
    public boolean hasClosed() {
        return persistent && prover != null && prover.isDone();
    }

    /** Whether the run's best placement is known to be the optimum in every figure. */
    public boolean hasOptimum() {
        return prover != null && prover.isDone() && run.best().score.feasible();
    }

    /** Says whether there is {@link #work} in the cycle that begins now. */
    public boolean takesPartIn(long cycle) {
        cycles = cycle + 1;
        toTighten = cycle == CYCLE_OF_THOROUGH_BOUND ? run.bounds() : null;
        return toTighten != null || (isProving() && cycle % period == Math.min(period - 1, LATEST_FIRST_CYCLE));
    }

    /** One slice, during which the run does not change. */
    public void work(WorkSlice slice) {
        if (toTighten != null) {
            latencyBound = toTighten.thoroughLatency(run.deadline.share(SHARE_OF_THOROUGH_BOUND));
            toTighten = null;
            return;
        }
        if (prover == null) {
            prover = LexicographicSearch.of(graph, run.goal, run.best()).orElse(null);
            provable = prover != null;
        }
        if (prover != null) {
            prover.work(slice, run.shortlist());
        }
    }

    /** Tells the run what was found and proved. */
    public void report() {
        run.raiseBound(Figure.LATENCY, latencyBound);
        if (prover != null) {
            prover.report(run);
        }
    }

    /** Once the first figure is proved, goes on to those that break ties. */
    public void finish() {
        if (persistent) {
            while (isProving() && run.allowsCycleAfter(cycles++)) {
                workAlone(WorkSlice.STEPS);
            }
        } else if (run.goal.named > 1 || graph.vertexCount <= SMALL) {
            workAlone(run.goal.named > 1 ? STEPS_FOR_NAMED_TIES : STEPS_FOR_TIES);
        }
    }

    private boolean isProving() {
        return provable && (prover == null || !prover.isDone());
    }

    private void workAlone(long steps) {
        if (isProving() && !run.deadline.passed()) {
            work(WorkSlice.ofSteps(run.deadline, steps));
            report();
        }
    }
}
