package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.multilevel.Clustering.Scope;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.ArrayList;
import java.util.List;

/** Coarsens a region's level until it stops shrinking, and refines each level on the way back. */
final class VCycle implements Task {
    /** Each cycle draws its first temperature, in mean arc weights, from this range. */
    private static final double LEAST_HEAT = 0.2;

    private static final double MOST_HEAT = 0.8;

    /** The first temperature of the coarsest level of a cycle from scratch. */
    private static final double MELTING_HEAT = 1.5;

    /** Each cycle draws the largest cluster, as a share of the largest node, from this up to 1. */
    private static final double LEAST_SHARE = 0.25;

    /** A level that keeps more of the finer one's vertices than this is not worth refining. */
    private static final double LEAST_SHRINKAGE = 0.9;

    private enum Phase {
        CLUSTERING,
        CONTRACTION,
        REFINEMENT,
        RETURN_TO_BEST
    }

    /** The finest level, which the caller writes before a cycle and reads after it. */
    final Level top;

    private final Graph graph;
    private final Capacities capacities;
    private final Partition partition;
    private final Region region;
    private final Rng rng;
    private final Clustering clustering;
    private final Refinement refinement;
    private final List<Level> levels = new ArrayList<>();

    /** By level: its clusters, which are the next level's vertices. */
    private final List<Clusters> clusters = new ArrayList<>();

    private Phase phase = Phase.CLUSTERING;
    private Task task;
    private int depth;
    private Scope scope = Scope.ANY;
    private int sweeps;
    private double heat;

    VCycle(Graph graph, Capacities capacities, Level whole, Partition partition, Region region, Rng rng) {
        this.graph = graph;
        this.capacities = capacities;
        this.partition = partition;
        this.region = region;
        this.rng = rng;
        clustering = new Clustering(whole, graph.bundles.length, partition, rng);
        refinement = new Refinement(whole, graph.bundles.length, partition, region, rng);
        top = new Level(graph, whole.dimensions);
        levels.add(top);
        task = clustering;
    }

    /** Begins a cycle with so many sweeps of the finest level. Its result may be worse than its start. */
    VCycle begin(Scope ofScope, int finestSweeps) {
        scope = ofScope;
        sweeps = finestSweeps;
        heat = logUniform(LEAST_HEAT, MOST_HEAT);
        clustering.restrict(scope, logUniform(LEAST_SHARE, 1), region, capacities);
        depth = 0;
        beginClustering();
        return this;
    }

    @Override
    public boolean advance(WorkSlice slice) {
        while (task.advance(slice)) {
            switch (phase) {
                case CLUSTERING -> contractOrTurn();
                case CONTRACTION -> beginClustering();
                case REFINEMENT -> project();
                case RETURN_TO_BEST -> {
                    return true;
                }
            }
            if (!slice.goesOn(2L * levels.get(depth).size)) {
                break;
            }
        }
        return false;
    }

    private double logUniform(double least, double most) {
        return least * StrictMath.pow(most / least, rng.fraction());
    }

    private void beginClustering() {
        Level level = levels.get(depth);
        if (depth == clusters.size()) {
            clusters.add(new Clusters(level.size));
            levels.add(new Level(graph, level.dimensions));
        } else if (clusters.get(depth).clusterOf.length < level.size) {
            clusters.set(depth, new Clusters(level.size));
        }
        phase = Phase.CLUSTERING;
        task = clustering.begin(level, clusters.get(depth));
    }

    private void contractOrTurn() {
        Level level = levels.get(depth);
        if (clusters.get(depth).count < LEAST_SHRINKAGE * level.size) {
            phase = Phase.CONTRACTION;
            task = new Contraction(level, clusters.get(depth), levels.get(++depth));
        } else {
            beginRefinement(scope == Scope.ANY ? MELTING_HEAT : heat);
        }
    }

    private void project() {
        if (depth == 0) {
            phase = Phase.RETURN_TO_BEST;
            task = new Reassignment(partition, top, refinement.best.nodeOf);
            return;
        }
        Level coarse = levels.get(depth--);
        Level fine = levels.get(depth);
        int[] clusterOf = clusters.get(depth).clusterOf;
        for (int vertex = 0; vertex < fine.size; vertex++) {
            fine.nodeOf[vertex] = coarse.nodeOf[clusterOf[vertex]];
        }
        beginRefinement(heat);
    }

    /** Smaller levels get more sweeps, which cost less there and decide more. */
    private void beginRefinement(double firstHeat) {
        Level level = levels.get(depth);
        double smaller = (top.size + top.arcs.size + 1.0) / (level.size + level.arcs.size + 1.0);
        phase = Phase.REFINEMENT;
        task = refinement.begin(level, firstHeat, (int) (sweeps * Math.sqrt(smaller)), depth == 0);
    }
}
