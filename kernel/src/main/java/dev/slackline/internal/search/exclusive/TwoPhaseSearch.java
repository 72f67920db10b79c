package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * A flight of up to two legs: the {@link SweepAnnealer} reshapes a large schedule, and the {@link ScheduleAnnealer} goes on from the best
 * so far. Flights grow longer one after another, and a sweeper that finds nothing sits out more and more of them.
 */
final class TwoPhaseSearch implements Forager {
    /** The first flight sweeps so often, or for so many shifts if that is longer. */
    private static final double SWEEPS = 40;

    private static final double SWEEP_SHIFTS = 4;
    /** The first flight packs so many schedules for each vertex, up to a most that lets a large graph's bees come home. */
    private static final double PACKINGS_PER_VERTEX = 20;

    private static final double MOST_PACKINGS = 1000;
    /** The steps of annealing after fruitful sweeps, for each of theirs. */
    private static final double POLISH = 0.5;

    private final TaskGraph tasks;
    private final Rng rng;
    private final FeasibilityCheck limits;
    private final ScheduleDecoder packer;
    private final BestSchedule highlight;
    private final ScheduleAnnealer annealer;
    private final Schedule origin;
    private @Nullable SweepAnnealer sweeper;
    private Leg leg = Leg.LANDED;
    private boolean scouting;
    private int flights;
    private int nextSweepingFlight;
    private int sweeperRest;
    private double sweepSteps;

    private enum Leg {
        DEPARTING,
        SWEEPING,
        ANNEALING,
        LANDED
    }

    TwoPhaseSearch(Graph graph, Rng rng) {
        this.rng = rng;
        tasks = new TaskGraph(graph);
        limits = new FeasibilityCheck(graph);
        packer = new ScheduleDecoder(tasks, limits);
        highlight = new BestSchedule(graph);
        annealer = new ScheduleAnnealer(tasks, packer, highlight, rng);
        origin = new Schedule(tasks.count);
    }

    @Override
    public void depart(Solution source, boolean asScout) {
        origin.plan(source.nodeOf, source.order, true);
        scouting = asScout;
        flights++;
        leg = Leg.DEPARTING;
    }

    @Override
    public @Nullable Solution fly(WorkSlice shift) {
        if (leg == Leg.DEPARTING) {
            takeOff(shift);
        }
        if (leg == Leg.SWEEPING && sweeper().work(shift)) {
            handOver();
        }
        if (leg == Leg.ANNEALING && shift.goesOn(0) && annealer.work(shift)) {
            leg = Leg.LANDED;
        }
        return highlight.handIn();
    }

    @Override
    public boolean hasLanded() {
        return leg == Leg.LANDED;
    }

    private void takeOff(WorkSlice shift) {
        if (!packer.pack(origin, Double.POSITIVE_INFINITY, shift)) {
            leg = Leg.LANDED;
            return;
        }
        highlight.restart(origin);
        if (flights >= nextSweepingFlight && SweepAnnealer.suits(tasks, origin.latency)) {
            double first = Math.max(SWEEPS * (double) sweeper().stepsPerSweep(), SWEEP_SHIFTS * WorkSlice.STEPS);
            sweepSteps = first * flights * flights;
            sweeper().begin(origin, sweepSteps);
            leg = Leg.SWEEPING;
        } else {
            anneal();
        }
    }

    private void handOver() {
        if (highlight.best.beats(origin)) {
            sweeperRest = 0;
            annealer.polish(highlight.best, POLISH * sweepSteps);
            leg = Leg.ANNEALING;
        } else {
            sweeperRest = 2 * sweeperRest + 1;
            nextSweepingFlight = flights + 1 + sweeperRest;
            anneal();
        }
    }

    private void anneal() {
        double packings = Math.min(MOST_PACKINGS, PACKINGS_PER_VERTEX * tasks.count) * flights;
        annealer.begin(origin, packings * (6.0 * tasks.count + tasks.arcCount()), scouting);
        leg = Leg.ANNEALING;
    }

    private SweepAnnealer sweeper() {
        if (sweeper == null) {
            sweeper = new SweepAnnealer(tasks, limits, packer, highlight, rng);
        }
        return sweeper;
    }
}
