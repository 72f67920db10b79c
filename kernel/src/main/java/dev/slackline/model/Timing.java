package dev.slackline.model;

import java.util.Locale;

/** How the vertices on one node share it. */
public enum Timing {
    /** Long-running operators: all run at once, and tuples queue for their thread and for a core. */
    PIPELINED,
    /** One pass of a task graph: a node runs one vertex at a time. */
    EXCLUSIVE;

    /** The name as files spell it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
