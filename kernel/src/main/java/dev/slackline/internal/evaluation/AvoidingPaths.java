package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.timing.Timeline;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * The longest path that avoids each vertex, in pipelined timing. With it, the latency after a move needs only the vertex's
 * own edges.
 *
 * <p>Off one chosen critical path, the answer is the latency. A path that avoids a vertex on it lies wholly before the
 * vertex in topological order, wholly after it, or jumps over it on one edge. So each vertex and each edge offers a length
 * to one range of the critical path, and a segment tree keeps the greatest offer: one near-linear pass per application,
 * made only when a critical vertex is asked about after a change.
 */
final class AvoidingPaths {
    private final Graph graph;
    private final Timeline timeline;
    private final Paths paths;
    private final int[] nodeOf;
    private final double[] avoiding;
    private final long[] computedAt;
    private long changes = 1;

    private final IntArrayList path;

    /** By vertex: how many vertices of the path have a smaller number. */
    private final int[] stepsBefore;

    private final double[] offers;

    AvoidingPaths(Timeline timeline) {
        this.timeline = timeline;
        graph = timeline.graph;
        paths = timeline.paths;
        nodeOf = timeline.loads.nodeOf;
        avoiding = new double[graph.vertexCount];
        computedAt = new long[graph.applicationCount];
        path = new IntArrayList(graph.operators.count);
        stepsBefore = new int[graph.vertexCount + 1];
        offers = new double[2 * graph.operators.count];
    }

    void invalidate() {
        changes++;
    }

    /** The longest path of a vertex's application that does not pass through it. */
    double avoiding(int vertex) {
        int application = graph.applicationOf[vertex];
        if (computedAt[application] != changes) {
            if (!timeline.isCritical(vertex)) {
                return timeline.latencyOf(application);
            }
            compute(application);
            computedAt[application] = changes;
        }
        return avoiding[vertex];
    }

    private void compute(int application) {
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        timeline.criticalPath(application, path);
        int steps = path.size();
        for (int vertex = first, step = 0; vertex <= end; vertex++) {
            stepsBefore[vertex] = step;
            step += step < steps && path.getInt(step) == vertex ? 1 : 0;
        }
        Arrays.fill(offers, 0, 2 * steps, 0);
        for (int vertex = first; vertex < end; vertex++) {
            offerJumps(vertex);
        }
        for (int cell = 2; cell < 2 * steps; cell++) {
            offers[cell] = Math.max(offers[cell], offers[cell >> 1]);
        }

        Arrays.fill(avoiding, first, end, timeline.latencyOf(application));
        double earlier = 0;
        for (int step = 0, vertex = first; step < steps; step++) {
            for (; vertex < path.getInt(step); vertex++) {
                earlier = paths.finish[vertex] > earlier ? paths.finish[vertex] : earlier;
            }
            avoiding[vertex] = Math.max(earlier, offers[steps + step]);
        }
        double later = 0;
        for (int step = steps - 1, vertex = end - 1; step >= 0; step--) {
            for (; vertex > path.getInt(step); vertex--) {
                later = paths.tail[vertex] > later ? paths.tail[vertex] : later;
            }
            avoiding[vertex] = Math.max(later, avoiding[vertex]);
        }
    }

    private void offerJumps(int vertex) {
        Edges edges = graph.edges;
        int node = nodeOf[vertex];
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            int parent = edges.source[edge];
            if (stepsBefore[parent + 1] < stepsBefore[vertex]) {
                offer(
                        parent,
                        vertex,
                        paths.finish[parent]
                                + graph.network.transfer(edges.size[edge], nodeOf[parent], node)
                                + paths.tail[vertex]);
            }
        }
        // A bundled edge i -> j jumps all between i and the first receiver, and between the last sender and j.
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                offer(vertex, bundle.firstReceiver, paths.finish[vertex] + paths.receiverArrivals.latest(bundle, node));
            }
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            if (!bundle.feedback) {
                offer(bundle.endSender - 1, vertex, paths.senderArrivals.latest(bundle, node) + paths.tail[vertex]);
            }
        }
    }

    /** Offers a length to the steps of the path that lie strictly between two vertices. */
    private void offer(int after, int before, double length) {
        for (int low = path.size() + stepsBefore[after + 1], high = path.size() + stepsBefore[before];
                low < high;
                low >>= 1, high >>= 1) {
            if ((low & 1) == 1) {
                offers[low] = Math.max(offers[low], length);
                low++;
            }
            if ((high & 1) == 1) {
                high--;
                offers[high] = Math.max(offers[high], length);
            }
        }
    }
}
