package dev.slackline.internal.util;

/** A small, fast stream of random numbers (SplitMix64) that is the same on every JDK. One per thread. */
public final class Rng {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private long state;

    /** Streams with the same seed and different numbers are independent. */
    public Rng(long seed, int stream) {
        state = mix(mix(seed) + stream);
    }

    public long nextLong() {
        state += GOLDEN_GAMMA;
        return mix(state);
    }

    /** From 0 up to, but not including, a bound above 0. */
    public int below(int bound) {
        return (int) (((nextLong() >>> 32) * bound) >>> 32);
    }

    /** In [0, 1). */
    public double fraction() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    /** Exponentially distributed with mean 1: a rise below this times the temperature passes the Metropolis test. */
    public double exponential() {
        return -Math.log(1 - fraction());
    }

    public int pick(int[] choices) {
        return choices[below(choices.length)];
    }

    private static long mix(long bits) {
        long first = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
        long second = (first ^ (first >>> 27)) * 0x94D049BB133111EBL;
        return second ^ (second >>> 31);
    }
}
