package dev.slackline.search.exclusive;

import dev.slackline.eval.Solution;
import dev.slackline.search.Cooling;
import dev.slackline.search.Dice;
import dev.slackline.search.Forager;
import dev.slackline.search.Shift;
import org.jspecify.annotations.Nullable;

/**
 * Anneals whole schedules: each step packs one of the {@link Variations} of the present one. Every few steps time is
 * turned around, which pushes all vertices to the other end of their slack and so gathers scattered idle time.
 */
final class Annealer implements Forager {
    private static final int STEPS_PER_TURN = 8;
    /** Temperatures, in parts of a typical vertex's time. Flights start anywhere from hot down to mild. */
    private static final double HOT = 0.3;

    private static final double MILD = 0.03;
    private static final double COLD = 0.02;
    /** How much of the mean transfer time counts in that of a typical vertex. */
    private static final double DELAY_SHARE = 0.3;
    /** Beyond so many vertices the heat is shared out, since each of them can add to the one latency. */
    private static final double FEW_VERTICES = 20;
    /** The first flight packs so many schedules for each vertex, the second twice as many, and so on. */
    private static final double PACKINGS_PER_VERTEX = 20;

    private final Tasks tasks;
    private final Dice dice;
    private final Packer packer;
    private final Variations variations;
    private final Roulette roulette = new Roulette(Variations.KINDS);
    private final Cooling cooling = new Cooling();
    private final Highlight highlight;
    private final Schedule present;
    private final Schedule trial;
    private int flights;
    private double hot;
    private double cold;
    private boolean packed;

    Annealer(Tasks tasks, Limits limits, Highlight highlight, Dice dice) {
        this.tasks = tasks;
        this.highlight = highlight;
        this.dice = dice;
        packer = new Packer(tasks, limits);
        present = new Schedule(tasks.count);
        trial = new Schedule(tasks.count);
        variations = new Variations(tasks, dice, trial);
    }

    @Override
    public void depart(Solution source, boolean scouting) {
        present.plan(source.nodeOf, source.order, true);
        present.energy = Double.POSITIVE_INFINITY;
        packed = false;
        highlight.clear();
        flights++;
        double pass = 6.0 * tasks.count + tasks.arcCount();
        cooling.restart(PACKINGS_PER_VERTEX * tasks.count * pass * flights);
        double typical = Math.min(tasks.meanTime + DELAY_SHARE * tasks.meanDelay, source.score.latency / 4);
        double scale = typical * Math.min(1, FEW_VERTICES / tasks.count);
        hot = scale * HOT * (scouting ? 2 : Math.pow(MILD / HOT, dice.fraction()));
        cold = Math.min(hot / 3, scale * COLD);
    }

    @Override
    public @Nullable Solution fly(Shift shift) {
        if (!packed) {
            packed = true;
            trial.planAs(present);
            attempt(Double.POSITIVE_INFINITY, shift);
        }
        long steps;
        do {
            double temperature = hot > 0 ? cooling.between(hot, cold) : 0;
            steps = 0;
            for (int step = 0; step < STEPS_PER_TURN && steps < Shift.STEPS / 8; step++) {
                steps += vary(temperature, shift);
            }
            steps += turn(shift);
        } while (cooling.goesOn(shift, steps));
        return highlight.handIn();
    }

    @Override
    public boolean hasLanded() {
        return cooling.isOver();
    }

    private long vary(double temperature, Shift shift) {
        int kind = roulette.spin(dice);
        double before = present.energy;
        variations.vary(present, kind);
        boolean accepted = attempt(before + temperature * dice.exponential(), shift);
        roulette.record(kind, accepted && present.energy < before, packer.steps);
        return packer.steps;
    }

    /** With several applications the mirror image has another sum of latencies, so time only runs forward. */
    private long turn(Shift shift) {
        if (tasks.graph.applicationCount > 1) {
            return 0;
        }
        trial.copy(present);
        trial.mirror();
        attempt(Double.POSITIVE_INFINITY, shift);
        return packer.steps;
    }

    private boolean attempt(double ceiling, Shift shift) {
        if (!packer.pack(trial, ceiling, shift)) {
            return false;
        }
        trial.sortByStart();
        present.copy(trial);
        variations.forgetPath();
        highlight.offer(present);
        packer.steps += tasks.count;
        return true;
    }
}
