package dev.slackline.simulator;

/** A plan of the controller's that changed the placement or a node's state. Immutable. */
public final class Decision {
    private final double time;
    private final int moves;
    private final String reason;

    Decision(double time, int moves, String reason) {
        this.time = time;
        this.moves = moves;
        this.reason = reason;
    }

    /** When it was carried out, in seconds from the start. */
    public double time() {
        return time;
    }

    /** How many instances it moved. */
    public int moves() {
        return moves;
    }

    /** Why, in words for people. */
    public String reason() {
        return reason;
    }
}
