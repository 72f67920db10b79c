package dev.slackline.simulator.engine;

import java.util.SplittableRandom;

/** One seeded stream of random draws. */
final class RandomStream {
    /** Past this, counts would overflow when multiplied by a parallelism; no run gets that far. */
    private static final double MOST_COPIES = 1e12;

    private final SplittableRandom random;

    /** The variance of a service time over its squared mean. */
    private final double squaredCv;

    /** By Pollaczek and Khinchine the wait grows with (1 + squaredCv) / 2, which is what the model calls variability. */
    RandomStream(long seed, double variability) {
        this(new SplittableRandom(seed), Math.max(0, Math.min(2 * variability - 1, Double.MAX_VALUE)));
    }

    private RandomStream(SplittableRandom random, double squaredCv) {
        this.random = random;
        this.squaredCv = squaredCv;
    }

    /** An independent stream. */
    RandomStream split() {
        return new RandomStream(random.split(), squaredCv);
    }

    double uniform() {
        return random.nextDouble();
    }

    int below(int bound) {
        return bound == 1 ? 0 : random.nextInt(bound);
    }

    /** Exponential, with mean 1. */
    double exponential() {
        return -Math.log(1 - random.nextDouble());
    }

    /** One of the two whole numbers next to {@code mean}, with that mean. */
    long round(double mean) {
        long whole = (long) Math.min(mean, MOST_COPIES);
        return whole == mean || random.nextDouble() >= mean - whole ? whole : whole + 1;
    }

    /** A gamma-distributed service time; its two special cases, fixed and exponential, are drawn directly. */
    double serviceTime(double mean) {
        if (squaredCv == 0 || mean == 0) {
            return mean;
        }
        return mean * (squaredCv == 1 ? exponential() : squaredCv * gamma(1 / squaredCv));
    }

    /** Marsaglia and Tsang's method (ACM TOMS 26(3), 2000), for scale 1. */
    private double gamma(double shape) {
        if (shape < 1) {
            return gamma(shape + 1) * Math.pow(random.nextDouble(), 1 / shape);
        }
        double d = shape - 1.0 / 3;
        while (true) {
            double normal = random.nextGaussian();
            double root = 1 + normal / Math.sqrt(9 * d);
            double cube = root * root * root;
            if (root > 0 && -exponential() < normal * normal / 2 + d * (1 - cube + Math.log(cube))) {
                return d * cube;
            }
        }
    }
}
