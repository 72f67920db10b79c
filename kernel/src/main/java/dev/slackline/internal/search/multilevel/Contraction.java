package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;

/** Writes the level that has a vertex for each cluster of a finer one. Arcs to vertices in no cluster are dropped. */
final class Contraction implements Task {
    private final Level fine;
    private final Clusters clusters;
    private final Level coarse;
    private int cluster;

    /** The members of a cluster share a node, and one of them is allowed on no node that another is not. */
    Contraction(Level fine, Clusters clusters, Level coarse) {
        this.fine = fine;
        this.clusters = clusters;
        this.coarse = coarse;
        coarse.reset(clusters.count, fine.arcs.size, fine.masses.size, fine.counts.size);
        Arrays.fill(coarse.amount, 0, coarse.size * coarse.dimensions, 0);
    }

    @Override
    public boolean advance(WorkSlice slice) {
        while (cluster < clusters.count) {
            int first = clusters.first[cluster];
            coarse.nodeOf[cluster] = fine.nodeOf[first];
            coarse.mate[cluster] = fine.mate[first];
            long[] allowed = fine.allowed[first];
            long steps = 0;
            for (int vertex = first; vertex != Clusters.NONE; vertex = clusters.next[vertex]) {
                absorb(vertex);
                allowed = Level.isSubset(allowed, fine.allowed[vertex]) ? allowed : fine.allowed[vertex];
                steps += 4 + 2L * fine.entries(vertex);
            }
            coarse.allowed[cluster++] = allowed;
            coarse.closeVertex();
            if (!slice.goesOn(steps)) {
                return false;
            }
        }
        return true;
    }

    private void absorb(int vertex) {
        SparseRows arcs = fine.arcs;
        for (int arc = arcs.first[vertex]; arc < arcs.first[vertex + 1]; arc++) {
            int other = clusters.clusterOf[arcs.key[arc]];
            if (other != cluster && other != Clusters.NONE) {
                coarse.arcs.add(other, arcs.value[arc]);
            }
        }
        coarse.masses.addRow(fine.masses, vertex);
        coarse.counts.addRow(fine.counts, vertex);
        int dimensions = fine.dimensions;
        for (int d = 0; d < dimensions; d++) {
            coarse.amount[cluster * dimensions + d] += fine.amount[vertex * dimensions + d];
        }
    }
}
