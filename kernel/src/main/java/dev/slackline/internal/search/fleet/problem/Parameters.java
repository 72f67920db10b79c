package dev.slackline.internal.search.fleet.problem;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The constants of the fleet search that were tuned, and the kinds of move that it leaves out. The library uses {@link
 * #DEFAULT} alone; the tuner in {@code bench} tries others on generated problems. Immutable.
 */
public final class Parameters {
    /** Costs are in units of the objective's first figure per mean node; see {@link FigureWeights}. */
    public enum Name {
        /** The temperature at the start of a cooling, and at its end. */
        HOT(0.003),
        COLD(0.0001),
        /** The penalty of an overflow of a whole mean node before any weight is raised. */
        BASE_WEIGHT(1.6),
        /** What a weight gains at a local minimum, as a share of the base weight. */
        WEIGHT_STEP(0.5),
        /** The share of its penalty that a move's gain must cover for a repair to be tried. */
        PENALTY_COVERED(0.25),
        /** The steps without a new least violation after which the repair of a move, or of a closing, is given up. */
        PATIENCE(3000),
        CLOSING_PATIENCE(30_000),
        /** A repair step prices at least so many exchanges, and up to the second number while none gains. */
        LEAST_PRICED(100),
        MOST_PRICED(1000),
        /** The nodes of a rack that an insertion tries in any case. */
        WINDOW(32),
        /** The odds that a job is inserted vertex by vertex and not lane by lane. */
        SPLIT_ODDS(1),
        /** The greatest noise and the greatest multiple of the {@link SpeedPrice} that an {@code InsertionRule} draws. */
        MOST_NOISE(0.1),
        MOST_SPEED_PRICE(3),
        /** The least share of work that a kind of move gets, beside the best kind's. */
        LEAST_SHARE(0.1);

        private final double tuned;

        Name(double tuned) {
            this.tuned = tuned;
        }
    }

    /** The kinds of move: each {@link Ruin}, exchanges and closings. */
    public static final List<String> MOVES = Stream.concat(
                    Arrays.stream(Ruin.values()).map(Ruin::name), Stream.of("EXCHANGE", "CLOSING"))
            .toList();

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
