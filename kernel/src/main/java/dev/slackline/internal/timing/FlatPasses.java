package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import java.util.Arrays;

/**
 * Computes the paths of a whole range of vertices in one flat loop over their edges, in pipelined timing; where there are
 * bundles, in one loop per operator. With each edge's transfer time stored and no branch to mispredict, a vertex costs a
 * fraction of what a visit to it does.
 */
final class FlatPasses {
    private final Graph graph;
    private final Edges edges;
    private final int[] nodeOf;
    private final double[] time;
    private final double[] start;
    private final double[] finish;
    private final double[] tail;
    private final BundleArrivals senderArrivals;
    private final BundleArrivals receiverArrivals;

    /** By edge. */
    private final double[] transfer;

    FlatPasses(Timeline timeline) {
        graph = timeline.graph;
        edges = graph.edges;
        nodeOf = timeline.loads.nodeOf;
        time = timeline.time;
        start = timeline.start;
        finish = timeline.paths.finish;
        tail = timeline.paths.tail;
        senderArrivals = timeline.paths.senderArrivals;
        receiverArrivals = timeline.paths.receiverArrivals;
        transfer = new double[edges.count];
    }

    void retimeAllEdges() {
        for (int edge = 0; edge < transfer.length; edge++) {
            retime(edge);
        }
    }

    void retimeEdgesOf(int vertex) {
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            retime(edge);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            retime(edges.arcEdge[arc]);
        }
    }

    /** Sets the starts and finishes from a vertex to an application's end. Those of all earlier vertices must be right. */
    void forward(int first, int end) {
        Arrays.fill(start, first, end, 0);
        System.arraycopy(time, first, finish, first, end - first);
        if (graph.bundles.length == 0) {
            forwardOverEdges(first, end);
            return;
        }
        for (int from = first, to; from < end; from = to) {
            to = graph.operators.firstVertex[graph.operatorOf[from] + 1];
            for (Bundle bundle : graph.bundlesInto(from)) {
                extend(bundle, senderArrivals, from, to, finish);
            }
            forwardOverEdges(from, to);
            for (Bundle bundle : graph.bundlesOutOf(from)) {
                senderArrivals.invalidate(bundle);
            }
        }
    }

    private void forwardOverEdges(int first, int end) {
        int[] source = edges.source;
        int[] target = edges.target;
        for (int edge = edges.firstIn[first], endEdge = edges.firstIn[end]; edge < endEdge; edge++) {
            int to = target[edge];
            double latest = Math.max(start[to], finish[source[edge]] + transfer[edge]);
            start[to] = latest;
            finish[to] = latest + time[to];
        }
    }

    /** Sets the tails from an application's first vertex up to another. Those of all later vertices must be right. */
    void backward(int first, int end) {
        System.arraycopy(time, first, tail, first, end - first);
        if (graph.bundles.length == 0) {
            backwardOverEdges(first, end);
            return;
        }
        for (int to = end, from; to > first; to = from) {
            from = graph.operators.firstVertex[graph.operatorOf[to - 1]];
            for (Bundle bundle : graph.bundlesOutOf(from)) {
                extend(bundle, receiverArrivals, from, to, tail);
            }
            backwardOverEdges(from, to);
            for (Bundle bundle : graph.bundlesInto(from)) {
                receiverArrivals.invalidate(bundle);
            }
        }
    }

    private void backwardOverEdges(int first, int end) {
        int[] source = edges.source;
        for (int arc = edges.firstOut[end] - 1, firstArc = edges.firstOut[first]; arc >= firstArc; arc--) {
            int edge = edges.arcEdge[arc];
            int from = source[edge];
            tail[from] = Math.max(tail[from], time[from] + (tail[edges.arcTarget[arc]] + transfer[edge]));
        }
    }

    /** Extends finishes or tails over a bundle. Consecutive instances often share a node, and then one reading. */
    private void extend(Bundle bundle, BundleArrivals arrivals, int first, int end, double[] length) {
        double latest = 0;
        for (int vertex = first; vertex < end; vertex++) {
            if (vertex == first || nodeOf[vertex] != nodeOf[vertex - 1]) {
                latest = arrivals.latest(bundle, nodeOf[vertex]);
            }
            length[vertex] = Math.max(length[vertex], latest + time[vertex]);
            if (arrivals == senderArrivals) {
                start[vertex] = Math.max(start[vertex], latest);
            }
        }
    }

    private void retime(int edge) {
        transfer[edge] =
                graph.network.transfer(edges.size[edge], nodeOf[edges.source[edge]], nodeOf[edges.target[edge]]);
    }
}
