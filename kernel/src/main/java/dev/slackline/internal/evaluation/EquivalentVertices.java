package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import java.util.Arrays;

/**
 * Sorts an application's vertices into classes that no load on the nodes can tell apart. The members of a class have one
 * operator, rate and node, and edge by edge their parents and their children are in the same classes: a bisimulation. So every
 * path of classes is a real path through whichever member one chooses. It finds most such classes, not all.
 */
final class EquivalentVertices {
    static final int NONE = -1;

    /** A split spreads one way in each pass. After so many, every vertex is left in a class of its own. */
    private static final int MOST_PASSES = 7;

    /** By vertex: the members of its class before it and after it. */
    final int[] previous;

    final int[] next;

    private final Graph graph;
    private final int[] nodeOf;

    /** By vertex: the member of its class that the pass in hand met first. */
    private final int[] leader;

    /** By node: the vertex that was seen there last. Never cleared. */
    private final int[] lastSeen;

    EquivalentVertices(Graph graph, int[] nodeOf) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        previous = new int[graph.vertexCount];
        next = new int[graph.vertexCount];
        leader = new int[graph.vertexCount];
        lastSeen = new int[graph.nodes.count];
    }

    /** Sorts the vertices of one application. Linear in their edges. */
    void find(int first, int end) {
        if (!joinAlike(first, end)) {
            return;
        }
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            if (!split(first, end, pass % 2 == 0) && pass > 0) {
                return;
            }
        }
        Arrays.fill(previous, first, end, NONE);
        Arrays.fill(next, first, end, NONE);
    }

    /** Returns whether any two have one operator, rate and node. */
    private boolean joinAlike(int first, int end) {
        boolean any = false;
        for (int vertex = first; vertex < end; vertex++) {
            int other = lastSeen[nodeOf[vertex]];
            boolean alike = other < vertex
                    && graph.operatorOf[other] == graph.operatorOf[vertex]
                    && graph.rate[other] == graph.rate[vertex]
                    && nodeOf[other] == nodeOf[vertex];
            previous[vertex] = alike ? other : NONE;
            next[vertex] = NONE;
            if (alike) {
                next[other] = vertex;
                any = true;
            }
            lastSeen[nodeOf[vertex]] = vertex;
        }
        return any;
    }

    /** Parts the members whose parents (forward) or children differ. Returns whether there were any. */
    private boolean split(int first, int end, boolean forward) {
        int[] behind = forward ? previous : next;
        int[] ahead = forward ? next : previous;
        boolean any = false;
        for (int k = 0; k < end - first; k++) {
            int vertex = forward ? first + k : end - 1 - k;
            int other = behind[vertex];
            if (other != NONE && !haveSameNeighbours(vertex, other, forward)) {
                behind[vertex] = NONE;
                ahead[other] = NONE;
                any = true;
            }
            leader[vertex] = behind[vertex] == NONE ? vertex : leader[other];
        }
        return any;
    }

    private boolean haveSameNeighbours(int a, int b, boolean forward) {
        Edges edges = graph.edges;
        int[] firstEdge = forward ? edges.firstIn : edges.firstOut;
        int[] neighbour = forward ? edges.source : edges.arcTarget;
        double[] size = forward ? edges.size : edges.arcSize;
        boolean same = firstEdge[a + 1] - firstEdge[a] == firstEdge[b + 1] - firstEdge[b];
        for (int i = firstEdge[a], j = firstEdge[b]; same && i < firstEdge[a + 1]; i++, j++) {
            same = leader[neighbour[i]] == leader[neighbour[j]] && size[i] == size[j];
        }
        return same;
    }
}
