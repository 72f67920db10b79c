package dev.slackline;

import dev.slackline.model.InvalidInputException;
import java.util.Objects;

/** What {@link Slackline#size} must provide for. Immutable and thread-safe: each {@code with} method returns a changed copy. */
public final class Sizing {
    private final double load;
    private final Loss survives;

    /** What may fail, with everything else still finding a feasible placement. */
    public enum Loss {
        /** No spare room is needed. */
        NOTHING,
        /** Any one node. */
        NODE,
        /** All nodes of any one rack. */
        RACK
    }

    private Sizing(double load, Loss survives) {
        this.load = load;
        this.survives = survives;
    }

    /** Sizes for so many times the problem's rates, with no spare room for a loss. */
    public static Sizing forLoad(double factor) {
        if (!(factor > 0 && Double.isFinite(factor))) {
            throw new InvalidInputException("sizing", "the load must be a finite factor above 0, but is " + factor);
        }
        return new Sizing(factor, Loss.NOTHING);
    }

    /** Sets the loss that the answer must bear. */
    public Sizing withSurvivalOf(Loss loss) {
        return new Sizing(load, Objects.requireNonNull(loss));
    }

    /** The factor on all rates. */
    public double load() {
        return load;
    }

    /** The loss that the answer must bear. */
    public Loss survives() {
        return survives;
    }
}
