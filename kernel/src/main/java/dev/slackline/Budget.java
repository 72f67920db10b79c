package dev.slackline;

import dev.slackline.model.InvalidInputException;

/**
 * Hard limits on the moves of a re-placement that are not forced. Immutable and thread-safe: each {@code with} method
 * returns a changed copy.
 */
public final class Budget {
    private final int maxMoves;
    private final double maxMoveBytes;
    private final int maxNodesTouched;
    private final double minGain;

    private Budget(int maxMoves, double maxMoveBytes, int maxNodesTouched, double minGain) {
        this.maxMoves = maxMoves;
        this.maxMoveBytes = maxMoveBytes;
        this.maxNodesTouched = maxNodesTouched;
        this.minGain = minGain;
    }

    /** Allows any moves that together gain at least 2%. */
    public static Budget unlimited() {
        return new Budget(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, Integer.MAX_VALUE, 0.02);
    }

    /** Limits the number of instances that move. */
    public Budget withMaxMoves(int moves) {
        requireNotNegative("the most moves", moves);
        return new Budget(moves, maxMoveBytes, maxNodesTouched, minGain);
    }

    /** Limits the bytes of state that the moves carry. */
    public Budget withMaxMoveBytes(double bytes) {
        requireNotNegative("the most bytes", bytes);
        return new Budget(maxMoves, bytes, maxNodesTouched, minGain);
    }

    /** Limits the number of nodes that a move leaves or goes to. */
    public Budget withMaxNodesTouched(int nodes) {
        requireNotNegative("the most nodes touched", nodes);
        return new Budget(maxMoves, maxMoveBytes, nodes, minGain);
    }

    /** Sets the fraction by which moves that lessen no violation must improve a figure that the objective names. */
    public Budget withMinGain(double fraction) {
        if (!(fraction >= 0 && fraction <= 1)) {
            throw new InvalidInputException(
                    "budget", "the least gain must be a fraction from 0 to 1, but is " + fraction);
        }
        return new Budget(maxMoves, maxMoveBytes, maxNodesTouched, fraction);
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

    /** The least gain, as a fraction. */
    public double minGain() {
        return minGain;
    }

    private static void requireNotNegative(String what, Number value) {
        if (!(value.doubleValue() >= 0)) {
            throw new InvalidInputException("budget", what + " must be 0 or more, but is " + value);
        }
    }
}
