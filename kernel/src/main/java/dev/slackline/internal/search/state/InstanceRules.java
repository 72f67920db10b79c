package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.state.AffinityCounts;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/** Eligibility, the thread limit and the rules that count instances, as one limit for each job. */
final class InstanceRules implements SideRule {
    /** A broken count is as bad as an overflow of this share of a node. */
    private static final double PER_COUNT = 0.25;

    /** In counts. Eligibility and the thread limit are graver than any overflow that one unit can cause. */
    private static final long PER_MISFIT = 400;

    private static final int SUSPECTS_TRIED = 32;

    private final Assignment assignment;
    private final Units units;
    private final Graph graph;
    private final AffinityCounts affinity;
    private final Limits limits;

    /** By job. */
    private final long[] counts;

    /** The vertices that did harm on arrival. Each violation has one of them in it. */
    private final IndexedSet suspects;

    InstanceRules(Assignment assignment) {
        this.assignment = assignment;
        units = assignment.units;
        graph = units.graph;
        affinity = new AffinityCounts(graph);
        limits = new Limits(graph.applicationCount, 0);
        counts = new long[graph.applicationCount];
        suspects = new IndexedSet(graph.vertexCount);
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public void clear() {
        affinity.clear();
        suspects.clear();
        Arrays.fill(counts, 0);
    }

    @Override
    public void update(int unit, int node, int sign) {
        long harm = PER_MISFIT * assignment.rows.misfits(unit, node) + count(unit, node, sign);
        if (harm > 0) {
            int job = units.job(unit);
            counts[job] += sign * harm;
            limits.set(job, PER_COUNT * (double) counts[job]);
            for (int at = units.firstMember[unit]; sign > 0 && at < units.firstMember[unit + 1]; at++) {
                suspects.add(units.member[at]);
            }
        }
    }

    /** What a unit that has no node would add to the penalty on this one. */
    double penaltyRise(int unit, int node) {
        long harm = PER_MISFIT * assignment.rows.misfits(unit, node);
        if (harm == 0 && units.counted[unit]) {
            if (units.length(unit) == 1) {
                harm = affinity.harm(graph.operatorOf[unit], node);
            } else {
                harm = count(unit, node, 1);
                count(unit, node, -1);
            }
        }
        return limits.penalty(units.job(unit), PER_COUNT * (double) harm);
    }

    @Override
    public int offender(int job, Rng rng) {
        int first = graph.firstVertexOf[job];
        int size = graph.firstVertexOf[job + 1] - first;
        // A small job is searched whole, since any vertex of a violation may be the one that can leave.
        boolean whole = size <= SUSPECTS_TRIED * suspects.size();
        for (int tried = 0, start = rng.below(size); whole ? tried < size : !suspects.isEmpty(); tried++) {
            int vertex = whole ? first + (start + tried) % size : suspects.pick(rng);
            int node = assignment.nodeOf[vertex];
            long harm = count(vertex, node, -1);
            count(vertex, node, 1);
            if (harm + assignment.rows.misfits(vertex, node) > 0) {
                return vertex;
            }
            suspects.remove(vertex);
        }
        return first;
    }

    /** Returns the counts that the unit breaks on the node. */
    private long count(int unit, int node, int sign) {
        if (!units.counted[unit]) {
            return 0;
        }
        long harm = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            harm += affinity.update(graph.operatorOf[units.member[at]], node, sign);
        }
        assignment.steps += 6L * units.length(unit);
        return harm;
    }
}
