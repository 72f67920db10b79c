package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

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

    public double traffic() {
        double bytes = leastCut(graph.edges.bytes);
        for (Bundle bundle : graph.bundles) {
            bytes += bundle.bytes(bundle.allSenders, remoteMass(bundle, false));
        }
        return bytes;
    }

    public double meanLatency() {
        Edges edges = graph.edges;
        double[] weight = new double[edges.count];
        Arrays.setAll(weight, edge -> edges.meanWeight[edge] * best.distances.least(edges.size[edge]));
        double seconds = leastCut(weight) + weightedTimes();
        for (Bundle bundle : graph.bundles) {
            seconds +=
                    Bundle.meanWeight(bundle.allSenders, remoteMass(bundle, true)) * best.distances.least(bundle.size);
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

    /** A connected part that needs k nodes has k - 1 edges of its heaviest spanning tree cut, at best the lightest. */
    private double leastCut(double[] weight) {
        if (sizes.isNegligible()) {
            return 0;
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
        double cut = 0;
        while (!tree.isEmpty()) {
            int edge = tree.popInt();
            int group = groups.sets.find(edges.source[edge]);
            cut += ++cuts[group] < groups.nodesNeeded(group) ? weight[edge] : 0;
        }
        return cut;
    }

    /** The mass of a bundle's receivers that is away from any one node, since a node holds only so many of them. */
    private long remoteMass(Bundle bundle, boolean forMean) {
        int count = bundle.endReceiver - bundle.firstReceiver;
        double mostLocal = graph.rules.maxPerNode[graph.operatorOf[bundle.firstReceiver]];
        for (int dimension = 0; dimension < sizes.largest.length; dimension++) {
            double smallest = Arrays.stream(sizes.amount[dimension], bundle.firstReceiver, bundle.endReceiver)
                    .min()
                    .orElseThrow();
            mostLocal = smallest > 0 ? Math.min(mostLocal, Math.floor(sizes.largest[dimension] / smallest)) : mostLocal;
        }
        long[] masses = new long[count];
        Arrays.setAll(
                masses,
                j -> forMean
                        ? bundle.meanMass(bundle.firstReceiver + j)
                        : bundle.receiverMass(bundle.firstReceiver + j));
        Arrays.sort(masses);
        return Arrays.stream(masses, 0, (int) Math.max(0, count - mostLocal)).sum();
    }
}
