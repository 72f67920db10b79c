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
    RACK;

    /** Whether the others move for the first job's sake, and so seldom gain if it does not. */
    public boolean makesWay() {
        return this == JOBS || this == JOB_AND_NODES || this == LANES;
    }
}
