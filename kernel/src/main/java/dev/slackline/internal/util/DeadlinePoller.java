package dev.slackline.internal.util;

/**
 * Reads a deadline once per few thousand steps of a single pass. A step is about one try of a vertex on a node. A pass of
 * a millisecond or so never reads it, so that a small problem gets the algorithm's true answer under any limit.
 */
public final class DeadlinePoller {
    private static final long STEPS_BEFORE_FIRST_POLL = 50_000;
    private static final long STEPS_BETWEEN_POLLS = 2_000;

    private final Deadline deadline;
    private long stepsUntilPoll = STEPS_BEFORE_FIRST_POLL;
    private boolean passed;

    public DeadlinePoller(Deadline deadline) {
        this.deadline = deadline;
    }

    /** Counts steps of work, and says whether the deadline has been seen to pass. Once true, it stays true. */
    public boolean passedAfter(long steps) {
        stepsUntilPoll -= steps;
        if (stepsUntilPoll <= 0 && !passed) {
            stepsUntilPoll = STEPS_BETWEEN_POLLS;
            passed = deadline.passed();
        }
        return passed;
    }
}
