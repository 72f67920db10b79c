package dev.slackline.internal.search.fleet.problem;

/** What one step of ruin and recreate takes off its nodes. */
public enum Ruin {
    /** One job. */
    JOB,
    /** A job, and a few others that are where it is to go. */
    JOBS,
    /** A job, and whatever is on some nodes that it is to have. */
    JOB_AND_NODES,
    /** A few lanes of one job, and a few of other jobs. */
    LANES,
    /** All that two or three nodes hold. */
    NODES,
    /** The jobs of a rack, as far as they are few, and one from elsewhere. */
    RACK
}
