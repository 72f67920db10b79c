package dev.slackline.internal.search.exact;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Adjacency.Side;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import java.util.Arrays;
import java.util.Optional;

/** A problem spelt out for the search: every edge, and every cell. Cell {@code vertex * width + slot}. Immutable. */
final class ExpandedProblem {
    /** Beyond these one round of propagation takes milliseconds, and no search would end. */
    private static final int MOST_VERTICES = 512;

    private static final int MOST_EDGES = 20_000;
    private static final int MOST_SLOTS = 1_024;
    private static final int MOST_CELLS = 16_384;
    private static final int MOST_EDGES_TIMES_SLOTS = 250_000;

    final Graph graph;
    final BestCase best;
    final CandidateNodes slots;
    final int vertexCount;
    final int width;
    final Adjacency parents;
    final Adjacency children;

    /** The children with the receivers of feedback, and all edges both ways. */
    final Adjacency recipients;

    final Adjacency neighbours;

    /** By cell: seconds per tuple at full frequency. */
    final double[] service;

    /** By vertex: the first of the vertices that it can trade places with. */
    final int[] twin;

    private ExpandedProblem(BestCase best, CandidateNodes slots) {
        this.best = best;
        this.slots = slots;
        graph = best.graph;
        vertexCount = graph.vertexCount;
        width = slots.count;
        service = new double[vertexCount * width];
        Arrays.setAll(service, cell -> graph.service(cell / width, slots.node[cell % width]));

        parents = Adjacency.withBundles(graph, Side.PARENTS);
        children = Adjacency.withBundles(graph, Side.CHILDREN);
        recipients = Adjacency.withBundles(graph, Side.CHILDREN, Side.FEEDBACK_OUT);
        neighbours = Adjacency.withBundles(graph, Side.CHILDREN, Side.FEEDBACK_OUT, Side.PARENTS, Side.FEEDBACK_IN);
        twin = Symmetry.firstTwins(graph);
    }

    /** A quick test that {@link #of} is worth calling. */
    static boolean mayFit(Graph graph) {
        long edges = (long) graph.edges.count + graph.feedback.count;
        for (Bundle bundle : graph.bundles) {
            edges += bundle.pairCount();
        }
        long slots = Math.min(graph.nodes.count, graph.vertexCount);
        return graph.vertexCount > 0
                && graph.vertexCount <= MOST_VERTICES
                && graph.vertexCount * slots <= MOST_CELLS
                && edges <= MOST_EDGES
                && edges * slots <= MOST_EDGES_TIMES_SLOTS;
    }

    /** Empty if the problem is too large. */
    static Optional<ExpandedProblem> of(BestCase best) {
        if (!mayFit(best.graph)) {
            return Optional.empty();
        }
        int most = Math.min(MOST_SLOTS, MOST_CELLS / best.graph.vertexCount);
        CandidateNodes slots = new CandidateNodes(best.graph, best.usableNodes, most);
        return slots.count > most ? Optional.empty() : Optional.of(new ExpandedProblem(best, slots));
    }

    double transfer(double size, int slot, int otherSlot) {
        return graph.network.transfer(size, slots.node[slot], slots.node[otherSlot]);
    }
}
