package dev.slackline.internal.graph;

/**
 * A running measure of a placement that is no sum by node, such as the bytes between racks or a count of distinct nodes.
 * The placement may be partial, and then no completion has a lower value. Belongs to one thread.
 */
public interface Tally {
    /** Counts a vertex's arrival on a node (sign 1) or its departure (sign -1). */
    void update(int vertex, int node, int sign);

    /** Never negative, and exactly 0 when there is nothing to count. */
    double value();

    void clear();
}
