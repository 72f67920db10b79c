package dev.slackline.internal.search.lns;

/** The ways to make a first placement. */
public enum Construction {
    /** The jobs with the highest cost for their size choose first. Nearly linear. */
    BY_DENSITY,
    /**
     * The largest jobs choose first. Nodes run in the DVFS states that cost least for their work; without such states, jobs
     * take roomy nodes even where nodes cost. Nearly linear, and the quickest.
     */
    BY_SIZE,
    /**
     * The largest jobs choose first, and only the rules count: each lane takes the node that it fills evenly. Nearly linear.
     */
    PACKED,

    /**
     * Each job takes the nodes whose free resources are in its own proportions. Suits a full cluster of unlike nodes.
     */
    BEST_FIT
}
