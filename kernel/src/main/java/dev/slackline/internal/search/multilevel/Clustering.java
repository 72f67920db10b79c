package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;

/**
 * Agglomerative clustering by heavy edges. In random order, each vertex that is in no cluster yet joins the neighbouring
 * cluster or vertex with the most traffic for its size, among those with which it stays under a limit in every dimension.
 */
final class Clustering implements Task {
    /** Ratings are raised at random by up to this share, so that no two hierarchies are alike. */
    private static final double NOISE = 0.2;

    /** Which edges may be contracted. */
    enum Scope {
        /** All. A vertex moves to its cluster's node, so the placement is largely lost. */
        ANY,
        /** Those that the placement does not cut. */
        UNCUT,
        /** Those that neither the placement nor its mate cuts. */
        UNCUT_IN_BOTH
    }

    private final Partition partition;
    private final Rng rng;
    private final int dimensions;
    private final int[] order;

    /** By leader: a cluster's first member, or a vertex in no cluster. */
    private final long[] amount;

    private final long[][] allowed;
    private final double[] traffic;
    private final int[] candidates;

    /** By side of a bundle: the vertex on it that was visited last, which stands in for a random one. */
    private final int[] lastOnSide;

    private final long[] limit;
    private Level level;
    private Clusters clusters;
    private Scope scope = Scope.ANY;
    private int visited;
    private int candidateCount;

    Clustering(Level whole, int bundles, Partition partition, Rng rng) {
        this.partition = partition;
        this.rng = rng;
        level = whole;
        clusters = new Clusters(0);
        dimensions = whole.dimensions;
        order = new int[whole.size];
        amount = new long[whole.size * dimensions];
        allowed = new long[whole.size][];
        traffic = new double[whole.size];
        candidates = new int[whole.size];
        lastOnSide = new int[2 * bundles];
        limit = new long[dimensions];
    }

    /** Sets what the next clusterings may contract, and the share of the region's largest capacities that a cluster may take. */
    void restrict(Scope newScope, double share, Region region, Capacities capacities) {
        scope = newScope;
        Arrays.fill(limit, 0);
        for (int k = 0; k < region.size; k++) {
            for (int d = 0; d < dimensions; d++) {
                limit[d] = Math.max(limit[d], (long)
                        (share * (double) capacities.capacity[region.nodes[k] * dimensions + d]));
            }
        }
    }

    Clustering begin(Level ofLevel, Clusters into) {
        level = ofLevel;
        clusters = into;
        clusters.clear();
        visited = 0;
        System.arraycopy(level.amount, 0, amount, 0, level.size * dimensions);
        System.arraycopy(level.allowed, 0, allowed, 0, level.size);
        Arrays.fill(lastOnSide, Clusters.NONE);
        for (int vertex = 0; vertex < level.size; vertex++) {
            order[vertex] = vertex;
        }
        return this;
    }

    @Override
    public boolean advance(WorkSlice slice) {
        while (visited < level.size) {
            int drawn = visited + rng.below(level.size - visited);
            int vertex = order[drawn];
            order[drawn] = order[visited++];
            int steps = 4;
            if (clusters.clusterOf[vertex] == Clusters.NONE) {
                cluster(vertex);
                steps += 5 * level.entries(vertex);
            }
            for (int entry = level.masses.first[vertex]; entry < level.masses.first[vertex + 1]; entry++) {
                lastOnSide[level.masses.key[entry]] = vertex;
            }
            if (!slice.goesOn(steps)) {
                return false;
            }
        }
        return true;
    }

    private void cluster(int vertex) {
        SparseRows arcs = level.arcs;
        for (int arc = arcs.first[vertex]; arc < arcs.first[vertex + 1]; arc++) {
            consider(vertex, arcs.key[arc], (double) arcs.value[arc]);
        }
        SparseRows masses = level.masses;
        for (int entry = masses.first[vertex]; entry < masses.first[vertex + 1]; entry++) {
            int side = masses.key[entry];
            if (lastOnSide[side ^ 1] != Clusters.NONE) {
                consider(
                        vertex,
                        lastOnSide[side ^ 1],
                        partition.trafficOf(side, masses.value[entry]) / Refinement.ARCS_PER_MASS);
            }
        }
        int leader = bestCandidate(vertex);
        if (leader == Clusters.NONE) {
            clusters.open(vertex);
            return;
        }
        int cluster = clusters.clusterOf[leader];
        clusters.join(vertex, cluster == Clusters.NONE ? clusters.open(leader) : cluster);
        for (int d = 0; d < dimensions; d++) {
            amount[leader * dimensions + d] += amount[vertex * dimensions + d];
        }
        if (!Level.isSubset(allowed[leader], allowed[vertex])) {
            allowed[leader] = allowed[vertex];
        }
        if (level.nodeOf[vertex] != level.nodeOf[leader]) {
            partition.move(level, vertex, level.nodeOf[leader]);
        }
    }

    private void consider(int vertex, int other, double weight) {
        if (weight <= 0
                || (scope != Scope.ANY && level.nodeOf[other] != level.nodeOf[vertex])
                || (scope == Scope.UNCUT_IN_BOTH && level.mate[other] != level.mate[vertex])) {
            return;
        }
        int cluster = clusters.clusterOf[other];
        int leader = cluster == Clusters.NONE ? other : clusters.first[cluster];
        if (traffic[leader] == 0) {
            candidates[candidateCount++] = leader;
        }
        traffic[leader] += weight;
    }

    private int bestCandidate(int vertex) {
        int best = Clusters.NONE;
        double bestRating = 0;
        while (candidateCount > 0) {
            int leader = candidates[--candidateCount];
            double size = 1;
            boolean fits = true;
            for (int d = 0; d < dimensions; d++) {
                long sum = amount[leader * dimensions + d] + amount[vertex * dimensions + d];
                size += (double) sum;
                fits &= sum <= limit[d];
            }
            double rating = traffic[leader] / size * (1 + NOISE * rng.fraction());
            traffic[leader] = 0;
            if (fits && rating > bestRating && mayJoin(vertex, leader)) {
                best = leader;
                bestRating = rating;
            }
        }
        return best;
    }

    /** A vertex that breaks no spread rule on the cluster's node breaks none with the cluster's members either. */
    private boolean mayJoin(int vertex, int leader) {
        int node = level.nodeOf[leader];
        if (!level.allows(vertex, node)
                || !(Level.isSubset(allowed[leader], allowed[vertex])
                        || Level.isSubset(allowed[vertex], allowed[leader]))) {
            return false;
        }
        if (level.counts.length(vertex) == 0) {
            return true;
        }
        partition.bookMembers(level, vertex, level.nodeOf[vertex], -1);
        long breaches = partition.breachesOn(level, vertex, node);
        partition.bookMembers(level, vertex, level.nodeOf[vertex], 1);
        return breaches == 0;
    }
}
