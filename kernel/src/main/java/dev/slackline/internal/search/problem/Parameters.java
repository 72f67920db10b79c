package dev.slackline.internal.search.problem;

import java.util.Arrays;
import java.util.List;

/**
 * The tuned constants of the large neighbourhood search, and the kinds of move that it leaves out. The library uses {@link
 * #DEFAULT} alone; the tuner in {@code bench} tries others on generated problems. Immutable.
 */
public final class Parameters {
    /** Costs are in units of the objective's first figure per mean node; see {@link Weights}. */
    public enum Name {
        /** The temperature at the start of a cooling, and at its end. */
        HOT(0.003),
        COLD(0.0003),
        /** The penalty of an overflow of a whole mean node before any weight is raised. */
        BASE_WEIGHT(1.6),
        /** What a weight gains at a local minimum, as a share of the base weight. */
        WEIGHT_STEP(0.8),
        /** The share of its penalty that a move's gain must cover for a repair to be tried. */
        PENALTY_COVERED(0.25),
        /** The steps without a new least violation after which the repair of a move, or of a closing, is given up. */
        PATIENCE(3000),
        CLOSING_PATIENCE(60_000),
        /** A repair step prices at least so many exchanges, and up to the second number while none gains. */
        LEAST_PRICED(50),
        MOST_PRICED(250),
        /** The nodes that an insertion ranks at a time, and how many of them a unit tries. */
        WINDOW(24),
        CHOICES(4),
        /** The least share of work that a kind of move gets, beside the best kind's. */
        LEAST_SHARE(0.15);

        private final double tuned;

        Name(double tuned) {
            this.tuned = tuned;
        }
    }

    /** The kinds of move: each scope of a ruin, exchanges, closings and replacements. */
    public static final List<String> MOVES =
            List.of("LANES", "PART", "JOB", "JOBS", "JOB_AND_NODES", "NODES", "EXCHANGE", "CLOSING", "REPLACEMENT");

    public static final Parameters DEFAULT = new Parameters(
            Arrays.stream(Name.values()).mapToDouble(name -> name.tuned).toArray(), -1);

    private final double[] values;
    private final int leftOut;

    private Parameters(double[] values, int leftOut) {
        this.values = values;
        this.leftOut = leftOut;
    }

    @SuppressWarnings("EnumOrdinal")
    public double get(Name name) {
        return values[name.ordinal()];
    }

    @SuppressWarnings("EnumOrdinal")
    public Parameters with(Name name, double value) {
        double[] changed = values.clone();
        changed[name.ordinal()] = value;
        return new Parameters(changed, leftOut);
    }

    /** Leaves out one of the {@link #MOVES}. */
    public Parameters without(String move) {
        return new Parameters(values, MOVES.indexOf(move));
    }

    public boolean allows(int move) {
        return move != leftOut;
    }
}
