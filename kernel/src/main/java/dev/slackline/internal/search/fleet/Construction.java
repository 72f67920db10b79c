package dev.slackline.internal.search.fleet;

/** The ways to make a first placement. */
public enum Construction {
    /** The jobs with the highest cost for their size choose first. Nearly linear. */
    BY_DENSITY,
    /** The largest jobs choose first, and nodes run in the DVFS states that cost least for their work. Nearly linear. */
    BY_SIZE,
    /** Each job takes the nodes whose proportions match its own, which suits a full cluster of unlike nodes. Jobs times nodes. */
    SNUGGEST_NODES
}
