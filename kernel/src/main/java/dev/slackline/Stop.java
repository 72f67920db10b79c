package dev.slackline;

import java.util.Locale;

/** Why a call returned. */
public enum Stop {
    /** The algorithm had nothing left to do, as when its answer is proved. */
    DONE,
    /** Its time was spent. */
    TIME,
    /** Its cycles were spent. */
    ITERATIONS,
    /** It was cancelled, or its thread interrupted. */
    CANCELLED;

    /** The name as files spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
