package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import java.util.Arrays;

/** Path lengths before anything is placed: each vertex takes its mean time, and each edge its mean transfer time. */
public final class Ranks {
    private final Graph graph;
    private final Edges edges;
    private final MeanCosts mean;
    private final double[] meanTime;

    public Ranks(Graph graph) {
        this.graph = graph;
        edges = graph.edges;
        mean = new MeanCosts(graph);
        meanTime = new double[graph.vertexCount];
        Arrays.setAll(meanTime, mean::time);
    }

    public double meanTransfer(double size) {
        return mean.transfer(size);
    }

    /** The longest path out of each vertex, its own time included. */
    public double[] upward() {
        double[] rank = new double[graph.vertexCount];
        double[] ofReceivers = new double[graph.bundles.length];
        for (int vertex = rank.length - 1; vertex >= 0; vertex--) {
            double longest = 0;
            for (int arc = edges.firstOut[vertex], end = edges.firstOut[vertex + 1]; arc < end; arc++) {
                longest = Math.max(longest, rank[edges.arcTarget[arc]] + meanTransfer(edges.arcSize[arc]));
            }
            rank[vertex] = meanTime[vertex] + Math.max(longest, longest(graph.bundlesOutOf(vertex), ofReceivers));
            enter(graph.bundlesInto(vertex), ofReceivers, rank[vertex]);
        }
        return rank;
    }

    /** The longest path into each vertex, without its own time. */
    double[] downward() {
        double[] rank = new double[graph.vertexCount];
        double[] ofSenders = new double[graph.bundles.length];
        for (int vertex = 0; vertex < rank.length; vertex++) {
            double longest = longest(graph.bundlesInto(vertex), ofSenders);
            for (int edge = edges.firstIn[vertex], end = edges.firstIn[vertex + 1]; edge < end; edge++) {
                int parent = edges.source[edge];
                longest = Math.max(longest, rank[parent] + meanTime[parent] + meanTransfer(edges.size[edge]));
            }
            rank[vertex] = longest;
            enter(graph.bundlesOutOf(vertex), ofSenders, longest + meanTime[vertex]);
        }
        return rank;
    }

    private static double longest(Bundle[] bundles, double[] lengths) {
        double longest = 0;
        for (Bundle bundle : bundles) {
            longest = Math.max(longest, lengths[bundle.index]);
        }
        return longest;
    }

    private void enter(Bundle[] bundles, double[] lengths, double length) {
        for (Bundle bundle : bundles) {
            if (!bundle.feedback) {
                lengths[bundle.index] = Math.max(lengths[bundle.index], length + meanTransfer(bundle.size));
            }
        }
    }
}
