package dev.slackline;

import dev.slackline.model.Instance;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One step from a running placement to a new one. Immutable and thread-safe. */
public final class Move {
    private final Instance instance;
    private final Optional<String> from;
    private final @Nullable String to;
    private final boolean forced;
    private final boolean stopFirst;
    private final String purpose;

    Move(
            Instance instance,
            Optional<String> from,
            @Nullable String to,
            boolean forced,
            boolean stopFirst,
            String purpose) {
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

    /** The id of the node that it goes to; null if it {@link #stops()}, which happens only where priorities differ. */
    public @Nullable String to() {
        return to;
    }

    /** Whether it stops and does not start again, because its application now {@link Result#waiting() waits}. */
    public boolean stops() {
        return to == null;
    }

    /** Whether it is a stop, or has to move, being new or on a node that is gone or no longer eligible. Budgets do not count such moves. */
    public boolean forced() {
        return forced;
    }

    /** Whether it must stop before the earlier moves are made, because they need its room or may not meet it. */
    public boolean stopFirst() {
        return stopFirst;
    }

    /**
     * What it is for: {@code forced}, {@code waiting} for a stop, the {@link Violation#rule() rule} whose violation it relieves, a figure that the plan
     * lowers, or {@code none} if the plan improves nothing.
     */
    public String purpose() {
        return purpose;
    }

    @Override
    public String toString() {
        return instance + ": " + from.orElse("(new)") + " -> " + (to == null ? "(stop)" : to);
    }
}
