package dev.slackline.internal.search.multilevel;

import java.util.Arrays;

/** Disjoint lists of a level's vertices, each of which becomes one vertex of the next level. */
final class Clusters {
    static final int NONE = -1;

    int count;

    /** By vertex; {@link #NONE} for one that the next level leaves out. */
    final int[] clusterOf;

    final int[] first;
    final int[] next;

    Clusters(int mostVertices) {
        clusterOf = new int[mostVertices];
        first = new int[mostVertices];
        next = new int[mostVertices];
        Arrays.fill(clusterOf, NONE);
    }

    /** Begins a cluster with its first member. */
    int open(int vertex) {
        first[count] = vertex;
        next[vertex] = NONE;
        clusterOf[vertex] = count;
        return count++;
    }

    void join(int vertex, int cluster) {
        next[vertex] = next[first[cluster]];
        next[first[cluster]] = vertex;
        clusterOf[vertex] = cluster;
    }

    /** Takes time in the members alone. */
    void clear() {
        for (; count > 0; count--) {
            for (int vertex = first[count - 1]; vertex != NONE; vertex = next[vertex]) {
                clusterOf[vertex] = NONE;
            }
        }
    }
}
