package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.CoolingProgress;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * Anneals whole schedules: each step packs one of the {@link RuinAndRecreate} of the present one. Every few steps time is
 * turned around, which pushes all vertices to the other end of their slack and so gathers scattered idle time.
 */
final class ScheduleAnnealer {
    private static final int STEPS_PER_TURN = 12;
    /** Temperatures, in parts of a typical vertex's time. Flights start anywhere from hot down to mild. */
    private static final double HOT = 0.3;

    private static final double MILD = 0.03;
    private static final double COLD = 0.02;
    /** Beyond so many vertices to an application the heat is shared out, since each of them can add to the one latency. */
    private static final double FEW_VERTICES = 20;

    private final TaskGraph tasks;
    private final Rng rng;
    private final ScheduleDecoder packer;
    private final RuinAndRecreate variations;
    private final AdaptiveMoveSelector roulette;
    private final CoolingProgress cooling = new CoolingProgress();
    private final BestSchedule highlight;
    private final Schedule present;
    private final Schedule trial;
    private double hot;
    private double cold;

    ScheduleAnnealer(TaskGraph tasks, ScheduleDecoder packer, BestSchedule highlight, Rng rng) {
        this.tasks = tasks;
        this.packer = packer;
        this.highlight = highlight;
        this.rng = rng;
        present = new Schedule(tasks.count);
        trial = new Schedule(tasks.count);
        variations = new RuinAndRecreate(tasks, rng, trial);
        roulette = new AdaptiveMoveSelector(variations.kinds());
    }

    /** Begins a leg of so many steps from a packed schedule. */
    void begin(Schedule from, double steps, boolean scouting) {
        start(from, steps, HOT * (scouting ? 2 : Math.pow(MILD / HOT, rng.fraction())));
    }

    /** Begins a leg that stays near its schedule. */
    void polish(Schedule from, double steps) {
        start(from, steps, MILD);
    }

    private void start(Schedule from, double steps, double heat) {
        present.copy(from);
        variations.forgetPath();
        cooling.restart(steps);
        double scale = Math.min(tasks.typicalTime, from.latency / 4)
                * Math.min(1, FEW_VERTICES * tasks.graph.applicationCount / tasks.count);
        hot = scale * heat;
        cold = Math.min(hot / 3, scale * COLD);
    }

    /** Works until the shift is over or the leg has ended, and says whether it has. */
    boolean work(WorkSlice shift) {
        if (cooling.progress() == 0 && tasks.graph.applicationCount > 1) {
            variations.serveShortestFirst(present);
            attempt(present.energy, shift);
        }
        long steps;
        do {
            double temperature = hot > 0 ? cooling.between(hot, cold) : 0;
            steps = 0;
            for (int step = 0; step < STEPS_PER_TURN && steps < WorkSlice.STEPS / 8; step++) {
                steps += vary(temperature, shift);
            }
            steps += turn(shift);
        } while (cooling.goesOn(shift, steps));
        return cooling.isOver();
    }

    private long vary(double temperature, WorkSlice shift) {
        int kind = roulette.spin(rng);
        double before = present.energy;
        variations.vary(present, kind);
        boolean accepted = attempt(before + temperature * rng.exponential(), shift);
        roulette.record(kind, accepted && present.energy < before, packer.steps);
        return packer.steps;
    }

    /** With several applications the mirror image has another sum of latencies, so time only runs forward. */
    private long turn(WorkSlice shift) {
        if (tasks.graph.applicationCount > 1) {
            return 0;
        }
        trial.copy(present);
        trial.mirror(1);
        attempt(Double.POSITIVE_INFINITY, shift);
        return packer.steps;
    }

    private boolean attempt(double ceiling, WorkSlice shift) {
        if (!packer.pack(trial, ceiling, shift)) {
            return false;
        }
        present.copy(trial);
        variations.forgetPath();
        highlight.offer(present);
        return true;
    }
}
