package dev.slackline.testkit;

import java.util.List;

/**
 * How large generated problems get.
 *
 * @param widths the choices for an operator's parallelism
 * @param counts the choices for the count of a group of nodes
 */
record Shape(int operators, List<Integer> widths, int instances, int nodeEntries, List<Integer> counts, int nodes) {
    static final Shape TINY = new Shape(5, List.of(1, 1, 1, 2), 5, 3, List.of(1, 2), 3);
    static final Shape SMALL = new Shape(12, List.of(1, 1, 1, 2, 3, 4), 30, 5, List.of(1, 2, 3), 8);

    /** The kernel spells all-to-all streams out as edges up to 8 by 8 instances, and summarises wider ones. */
    static final Shape WIDE = new Shape(8, List.of(1, 3, 9, 9, 10, 13, 22), 90, 6, List.of(2, 3, 5), 16);
}
