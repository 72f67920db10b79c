package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.multilevel.Clustering.Scope;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;

/**
 * One attempt on a {@link Region}: a V-cycle, whose result stays unless it is worse than the start. A worse partition made
 * from scratch may still be better in places, so a second cycle combines it with the start.
 */
final class Repartitioning implements Task {
    private enum Phase {
        CHOICE,
        EXTRACTION,
        CYCLE,
        UNDO
    }

    private final Level whole;
    private final Partition partition;
    private final Region region;
    private final VCycle cycle;
    private final BestPartition start;

    private Phase phase = Phase.CHOICE;
    private Task task;
    private Scope scope = Scope.ANY;
    private int sweeps;
    private boolean keepsWorse;

    Repartitioning(Graph graph, Capacities capacities, Level whole, Partition partition, Region region, Rng rng) {
        this.whole = whole;
        this.partition = partition;
        this.region = region;
        cycle = new VCycle(graph, capacities, whole, partition, region, rng);
        start = new BestPartition(whole.size, partition);
        task = region;
    }

    /** Begins an attempt on so many nodes. One that keeps a worse cut still keeps no greater excess. */
    Repartitioning begin(int nodes, Scope ofScope, int finestSweeps, boolean keepingWorse) {
        scope = ofScope;
        sweeps = finestSweeps;
        keepsWorse = keepingWorse;
        phase = Phase.CHOICE;
        task = region.choose(nodes);
        return this;
    }

    @Override
    public boolean advance(WorkSlice slice) {
        while (task.advance(slice)) {
            if (!beginNextPhase()) {
                region.adopt(cycle.top);
                return true;
            }
            if (!slice.goesOn(region.vertices.count)) {
                break;
            }
        }
        return false;
    }

    private boolean beginNextPhase() {
        Level top = cycle.top;
        switch (phase) {
            case CHOICE -> {
                phase = Phase.EXTRACTION;
                task = new Contraction(whole, region.vertices, top);
            }
            case EXTRACTION -> {
                start.begin(top);
                phase = Phase.CYCLE;
                task = cycle.begin(scope, sweeps);
            }
            case CYCLE -> {
                if (!start.isBetterThan(partition.excess(), keepsWorse ? start.cut : partition.cut)) {
                    return false;
                }
                System.arraycopy(top.nodeOf, 0, top.mate, 0, top.size);
                phase = Phase.UNDO;
                task = new Reassignment(partition, top, start.nodeOf);
            }
            case UNDO -> {
                partition.cut = start.cut;
                if (scope != Scope.ANY) {
                    return false;
                }
                scope = Scope.UNCUT_IN_BOTH;
                phase = Phase.CYCLE;
                task = cycle.begin(scope, sweeps);
            }
        }
        return true;
    }
}
