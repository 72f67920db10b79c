package dev.slackline.model;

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

    /** Refuses what stands at {@code place}, such as {@code operator "split"}, for a reason. */
    public InvalidInputException(String place, String reason) {
        super(place + ": " + reason);
        this.place = place;
        this.reason = reason;
    }

    /** Where the fault is, from the outside in: file, line, application, operator. */
    public String place() {
        return place;
    }

    /** What is wrong, and where possible what would help. */
    public String reason() {
        return reason;
    }

    /** Returns the same refusal with a wider place, such as a file's name, put before its own. */
    public InvalidInputException within(String outer) {
        InvalidInputException wider = new InvalidInputException(outer + ", " + place, reason);
        wider.setStackTrace(getStackTrace());
        return wider;
    }
}
