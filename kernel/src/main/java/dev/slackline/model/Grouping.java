package dev.slackline.model;

import java.util.Locale;

/** Which of the q receiving instances each of the p sending instances of a stream reaches. */
public enum Grouping {
    /** Every receiver, in proportion to the stream's weights. */
    SHUFFLE,
    /** By key; for placement the same as {@link #SHUFFLE}. */
    FIELDS,
    /** Every receiver, each getting everything. */
    ALL,
    /** Receiver 0. */
    GLOBAL,
    /** Sender i reaches each j whose interval [j/q, (j+1)/q) overlaps [i/p, (i+1)/p), in proportion to the overlap. */
    FORWARD;

    /** The name as files spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
