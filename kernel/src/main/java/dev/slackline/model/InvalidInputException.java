package dev.slackline.model;

import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The one exception for input that Slackline refuses: a problem, a placement, an option or a file. Its message is
 * {@code place: reason}, in the caller's own names. A problem that merely does not fit is no error.
 */
public final class InvalidInputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** Where the fault is. */
    private final String place;

    /** What is wrong there. */
    private final String reason;

    private transient @Nullable Object part;

    /** Refuses what stands at {@code place}, such as {@code operator "split"}, for a reason. */
    public InvalidInputException(String place, String reason) {
        super(place + ": " + reason);
        this.place = place;
        this.reason = reason;
    }

    /** Refuses a name of some kind, such as {@code operator}, and suggests the nearest of the known names. */
    public static InvalidInputException unknown(String place, String kind, String name, Collection<String> known) {
        return new InvalidInputException(place, Hints.unknown(kind, name, known));
    }

    /** Where the fault is, from the outside in: file, line, application, operator. */
    public String place() {
        return place;
    }

    /** What is wrong, and where possible what would help. */
    public String reason() {
        return reason;
    }

    /**
     * The object at fault, when a {@code build()} finds that its parts do not agree: an {@link Application}, {@link
     * Operator}, {@link Stream}, {@link Node} or {@link Link}, or the list of a group of operators. With it, a caller can
     * point to where that part came from.
     */
    public Optional<Object> part() {
        return Optional.ofNullable(part);
    }

    InvalidInputException about(Object faulty) {
        boolean isPart = faulty instanceof Application
                || faulty instanceof Operator
                || faulty instanceof Stream
                || faulty instanceof Node
                || faulty instanceof Link
                || faulty instanceof Collection;
        part = isPart ? faulty : null;
        return this;
    }

    /** Returns the same refusal with a wider place, such as a file's name, put before its own. */
    public InvalidInputException within(String outer) {
        InvalidInputException wider = new InvalidInputException(outer + ", " + place, reason);
        wider.setStackTrace(getStackTrace());
        wider.part = part;
        return wider;
    }
}
