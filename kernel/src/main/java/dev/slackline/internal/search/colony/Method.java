package dev.slackline.internal.search.colony;

/** What the bees do during one phase of the search. */
enum Method {
    /** Ruin and recreate by job, lane and node, each bee in its own part of one placement. */
    FLEET_IN_PARTS,
    /** The same, each bee on a whole placement of its own. */
    FLEET,
    MULTILEVEL,
    /** The annealers of the problem's timing, which serve every problem. */
    ANNEALING
}
