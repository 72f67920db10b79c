package dev.slackline.internal.search.state;

import dev.slackline.internal.util.Rng;

/** A kind of limit that is neither a column of a node nor a job's latency. Most units meet none. */
public interface SideRule {
    Limits limits();

    void clear();

    /** A unit joins a node (sign 1) or leaves it (sign -1), while the assignment does not hold it. */
    void update(int unit, int node, int sign);

    /** A vertex of a whole assignment that is likely to have a part in a broken limit. */
    int offender(int limit, Rng rng);
}
