package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Critical path on a processor (Topcuoglu, Hariri and Wu, 2002): the ready vertex on the longest path is next. One critical
 * path goes to the node that runs it fastest, as far as that has room, and any other vertex where it finishes first.
 */
public final class Cpop implements ListScheduler.Preference {
    private final Graph graph;
    private final Ranks ranks;
    private final double[] upward;
    private final PriorityOrder order;
    private final BitSet critical = new BitSet();
    private final int criticalNode;

    private Cpop(Graph graph, DeadlinePoller poller) {
        this.graph = graph;
        ranks = new Ranks(graph);
        upward = ranks.upward();
        double[] downward = ranks.downward();
        double[] through = new double[graph.vertexCount];
        Arrays.setAll(through, vertex -> upward[vertex] + downward[vertex]);
        order = new PriorityOrder(graph, through);
        int entry = -1;
        for (int vertex = 0; vertex < through.length; vertex++) {
            entry = downward[vertex] == 0 ? order.sooner(entry, vertex) : entry;
        }
        for (int vertex = entry; vertex >= 0; vertex = criticalChild(vertex)) {
            critical.set(vertex);
        }
        criticalNode = fastestNode(critical.stream().toArray(), poller);
    }

    public static Solution place(Graph graph, Deadline deadline) {
        DeadlinePoller poller = new DeadlinePoller(deadline);
        Cpop cpop = new Cpop(graph, poller);
        return ListScheduler.place(graph, cpop.order.vertices(), cpop, poller);
    }

    @Override
    public int favourite(int vertex) {
        return critical.get(vertex) ? criticalNode : Loads.NOWHERE;
    }

    /** The child by which the longest path goes on, or -1. A shortcut to a later critical vertex is not on that path. */
    private int criticalChild(int vertex) {
        Continuation longest = new Continuation();
        for (int arc = graph.edges.firstOut[vertex]; arc < graph.edges.firstOut[vertex + 1]; arc++) {
            longest.consider(graph.edges.arcTarget[arc], graph.edges.arcSize[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            for (int child = bundle.firstReceiver; child < bundle.endReceiver && !bundle.feedback; child++) {
                longest.consider(child, bundle.size);
            }
        }
        return longest.child;
    }

    /** Of the nodes that may run the most of a path, the one that runs it fastest. */
    private int fastestNode(int[] path, DeadlinePoller poller) {
        int best = 0;
        int most = -1;
        double least = 0;
        for (int node = 0; node < graph.nodes.count && !poller.passedAfter(path.length); node++) {
            int allowed = 0;
            double seconds = 0;
            for (int vertex : path) {
                allowed += graph.isEligible(vertex, node) ? 1 : 0;
                seconds += graph.service(vertex, node);
            }
            if (allowed > most || (allowed == most && Tolerance.exceeds(least, seconds))) {
                best = node;
                most = allowed;
                least = seconds;
            }
        }
        return best;
    }

    private final class Continuation {
        private int child = -1;
        private double length;

        void consider(int candidate, double size) {
            double via = ranks.meanTransfer(size) + upward[candidate];
            int comparison = child < 0 ? 1 : Tolerance.compare(via, length);
            if (comparison > 0 || (comparison == 0 && order.sooner(child, candidate) == candidate)) {
                child = candidate;
                length = via;
            }
        }
    }
}
