package dev.slackline.internal.search.pipelined;

/**
 * The annealing schedule, at a point from 0 (hot) to 1 (cold). Costs are in units of the <em>cost scale</em>, the cost that a typical
 * vertex has a part in, so one schedule serves every size and unit. The figures come from an evolutionary search over
 * generated problems of five families, for latency and traffic, and for short and long visits.
 */
record CoolingSchedule(double point) {
    private static final double PATH_CHECK_FROM = 0.25;
    private static final double HARD_PENALTY_FROM = 0.77;

    double temperature() {
        return ramp(0, 0.2, 0.012);
    }

    /** How far below the longest path, in hops, a path still counts. */
    double softness() {
        return ramp(0, 1, 0.2);
    }

    /** See {@link CapacityPenalty#adjust}. Nodes stay soft for long, since full ones would stop all movement. */
    double penaltyStiffness() {
        return ramp(0, 0.1, 1.5);
    }

    /** See {@link CapacityPenalty#adjust}. */
    double hardPenaltyFactor(boolean fromTheStart) {
        return ramp(fromTheStart ? 0 : HARD_PENALTY_FROM, 0.035, 150);
    }

    /** See {@link PathLengthCheck#begin}. */
    double strictness() {
        return ramp(PATH_CHECK_FROM, 0.02, 1.5);
    }

    /** 0 before a point of onset, and from there by equal factors from one value to another. */
    private double ramp(double onset, double first, double last) {
        return point < onset ? 0 : first * StrictMath.exp(StrictMath.log(last / first) * (point - onset) / (1 - onset));
    }
}
