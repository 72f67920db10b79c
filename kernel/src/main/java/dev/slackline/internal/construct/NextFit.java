package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import java.util.function.IntPredicate;

/**
 * Chooses nodes once time has run out: the eligible nodes in turn, skipping those without room. Each vertex adds a
 * constant to the number of probes allowed, so a pass is O(vertices + nodes) even if nothing fits.
 */
final class NextFit {
    private static final int PROBES_PER_VERTEX = 16;

    private final Graph graph;
    private long probesLeft;
    private long turn;

    NextFit(Graph graph) {
        this.graph = graph;
        probesLeft = (long) PROBES_PER_VERTEX * graph.nodes.count;
    }

    /** The next node that fits a group of {@code size} vertices which includes this one, or {@link Loads#NOWHERE}. */
    int find(int vertex, int size, IntPredicate fits) {
        probesLeft += (long) PROBES_PER_VERTEX * size;
        for (int left = graph.rules.eligibleNodes[graph.operatorOf[vertex]].length;
                left > 0 && probesLeft > 0;
                left--) {
            probesLeft -= size;
            int node = next(vertex);
            if (fits.test(node)) {
                return node;
            }
        }
        return Loads.NOWHERE;
    }

    /** The next node with room for a vertex, or else simply the next. */
    int choose(int vertex, Loads loads) {
        int node = find(vertex, 1, candidate -> loads.hasRoom(vertex, candidate));
        return node == Loads.NOWHERE ? next(vertex) : node;
    }

    /** The next eligible node, with room or not. */
    int next(int vertex) {
        int[] eligible = graph.rules.eligibleNodes[graph.operatorOf[vertex]];
        return eligible.length == 0 ? (int) (turn++ % graph.nodes.count) : eligible[(int) (turn++ % eligible.length)];
    }
}
