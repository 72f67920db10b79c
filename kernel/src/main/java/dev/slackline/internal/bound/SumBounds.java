package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Bounds on traffic and mean latency, which are sums over edges and vertices with weights that no placement changes. */
public final class SumBounds {
    private final BestCase best;
    private final Graph graph;
    private final VertexSizes sizes;

    public SumBounds(BestCase best) {
        this.best = best;
        graph = best.graph;
        sizes = new VertexSizes(best);
    }

    /** The bytes a second between nodes, or between racks. Both arguments count the same edges, so the better one holds. */
    public static double traffic(BestCase best, boolean betweenRacks) {
        Graph graph = best.graph;
        VertexSizes sizes = new VertexSizes(best, betweenRacks);
        double[] ofStreams = new LocalityBound(graph, sizes).byApplication();
        double[] ofEdges = leastCuts(graph, sizes, graph.edges.bytes);
        return IntStream.range(0, graph.applicationCount)
                .mapToDouble(application -> Math.max(ofStreams[application], ofEdges[application]))
                .sum();
    }

    public double meanLatency() {
        Edges edges = graph.edges;
        double[] weight = new double[edges.count];
        Arrays.setAll(weight, edge -> edges.meanWeight[edge] * best.distances.least(edges.size[edge]));
        double seconds = Arrays.stream(leastCuts(graph, sizes, weight)).sum() + weightedTimes();
        for (Bundle bundle : graph.bundles) {
            seconds += Bundle.meanWeight(bundle.allSenders, remoteMass(bundle)) * best.distances.least(bundle.size);
        }
        return seconds;
    }

    /** What the fastest nodes cannot hold runs slower: at best, the vertices that lose least time per unit of demand. */
    private double weightedTimes() {
        double slower = best.speedBelow(best.speedBelow(Double.POSITIVE_INFINITY));
        FractionalKnapsack slowed = new FractionalKnapsack(graph.vertexCount);
        double seconds = 0;
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            seconds += graph.meanWeight[vertex] * best.time[vertex];
            if (slower > 0) {
                double loss = graph.meanWeight[vertex] * (best.timeAt(vertex, slower) - best.time[vertex]);
                slowed.offer(loss / best.demand(vertex), best.demand(vertex));
            }
        }
        return seconds + slowed.buy(best.demand(0, graph.vertexCount) - best.roomAbove(slower));
    }

    /** By application. A connected part that needs k bins has k - 1 edges of its heaviest spanning tree cut, at best the lightest. */
    private static double[] leastCuts(Graph graph, VertexSizes sizes, double[] weight) {
        double[] cut = new double[graph.applicationCount];
        if (sizes.isNegligible()) {
            return cut;
        }
        Edges edges = graph.edges;
        int[] byWeight = new int[edges.count];
        Arrays.setAll(byWeight, edge -> edge);
        DoubleArrays.radixSortIndirect(byWeight, weight, false);
        ContractedSets groups = new ContractedSets(sizes);
        IntArrayList tree = new IntArrayList();
        for (int k = edges.count - 1; k >= 0 && weight[byWeight[k]] > 0; k--) {
            if (groups.merge(edges.source[byWeight[k]], edges.target[byWeight[k]])) {
                tree.add(byWeight[k]);
            }
        }
        int[] cuts = new int[graph.vertexCount];
        while (!tree.isEmpty()) {
            int edge = tree.popInt();
            int group = groups.sets.find(edges.source[edge]);
            cut[graph.applicationOf[group]] += ++cuts[group] < groups.nodesNeeded(group) ? weight[edge] : 0;
        }
        return cut;
    }

    /** The mean mass of a bundle's receivers that is away from any one node, since a node holds only so many of them. */
    private long remoteMass(Bundle bundle) {
        long[] masses = new long[bundle.endReceiver - bundle.firstReceiver];
        Arrays.setAll(masses, j -> bundle.meanMass(bundle.firstReceiver + j));
        Arrays.sort(masses);
        int remote = masses.length - sizes.mostInstances(graph.operatorOf[bundle.firstReceiver]);
        return Arrays.stream(masses, 0, remote).sum();
    }
}
