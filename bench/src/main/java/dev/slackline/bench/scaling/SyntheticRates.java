package dev.slackline.bench.scaling;

import java.util.Arrays;
import java.util.Random;

/** Two weeks of load in steps of five minutes: a daily wave with quieter weekends, times noise, slow drift, bursts and shifts of level. */
enum SyntheticRates {
    SMOOTH(0.7, 0.03, 0.02, 0, 0),
    NOISY(0.3, 0.7, 0.05, 0, 0),
    BURSTY(0.5, 0.3, 0.12, 3, 0),
    SHIFTING(0, 0.1, 0, 0, 4);

    private static final int MINUTES_PER_STEP = 5;
    private static final int STEPS_PER_DAY = 288;
    private static final int DAYS = 14;
    private static final double WEEKEND = 0.75;

    /** What is left after a step of the drift, and of a burst. */
    private static final double DRIFT_MEMORY = 0.95;

    private static final double BURST_MEMORY = 0.6;

    /** A burst adds a Pareto-distributed multiple of the load, from 2 up to the highest. */
    private static final double BURST_TAIL = 1.3;

    private static final double HIGHEST_BURST = 40;

    /** The standard deviation of a level's logarithm. */
    private static final double LEVEL_SPREAD = 0.6;

    private final double amplitude;
    private final double noise;
    private final double drift;
    private final double burstsPerDay;
    private final double shiftsPerDay;

    SyntheticRates(double amplitude, double noise, double drift, double burstsPerDay, double shiftsPerDay) {
        this.amplitude = amplitude;
        this.noise = noise;
        this.drift = drift;
        this.burstsPerDay = burstsPerDay;
        this.shiftsPerDay = shiftsPerDay;
    }

    double[] byMinute(long seed) {
        Random random = new Random(seed);
        double[] rates = new double[DAYS * STEPS_PER_DAY * MINUTES_PER_STEP];
        double drifted = 0;
        double burst = 0;
        double level = 0;
        for (int step = 0; step < DAYS * STEPS_PER_DAY; step++) {
            drifted = DRIFT_MEMORY * drifted + drift * random.nextGaussian();
            burst *= BURST_MEMORY;
            if (random.nextDouble() < burstsPerDay / STEPS_PER_DAY) {
                burst += 2 * StrictMath.pow(1 - random.nextDouble(), -1 / BURST_TAIL);
            }
            if (random.nextDouble() < shiftsPerDay / STEPS_PER_DAY) {
                level = LEVEL_SPREAD * random.nextGaussian();
            }
            double wave = 1 + amplitude * StrictMath.sin(2 * Math.PI * step / STEPS_PER_DAY);
            double rate = wave
                    * (step / STEPS_PER_DAY % 7 >= 5 ? WEEKEND : 1)
                    * StrictMath.exp(drifted + level + noise * random.nextGaussian())
                    * (1 + Math.min(HIGHEST_BURST, burst));
            Arrays.fill(rates, step * MINUTES_PER_STEP, (step + 1) * MINUTES_PER_STEP, rate);
        }
        return rates;
    }
}
