package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import it.unimi.dsi.fastutil.objects.ObjectArrays;

/**
 * One graph of the hierarchy, with its placement. A vertex stands for a set of instances that move as one. The arrays
 * are reused from cycle to cycle, and may be longer than {@link #size}.
 */
final class Level {
    final int dimensions;
    int size;

    /** Neighbour and traffic with it, in fixed point; each edge is listed at both ends. */
    final SparseRows arcs = new SparseRows();

    /** Side of a bundle (2b for the senders of bundle b, 2b + 1 for its receivers) and the vertex's mass in it. */
    final SparseRows masses = new SparseRows();

    /** Operator that has a spread rule, and how many of its instances the vertex holds. */
    final SparseRows counts = new SparseRows();

    /** At {@code vertex * dimensions + dimension}. */
    long[] amount = {};

    /** The nodes that each vertex may be on, as bits. Never empty, and a vertex is always on one of them. */
    long[][] allowed = {};

    int[] nodeOf = {};

    /** A second placement, whose cut edges are not contracted either when two are combined. */
    int[] mate = {};

    private final Graph graph;

    Level(Graph graph, int dimensions) {
        this.graph = graph;
        this.dimensions = dimensions;
    }

    /** Makes room for a graph that is then written vertex by vertex. */
    void reset(int vertices, int mostArcs, int mostMasses, int mostCounts) {
        size = vertices;
        arcs.reset(vertices, mostArcs, vertices);
        masses.reset(vertices, mostMasses, 2 * graph.bundles.length);
        counts.reset(vertices, mostCounts, graph.operators.count);
        amount = LongArrays.ensureCapacity(amount, vertices * dimensions, 0);
        allowed = ObjectArrays.ensureCapacity(allowed, vertices, 0);
        nodeOf = IntArrays.ensureCapacity(nodeOf, vertices, 0);
        mate = IntArrays.ensureCapacity(mate, vertices, 0);
    }

    void closeVertex() {
        arcs.closeRow();
        masses.closeRow();
        counts.closeRow();
    }

    boolean allows(int vertex, int node) {
        return (allowed[vertex][node >> 6] & (1L << node)) != 0;
    }

    /** The entries of a vertex, which is about the steps that a look at it takes. */
    int entries(int vertex) {
        return 1 + dimensions + arcs.length(vertex) + 3 * masses.length(vertex) + 8 * counts.length(vertex);
    }

    static boolean isSubset(long[] nodes, long[] of) {
        for (int word = 0; nodes != of && word < nodes.length; word++) {
            if ((nodes[word] & ~of[word]) != 0) {
                return false;
            }
        }
        return true;
    }
}
