package dev.slackline;

import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.model.InvalidInputException;

/**
 * Hard limits on the moves of a re-placement that are not forced. Immutable and thread-safe: each {@code with} method
 * returns a changed copy.
 */
public final class Budget {
    private final int maxMoves;
    private final double maxMoveBytes;
    private final int maxNodesTouched;
    private final int maxApplicationsTouched;
    private final double minGain;
    private final double headroom;

    private Budget(
            int maxMoves,
            double maxMoveBytes,
            int maxNodesTouched,
            int maxApplicationsTouched,
            double minGain,
            double headroom) {
        this.maxApplicationsTouched = maxApplicationsTouched;
        this.headroom = headroom;
        this.maxMoves = maxMoves;
        this.maxMoveBytes = maxMoveBytes;
        this.maxNodesTouched = maxNodesTouched;
        this.minGain = minGain;
    }

    /** Allows any moves that together gain at least 2%. */
    public static Budget unlimited() {
        return new Budget(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, Integer.MAX_VALUE, Integer.MAX_VALUE, 0.02, 0);
    }

    /** Limits the number of instances that move. */
    public Budget withMaxMoves(int moves) {
        requireNotNegative("the most moves", moves);
        return new Budget(moves, maxMoveBytes, maxNodesTouched, maxApplicationsTouched, minGain, headroom);
    }

    /** Limits the bytes of state that the moves carry. */
    public Budget withMaxMoveBytes(double bytes) {
        requireNotNegative("the most bytes", bytes);
        return new Budget(maxMoves, bytes, maxNodesTouched, maxApplicationsTouched, minGain, headroom);
    }

    /** Limits the number of nodes that a move leaves or goes to. */
    public Budget withMaxNodesTouched(int nodes) {
        requireNotNegative("the most nodes touched", nodes);
        return new Budget(maxMoves, maxMoveBytes, nodes, maxApplicationsTouched, minGain, headroom);
    }

    /** Sets the fraction by which moves that clear no violation must lessen one, or improve a figure that the objective names. */
    public Budget withMinGain(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new InvalidInputException(
                    "budget", "the least gain must be a fraction from 0 to 1, but is " + fraction);
        }
        return new Budget(maxMoves, maxMoveBytes, maxNodesTouched, maxApplicationsTouched, fraction, headroom);
    }

    /** Limits the number of applications that have a move, for engines on which one move restarts the whole job. */
    public Budget withMaxApplicationsTouched(int applications) {
        requireNotNegative("the most applications touched", applications);
        return new Budget(maxMoves, maxMoveBytes, maxNodesTouched, applications, minGain, headroom);
    }

    /**
     * Sets the fraction of a node's limits on cores and bandwidth to keep free where there is room: an overloaded node is
     * relieved to so far below its limit, and no other is filled beyond that. Default 0.
     */
    public Budget withHeadroom(double fraction) {
        if (!(fraction >= 0 && fraction < 1)) {
            throw new InvalidInputException("budget", "the headroom must be 0 or more and under 1, but is " + fraction);
        }
        return new Budget(maxMoves, maxMoveBytes, maxNodesTouched, maxApplicationsTouched, minGain, fraction);
    }

    /** The most instances that may move; {@link Integer#MAX_VALUE} if unlimited. */
    public int maxMoves() {
        return maxMoves;
    }

    /** The most bytes of state that may move; infinite if unlimited. */
    public double maxMoveBytes() {
        return maxMoveBytes;
    }

    /** The most nodes that moves may leave or go to; {@link Integer#MAX_VALUE} if unlimited. */
    public int maxNodesTouched() {
        return maxNodesTouched;
    }

    /** The most applications that may have a move; {@link Integer#MAX_VALUE} if unlimited. */
    public int maxApplicationsTouched() {
        return maxApplicationsTouched;
    }

    /** The headroom, as a fraction. */
    public double headroom() {
        return headroom;
    }

    /** The least gain, as a fraction. */
    public double minGain() {
        return minGain;
    }

    MigrationBudget limits() {
        return new MigrationBudget(maxMoves(), maxMoveBytes(), maxNodesTouched(), maxApplicationsTouched());
    }

    private static void requireNotNegative(String what, Number value) {
        if (!(value.doubleValue() >= 0)) {
            throw new InvalidInputException("budget", what + " must be 0 or more, but is " + value);
        }
    }
}
