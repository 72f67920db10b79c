package dev.slackline;

import dev.slackline.model.Instance;
import java.util.Optional;

/** One step from a running placement to a new one. Immutable and thread-safe. */
public final class Move {
    private final Instance instance;
    private final Optional<String> from;
    private final String to;
    private final boolean forced;
    private final boolean stopFirst;
    private final String purpose;

    Move(Instance instance, Optional<String> from, String to, boolean forced, boolean stopFirst, String purpose) {
        this.purpose = purpose;
        this.instance = instance;
        this.from = from;
        this.to = to;
        this.forced = forced;
        this.stopFirst = stopFirst;
    }

    /** The instance that moves. */
    public Instance instance() {
        return instance;
    }

    /** The id of the node that it leaves; absent for a new instance. */
    public Optional<String> from() {
        return from;
    }

    /** The id of the node that it goes to. */
    public String to() {
        return to;
    }

    /** Whether it has to move, being new or on a node that is gone or no longer eligible. Budgets do not count such moves. */
    public boolean forced() {
        return forced;
    }

    /** Whether it must stop before the earlier moves are made, because they need its room. */
    public boolean stopFirst() {
        return stopFirst;
    }

    /**
     * What it is for: {@code forced}, the {@link Violation#rule() rule} whose violation it relieves, a figure that the plan
     * lowers, or {@code none} if the plan improves nothing.
     */
    public String purpose() {
        return purpose;
    }

    @Override
    public String toString() {
        return instance + ": " + from.orElse("(new)") + " -> " + to;
    }
}
