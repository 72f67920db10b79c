package dev.slackline.internal.evaluation;

import static dev.slackline.internal.timing.Paths.isLonger;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.timing.BundleArrivals;
import dev.slackline.internal.timing.Timeline;
import java.util.function.IntToDoubleFunction;

/**
 * The finishes (forward) or the tails (backward) that a {@link Trial} would give in one application, computed on demand by
 * a memoised depth-first search. A neighbour is visited only if its present length plus the {@link Slowdowns} could
 * beat the best so far, so the search keeps to the nearly longest paths. Nothing in the timeline changes.
 *
 * <p>A moved vertex may lengthen a path by more than those. So {@link #length} is at most the true length, and at least
 * that of every path with no other moved vertex on it; {@link #computeExactly} leaves no path out.
 */
final class TrialPaths {
    /** Deeper than this the search computes all earlier vertices in order instead, which needs no stack. */
    private static final int MAX_DEPTH = 100;

    private final Graph graph;
    private final Network network;
    private final Trial trial;
    private final TimeChanges times;
    private final ResidentGroups groups;

    private final Slowdowns slowdowns;
    private final int[] nodeOf;
    private final boolean forward;

    /** 1 forward and -1 backward. A vertex's rank, sign × operator, is above those of the neighbours that it depends on. */
    private final int sign;

    private final int[] firstEdge;
    private final int[] neighbour;
    private final double[] size;
    private final double[] presentLength;
    private final BundleArrivals presentArrivals;
    private final BundleArrivals arrivals;
    private final IntToDoubleFunction lengthIfUnmoved;

    /** By vertex and by bundle: the {@link #round} in which it was last computed. */
    private final long[] vertexRound;

    private final long[] bundleRound;
    private final double[] length;
    private long round;

    /**
     * By vertex, at present: its longest edge, the length over the second longest, and the application's version when
     * they were found. They outlast a price, so following a path mostly needs no look at the other edges.
     */
    private final int[] longestEdge;

    private final double[] secondLongest;
    private final long[] foundAt;
    private long version;

    private int firstChangedRank;

    /** Added to every bound: infinite during {@link #computeExactly}, and otherwise 0. */
    private double margin;

    private int depth;

    /** The next vertex to compute in order, once the search is too deep. */
    private int nextInOrder;

    TrialPaths(
            Timeline timeline,
            ResidentGroups groups,
            Trial trial,
            TimeChanges times,
            Slowdowns slowdowns,
            boolean forward) {
        this.groups = groups;
        this.slowdowns = slowdowns;
        this.trial = trial;
        this.times = times;
        this.forward = forward;
        graph = timeline.graph;
        network = graph.network;
        nodeOf = timeline.loads.nodeOf;

        sign = forward ? 1 : -1;
        Edges edges = graph.edges;
        firstEdge = forward ? edges.firstIn : edges.firstOut;
        neighbour = forward ? edges.source : edges.arcTarget;
        size = forward ? edges.size : edges.arcSize;
        presentLength = forward ? timeline.paths.finish : timeline.paths.tail;
        presentArrivals = forward ? timeline.paths.senderArrivals : timeline.paths.receiverArrivals;
        arrivals = new BundleArrivals(graph, forward, nodeOf, presentLength);
        lengthIfUnmoved = vertex -> trial.moves(vertex) ? Double.NEGATIVE_INFINITY : length(vertex);
        vertexRound = new long[graph.vertexCount];
        bundleRound = new long[graph.bundles.length];
        length = new double[graph.vertexCount];
        longestEdge = new int[graph.vertexCount];
        secondLongest = new double[graph.vertexCount];
        foundAt = new long[graph.vertexCount];
    }

    /** Starts on an application in which this operator is the first, in this direction, with a moved or retimed vertex. */
    void begin(int application, int operator) {
        version = groups.version[application];
        round++;
        firstChangedRank = sign * operator;
        nextInOrder = forward ? graph.operators.firstVertex[operator] : graph.operators.firstVertex[operator + 1] - 1;
    }

    /** Makes a vertex's length exact. Call it before any {@link #length}. */
    void computeExactly(int vertex) {
        margin = Double.POSITIVE_INFINITY;
        length(vertex);
        margin = 0;
    }

    /** The longest path into a vertex (forward) or out of it (backward), its own time included. */
    double length(int vertex) {
        int rank = sign * graph.operatorOf[vertex];
        if (rank <= firstChangedRank && !trial.moves(vertex)) {
            return presentLength[vertex] + times.changeOf(vertex);
        }
        if (vertexRound[vertex] != round) {
            length[vertex] = search(vertex, rank) + times.timeAfter(vertex);
            vertexRound[vertex] = round;
        }
        return length[vertex];
    }

    private double search(int vertex, int rank) {
        if (++depth == MAX_DEPTH) {
            for (; sign * nextInOrder < sign * vertex; nextInOrder += sign) {
                length(nextInOrder);
            }
        }
        int node = trial.nodeAfter(vertex);
        double longest = firstEdge[vertex] == firstEdge[vertex + 1] ? 0 : overEdges(vertex, node, rank);
        for (Bundle bundle : forward ? graph.bundlesInto(vertex) : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                longest = Math.max(longest, overBundle(bundle, node));
            }
        }
        depth--;
        return longest;
    }

    /** Follows the edge that is longest at present first, since it usually rules out all the others. */
    private double overEdges(int vertex, int node, int rank) {
        int first = firstEdge[vertex];
        int end = firstEdge[vertex + 1];
        if (end == first + 1) {
            return after(first, node);
        }
        boolean stays = node == nodeOf[vertex];
        if (!stays || foundAt[vertex] != version) {
            findLongestEdges(vertex, node);
            foundAt[vertex] = stays ? version : 0;
        }
        double longest = after(longestEdge[vertex], node);
        double second = secondLongest[vertex];
        if (!isLonger(second + slowdowns.total() + margin, longest)) {
            return longest;
        }
        double gain = gainBelow(rank);
        for (int edge = first; edge < end && isLonger(second + gain, longest); edge++) {
            if (isLonger(before(edge, node) + gain, longest)) {
                longest = Math.max(longest, after(edge, node));
            }
        }
        return longest;
    }

    private void findLongestEdges(int vertex, int node) {
        double longest = Double.NEGATIVE_INFINITY;
        double second = Double.NEGATIVE_INFINITY;
        for (int edge = firstEdge[vertex], end = firstEdge[vertex + 1]; edge < end; edge++) {

            double reached = before(edge, node);
            if (reached > longest) {
                second = longest;
                longest = reached;
                longestEdge[vertex] = edge;
            } else if (reached > second) {
                second = reached;
            }
        }
        secondLongest[vertex] = second;
    }

    /** The most that a path over the vertices under a rank can grow. */
    private double gainBelow(int rank) {
        return slowdowns.below(sign, rank) + margin;
    }

    private double before(int edge, int node) {
        return presentLength[neighbour[edge]] + network.transfer(size[edge], nodeOf[neighbour[edge]], node);
    }

    private double after(int edge, int node) {
        return length(neighbour[edge]) + network.transfer(size[edge], trial.nodeAfter(neighbour[edge]), node);
    }

    private double overBundle(Bundle bundle, int node) {
        int operator = graph.operatorOf[forward ? bundle.firstSender : bundle.firstReceiver];
        if (sign * operator < firstChangedRank) {
            return presentArrivals.latest(bundle, node);
        }
        if (bundleRound[bundle.index] != round) {
            arrivals.revise(bundle, presentArrivals, lengthIfUnmoved, gainBelow(sign * operator + 1));
            bundleRound[bundle.index] = round;
        }
        double longest = arrivals.latest(bundle, node);
        // A path through both vertices of a swap is found forward from the second.
        if (forward && graph.operatorOf[trial.first] == operator) {
            longest = Math.max(longest, length(trial.first) + network.transfer(bundle.size, trial.target, node));
        }
        return longest;
    }
}
