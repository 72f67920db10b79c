package dev.slackline.internal.bound;

import java.util.Arrays;

/** Disjoint sets of vertices that share a node, each with its summed {@link VertexSizes}. */
final class ContractedSets {
    private final int[] parent;
    private final double[][] sums;
    private final double[] largest;

    ContractedSets(int vertexCount, VertexSizes bulk) {
        parent = new int[vertexCount];
        Arrays.setAll(parent, vertex -> vertex);
        sums = Arrays.stream(bulk.amount).map(double[]::clone).toArray(double[][]::new);
        largest = bulk.largest;
    }

    /** The vertex that stands for a vertex's group. */
    int find(int vertex) {
        int at = vertex;
        while (parent[at] != at) {
            parent[at] = parent[parent[at]];
            at = parent[at];
        }
        return at;
    }

    /** Merges two different groups, given as {@link #find} names them. The first stands for both from now on. */
    void merge(int kept, int absorbed) {
        parent[absorbed] = kept;
        for (double[] ofDimension : sums) {
            ofDimension[kept] += ofDimension[absorbed];
        }
    }

    /** The fewest nodes that can hold a group. */
    double nodesNeeded(int group) {
        double needed = 1;
        for (int dimension = 0; dimension < sums.length; dimension++) {
            if (sums[dimension][group] > largest[dimension]) {
                needed = Math.max(needed, Math.max(2, Math.ceil(sums[dimension][group] / largest[dimension])));
            }
        }
        return needed;
    }
}
