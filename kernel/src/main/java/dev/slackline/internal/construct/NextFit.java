package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Offers the eligible nodes in turn, which is all that a pass affords once time has run out. Each vertex adds a
 * constant to the number of probes allowed, so a pass is O(vertices + nodes) even if nothing fits.
 */
final class NextFit {
    private static final int PROBES_PER_VERTEX = 16;

    private final Graph graph;
    private final int[] lastResort;
    private long probesLeft;
    private long turn;

    NextFit(Graph graph) {
        this.graph = graph;
        int[] present = IntStream.range(0, graph.nodes.count)
                .filter(node -> !graph.nodes.declaration[node].draining() && !graph.nodes.declaration[node].cordoned())
                .toArray();
        lastResort = present.length > 0
                ? present
                : IntStream.range(0, graph.nodes.count).toArray();
        probesLeft = (long) PROBES_PER_VERTEX * graph.nodes.count;
    }

    /** The next node that fits a group of {@code size} vertices which includes this one, or {@link Loads#NOWHERE}. */
    int find(int vertex, int size, IntPredicate fits) {
        probesLeft += (long) PROBES_PER_VERTEX * size;
        for (int left = candidates(vertex).length; left > 0 && probesLeft > 0; left--) {
            probesLeft -= size;
            int node = next(vertex);
            if (fits.test(node)) {
                return node;
            }
        }
        return Loads.NOWHERE;
    }

    /** The next eligible node, with room or not. */
    int next(int vertex) {
        return nth(candidates(vertex));
    }

    /** The next node that is neither draining nor cordoned, or simply the next if all are. */
    int nextOfAll() {
        return nth(lastResort);
    }

    /** The eligible nodes of a vertex; if it has none, those that take arrivals. */
    int[] candidates(int vertex) {
        int[] eligible = graph.eligibleNodes(vertex);
        return eligible.length > 0 ? eligible : lastResort;
    }

    private int nth(int[] nodes) {
        return nodes[(int) (turn++ % nodes.length)];
    }
}
