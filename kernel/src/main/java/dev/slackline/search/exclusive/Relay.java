package dev.slackline.search.exclusive;

import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.search.Dice;
import dev.slackline.search.Forager;
import dev.slackline.search.Shift;
import org.jspecify.annotations.Nullable;

/**
 * A flight of up to two legs: the {@link Sweeper} reshapes a large schedule, and the {@link Annealer} goes on from the best
 * so far. Flights grow longer one after another, and a sweeper that finds nothing sits out more and more of them.
 */
final class Relay implements Forager {
    /** The first flight sweeps so often, or for so many shifts if that is longer. */
    private static final double SWEEPS = 40;

    private static final double SWEEP_SHIFTS = 4;
    /** The first flight packs so many schedules for each vertex, up to a most that lets a large graph's bees come home. */
    private static final double PACKINGS_PER_VERTEX = 20;

    private static final double MOST_PACKINGS = 1000;
    /** The steps of annealing after fruitful sweeps, for each of theirs. */
    private static final double POLISH = 0.5;

    private final Tasks tasks;
    private final Dice dice;
    private final Limits limits;
    private final Packer packer;
    private final Highlight highlight;
    private final Annealer annealer;
    private final Schedule origin;
    private @Nullable Sweeper sweeper;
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

    Relay(Graph graph, Dice dice) {
        this.dice = dice;
        tasks = new Tasks(graph);
        limits = new Limits(graph);
        packer = new Packer(tasks, limits);
        highlight = new Highlight(graph);
        annealer = new Annealer(tasks, packer, highlight, dice);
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
    public @Nullable Solution fly(Shift shift) {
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

    private void takeOff(Shift shift) {
        if (!packer.pack(origin, Double.POSITIVE_INFINITY, shift)) {
            leg = Leg.LANDED;
            return;
        }
        highlight.restart(origin);
        if (flights >= nextSweepingFlight && Sweeper.suits(tasks, origin.latency)) {
            double first = Math.max(SWEEPS * (double) sweeper().stepsPerSweep(), SWEEP_SHIFTS * Shift.STEPS);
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

    private Sweeper sweeper() {
        if (sweeper == null) {
            sweeper = new Sweeper(tasks, limits, packer, highlight, dice);
        }
        return sweeper;
    }
}
