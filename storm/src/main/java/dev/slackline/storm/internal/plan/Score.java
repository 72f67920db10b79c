package dev.slackline.storm.internal.plan;

/** How bad a layout is by each criterion. Immutable once its scorer has returned it. */
final class Score {
    /** In the order in which they decide between two layouts. The weights only guide the annealing. */
    enum Criterion {
        /** Excess over what is declared. A layout that has any is never assigned. */
        LIMITS(2),
        /** Workers beyond {@code topology.workers}. */
        EXTRA_WORKERS(1),
        /** Where it is worse than the {@link Baseline}. */
        REGRESSION(0.5),
        /** Executors by which workers are too large or too small. */
        IMBALANCE(0.2),
        /** Running workers that a repair restarts, or what a re-placement takes beyond its budget. */
        DISRUPTION(0.3),
        /** Uneven shuffles. */
        SKEW(0.1),
        /** Workers beyond the fewest, where the declared limits need more than {@code topology.workers} anyway. */
        SPARE_WORKERS(0.05),
        /** Excess over the limits if default figures count too. */
        OVERCOMMITMENT(0.1),
        /** Unless it is measured, or the kernel chooses: spouts that are denser on one supervisor than the {@link Baseline} has them on any. */
        CROWDING(0.5),
        /** 1 if a thread or a supervisor is measured to pass {@code slackline.max.utilization}. */
        OVERLOAD(0.1),
        /** The part of the executors that are off the supervisor that the kernel chose. */
        DISPLACEMENT(3),
        /** Messages between workers, and strain. */
        COST(1);

        private final double weight;

        Criterion(double weight) {
            this.weight = weight;
        }
    }

    /** Smaller differences are rounding. */
    static final double TOLERANCE = 1e-7;

    private static final Criterion[] CRITERIA = Criterion.values();

    private final double[] values = new double[CRITERIA.length];

    @SuppressWarnings("EnumOrdinal") // The search makes one score for each step.
    double get(Criterion criterion) {
        return values[criterion.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    void set(Criterion criterion, double value) {
        values[criterion.ordinal()] = value;
    }

    /** Whether that criterion and all before it are met. */
    boolean meets(Criterion last) {
        for (Criterion criterion : CRITERIA) {
            if (criterion.compareTo(last) <= 0 && get(criterion) > TOLERANCE) {
                return false;
            }
        }
        return true;
    }

    boolean isBetterThan(Score other) {
        for (int i = 0; i < values.length; i++) {
            if (Math.abs(values[i] - other.values[i]) > TOLERANCE) {
                return values[i] < other.values[i];
            }
        }
        return false;
    }

    double energy() {
        double energy = 0;
        for (int i = 0; i < values.length; i++) {
            energy += CRITERIA[i].weight * values[i];
        }
        return energy;
    }
}
