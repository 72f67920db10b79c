package dev.slackline.simulator;

import dev.slackline.online.Rescale;
import java.util.List;

/** A plan of the controller's that changed the placement, a parallelism or a node's state. Immutable. */
public final class Decision {
    private final double time;
    private final int moves;
    private final List<Rescale> rescales;
    private final String reason;

    Decision(double time, int moves, List<Rescale> rescales, String reason) {
        this.rescales = rescales;
        this.time = time;
        this.moves = moves;
        this.reason = reason;
    }

    /** When it was carried out, in seconds from the start. */
    public double time() {
        return time;
    }

    /** How many instances it moved, stopped, or restarted in a rescale. */
    public int moves() {
        return moves;
    }

    /** The operators whose parallelism it changed. */
    public List<Rescale> rescales() {
        return rescales;
    }

    /** Why, in words for people. */
    public String reason() {
        return reason;
    }
}
