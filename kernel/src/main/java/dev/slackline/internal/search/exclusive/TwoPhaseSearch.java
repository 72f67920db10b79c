package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * Each run has up to two phases: the {@link SweepAnnealer} reshapes a large schedule, and the {@link ScheduleAnnealer} goes on
 * from the best so far. Later runs are longer, and sweeps that find nothing are skipped with exponential back-off.
 */
final class TwoPhaseSearch implements Forager {
    /** The first run sweeps so often, or for so many slices if that is longer. */
    private static final double SWEEPS = 40;

    private static final double SWEEP_SLICES = 4;
    /** The first run decodes so many schedules for each vertex, with a cap so that it ends on a large graph. */
    private static final double DECODINGS_PER_VERTEX = 20;

    private static final double MOST_DECODINGS = 1000;
    /** The steps of annealing after successful sweeps, per step of sweeping. */
    private static final double POLISH = 0.5;

    private final TaskGraph tasks;
    private final Rng rng;
    private final FeasibilityCheck limits;
    private final ScheduleDecoder decoder;
    private final BestSchedule incumbent;
    private final ScheduleAnnealer annealer;
    private final Schedule origin;
    private @Nullable SweepAnnealer sweeper;
    private Phase phase = Phase.FINISHED;
    private boolean scouting;
    private int runs;
    private int nextSweepingRun;
    private int runsToSkip;
    private double sweepSteps;

    private enum Phase {
        STARTING,
        SWEEPING,
        ANNEALING,
        FINISHED
    }

    TwoPhaseSearch(Graph graph, Rng rng) {
        this.rng = rng;
        tasks = new TaskGraph(graph);
        limits = new FeasibilityCheck(graph);
        decoder = new ScheduleDecoder(tasks, limits);
        incumbent = new BestSchedule(graph);
        annealer = new ScheduleAnnealer(tasks, decoder, incumbent, rng);
        origin = new Schedule(tasks.count);
    }

    @Override
    public void begin(Solution source, boolean asScout) {
        origin.plan(source.nodeOf, source.order, true);
        scouting = asScout;
        runs++;
        phase = Phase.STARTING;
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        if (phase == Phase.STARTING) {
            start(slice);
        }
        if (phase == Phase.SWEEPING && sweeper().work(slice)) {
            endSweeps();
        }
        if (phase == Phase.ANNEALING && slice.goesOn(0) && annealer.work(slice)) {
            phase = Phase.FINISHED;
        }
        return incumbent.takeIfChanged();
    }

    @Override
    public boolean isDone() {
        return phase == Phase.FINISHED;
    }

    private void start(WorkSlice slice) {
        if (!decoder.decode(origin, Double.POSITIVE_INFINITY, slice)) {
            phase = Phase.FINISHED;
            return;
        }
        incumbent.restart(origin);
        if (runs >= nextSweepingRun && SweepAnnealer.suits(tasks, origin.latency)) {
            double first = Math.max(SWEEPS * (double) sweeper().stepsPerSweep(), SWEEP_SLICES * WorkSlice.STEPS);
            sweepSteps = first * runs * runs;
            sweeper().begin(origin, sweepSteps);
            phase = Phase.SWEEPING;
        } else {
            anneal();
        }
    }

    private void endSweeps() {
        if (incumbent.best.beats(origin)) {
            runsToSkip = 0;
            annealer.polish(incumbent.best, POLISH * sweepSteps);
            phase = Phase.ANNEALING;
        } else {
            runsToSkip = 2 * runsToSkip + 1;
            nextSweepingRun = runs + 1 + runsToSkip;
            anneal();
        }
    }

    private void anneal() {
        double decodings = Math.min(MOST_DECODINGS, DECODINGS_PER_VERTEX * tasks.count) * runs;
        annealer.begin(origin, decodings * (6.0 * tasks.count + tasks.arcCount()), scouting);
        phase = Phase.ANNEALING;
    }

    private SweepAnnealer sweeper() {
        if (sweeper == null) {
            sweeper = new SweepAnnealer(tasks, limits, decoder, incumbent, rng);
        }
        return sweeper;
    }
}
