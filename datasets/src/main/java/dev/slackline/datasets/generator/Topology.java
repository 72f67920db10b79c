package dev.slackline.datasets.generator;

import dev.slackline.model.Grouping;
import java.util.List;

/**
 * A generated application before it has costs. Its operators are numbered so that every arc leads to a higher number.
 *
 * @param parallelism of each operator
 */
record Topology(List<Integer> parallelism, List<Arc> arcs) {
    record Arc(int from, int to, Grouping grouping) {}

    int size() {
        return parallelism.size();
    }
}
