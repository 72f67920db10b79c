package dev.slackline.internal.bound;

import dev.slackline.internal.util.DisjointSets;
import java.util.Arrays;

/** Disjoint sets of vertices that share a node, each with its summed {@link VertexSizes}. */
public final class ContractedSets {
    final DisjointSets sets;

    private final double[][] sums;
    private final double[] largest;

    public ContractedSets(VertexSizes sizes) {
        sets = new DisjointSets(sizes.vertexCount);
        sums = Arrays.stream(sizes.amount).map(double[]::clone).toArray(double[][]::new);
        largest = sizes.largest;
    }

    /** Joins the sets of two vertices under the root of the first. False if they were one already. */
    public boolean merge(int a, int b) {
        int kept = sets.find(a);
        int absorbed = sets.find(b);
        for (int dimension = 0; kept != absorbed && dimension < sums.length; dimension++) {
            sums[dimension][kept] += sums[dimension][absorbed];
        }
        sets.union(kept, absorbed);
        return kept != absorbed;
    }

    /** The fewest nodes that can hold the set of a vertex. */
    public double nodesNeeded(int vertex) {
        int root = sets.find(vertex);
        double needed = 1;
        for (int dimension = 0; dimension < sums.length; dimension++) {
            if (sums[dimension][root] > largest[dimension]) {
                needed = Math.max(needed, Math.max(2, Math.ceil(sums[dimension][root] / largest[dimension])));
            }
        }
        return needed;
    }
}
