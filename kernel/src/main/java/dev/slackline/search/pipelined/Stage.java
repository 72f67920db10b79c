package dev.slackline.search.pipelined;

/**
 * The annealing schedule, at a point from 0 (hot) to 1 (cold). Costs are in <em>stakes</em>, the cost that a typical
 * vertex has a part in, so one schedule serves every size and unit.
 */
record Stage(double point) {
    private static final double GUARD_FROM = 0.4;
    private static final double WALL_FROM = 0.8;

    double temperature() {
        return ramp(0, 1, 0.02);
    }

    /** How far below the longest path, in hops, a path still counts. */
    double softness() {
        return ramp(0, 1, 0.25);
    }

    /** The part of the way that weights follow criticality in one sweep. A long memory is what keeps gains. */
    double learningRate() {
        return ramp(0, 0.015, 0.003);
    }

    /** See {@link Toll#adjust}. Nodes stay soft for long, since full ones would stop all movement. */
    double firmness() {
        return ramp(0, 0.05, 1);
    }

    /** See {@link Toll#adjust}. */
    double hardness() {
        return ramp(WALL_FROM, 0.01, 100);
    }

    /** See {@link Guard#begin}. */
    double strictness() {
        return ramp(GUARD_FROM, 0.005, 0.5);
    }

    /** 0 before a point of onset, and from there by equal factors from one value to another. */
    private double ramp(double onset, double first, double last) {
        return point < onset ? 0 : first * StrictMath.exp(StrictMath.log(last / first) * (point - onset) / (1 - onset));
    }
}
