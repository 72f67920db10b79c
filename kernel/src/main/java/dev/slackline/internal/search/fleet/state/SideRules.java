package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Partners;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.state.AffinityCounts;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/**
 * The rules that are no column of a node: eligibility, the thread limit, those that count instances, links and tallies. Most units
 * meet none of them, so a search asks only about the node that is best otherwise.
 */
public final class SideRules {
    /** A broken count is as bad as an overflow of this share of a node. */
    private static final double PER_COUNT = 0.25;

    /** Eligibility and the thread limit are graver than any overflow that one unit can cause. */
    private static final double PER_MISFIT = 100;

    /** The penalty for each unit of {@link #excess}. */
    public double weight;

    /** What the last move that was priced would add to the objective through the tallies. */
    public double objectiveRise;

    public final UnitTallies tallies;

    private final Assignment assignment;
    private final Units units;
    private final Partners partners;
    private final Graph graph;
    private final Network network;
    private final AffinityCounts affinity;
    private final boolean linked;

    /** Bytes a second by channel, and the most that it may carry. */
    private final double[] carried;

    private final double[] bandwidth;
    private final IndexedSet overfullChannels;
    private long misfits;
    private long counts;
    private double linkOverflow;
    private int cursor;

    SideRules(Assignment assignment) {
        this.assignment = assignment;
        units = assignment.units;
        partners = units.partners;
        graph = units.graph;
        network = graph.network;
        affinity = new AffinityCounts(graph);
        tallies = new UnitTallies(assignment);
        linked = graph.dimensions.links.length > 0;
        carried = new double[network.linkEnd.length];
        bandwidth = new double[carried.length];

        overfullChannels = new IndexedSet(carried.length);
    }

    void clear() {
        affinity.clear();
        tallies.clear();
        Arrays.fill(bandwidth, Double.POSITIVE_INFINITY);
        double share = assignment.rows.strain.of(1) * NodeRows.LENIENCE;
        for (Dimension row : graph.dimensions.links) {
            Arrays.setAll(bandwidth, channel -> Math.min(bandwidth[channel], row.capacity[channel] * share));
        }
        Arrays.fill(carried, 0);
        overfullChannels.clear();
        misfits = 0;
        counts = 0;
        linkOverflow = 0;
    }

    /** 0 exactly when all these rules hold. */
    public double excess() {
        return PER_MISFIT * (double) misfits + PER_COUNT * ((double) counts + tallies.excess()) + linkExcess();
    }

    private double linkExcess() {
        return overfullChannels.isEmpty() ? 0 : PER_COUNT * overfullChannels.size() + linkOverflow;
    }

    /** A unit joins a node (sign 1) or leaves it (sign -1), while the assignment does not hold it. */
    void update(int unit, int node, int sign) {
        misfits += (long) sign * assignment.rows.misfits(unit, node);
        if (units.counted[unit]) {
            counts += count(unit, node, sign);
        }
        if (linked && network.channelsBySender.size(node) > 0) {
            carry(unit, node, sign);
        }
        tallies.put(unit, sign > 0 ? node : Assignment.NOWHERE);
    }

    /** What a unit that has no node would add to the penalty on this one. Sets {@link #objectiveRise} too. */
    public double penaltyRise(int unit, int node) {
        double rise = PER_MISFIT * assignment.rows.misfits(unit, node);
        if (units.counted[unit]) {
            rise += PER_COUNT * (double) countRise(unit, node);
        }
        if (rise == 0 && linked && network.channelsBySender.size(node) > 0) {
            double before = linkExcess();
            carry(unit, node, 1);
            rise = linkExcess() - before;
            carry(unit, node, -1);
        }
        return weight * rise + tallyRise(unit, Assignment.NOWHERE, node);
    }

    /** What a unit's move would add to the penalty of the declared tallies. Sets {@link #objectiveRise} too. */
    public double tallyRise(int unit, int from, int to) {
        objectiveRise = 0;
        if (!units.tallied[unit]) {
            return 0;
        }
        double excess = tallies.declaredExcess();
        double objective = tallies.declaredObjective();
        tallies.put(unit, to);
        double rise = tallies.declaredExcess() - excess;
        objectiveRise = tallies.declaredObjective() - objective;
        tallies.put(unit, from);
        return Math.abs(rise) < Tolerance.RELATIVE * excess ? 0 : weight * PER_COUNT * rise;
    }

    /** Whether a unit that is on another node would break a rule of its own on this one. Leaves out the links. */
    public boolean forbids(int unit, int node) {
        if (assignment.rows.misfits(unit, node) > 0) {
            return true;
        }
        if (!units.counted[unit]) {
            return false;
        }
        int home = assignment.nodeOfUnit(unit);
        long relief = count(unit, home, -1);
        long rise = countRise(unit, node);
        count(unit, home, 1);
        return rise + relief > 0;
    }

    /** A vertex of a whole assignment that has a part in the excess, which must be above 0. */
    public int offender(Rng rng) {
        if (tallies.excess() > 0 && ((misfits + counts == 0 && overfullChannels.isEmpty()) || rng.below(2) == 0)) {
            return tallies.offender(rng);
        }
        if (!overfullChannels.isEmpty() && (misfits + counts == 0 || rng.below(2) == 0)) {
            int node = network.linkEnd[overfullChannels.pick(rng) ^ rng.below(2)];
            return assignment.residents[node].getInt(rng.below(assignment.residents[node].size()));
        }
        cursor = rng.below(4) == 0 ? rng.below(graph.vertexCount) : cursor;
        for (int tried = 0; tried < graph.vertexCount; tried++) {
            cursor = cursor + 1 == graph.vertexCount ? 0 : cursor + 1;
            int node = assignment.nodeOf[cursor];
            assignment.steps++;
            if (misfits > 0 && assignment.rows.misfits(cursor, node) > 0) {
                break;
            }
            if (counts > 0 && units.counted[cursor] && count(cursor, node, -1) - count(cursor, node, 1) < 0) {
                break;
            }
        }
        return cursor;
    }

    private long countRise(int unit, int node) {
        if (units.length(unit) == 1) {
            return affinity.harm(graph.operatorOf[unit], node);
        }
        long rise = count(unit, node, 1);
        count(unit, node, -1);
        return rise;
    }

    /** Returns the change in the counts' excess. */
    private long count(int unit, int node, int sign) {
        long change = 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int operator = graph.operatorOf[units.member[at]];
            change += sign > 0 ? affinity.harm(operator, node) : 0;
            affinity.update(operator, node, sign);
            change -= sign < 0 ? affinity.harm(operator, node) : 0;
        }
        assignment.steps += 6L * units.length(unit);
        return change;
    }

    private void carry(int unit, int node, int sign) {
        for (int edge = partners.firstEdge[unit]; edge < partners.firstEdge[unit + 1]; edge++) {
            int other = assignment.nodeOf[partners.other[edge]];
            int channel = other == Assignment.NOWHERE ? -1 : network.channel(node, other);
            if (channel >= 0) {
                add(partners.flow[edge] > 0 ? channel : channel ^ 1, sign * Math.abs(partners.flow[edge]));
            }
        }
        BundleMasses masses = assignment.masses;
        int[] channels = network.channelsBySender.items;
        int first = network.channelsBySender.first[node];
        int last = network.channelsBySender.first[node + 1];
        for (int end = partners.firstEnd[unit]; end < partners.firstEnd[unit + 1]; end++) {
            double bytes = sign * partners.bundleBytes[partners.bundle[end]];
            for (int at = first; at < last; at++) {
                int slot = masses.slot(partners.bundle[end], network.linkEnd[channels[at] ^ 1]);
                add(channels[at], bytes * partners.sending[end] * masses.receivers[slot]);
                add(channels[at] ^ 1, bytes * partners.receiving[end] * masses.senders[slot]);
            }
            assignment.steps += 2L * (last - first);
        }
    }

    private void add(int channel, double bytes) {
        if (bytes == 0) {
            return;
        }
        double before = Math.max(0, carried[channel] / bandwidth[channel] - 1);
        carried[channel] += bytes;
        double after = Math.max(0, carried[channel] / bandwidth[channel] - 1);
        overfullChannels.set(channel, after > 0);
        linkOverflow = overfullChannels.isEmpty() ? 0 : linkOverflow + (after - before);
    }
}
