package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.fleet.problem.Columns;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Partners;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.state.Loads;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Which node holds each vertex, and all that adds up by node: the use of each column, the weighted sums of the objective
 * and the penalties of overflows. It may be partial; a partner without a node counts as remote. A unit is assigned or
 * unassigned in time linear in its partners and the columns.
 */
public final class Assignment {
    public static final int NOWHERE = Loads.NOWHERE;

    /** An overflow costs as if it were this much larger, so that the last trace of one is worth removing too. */
    private static final double OVERFLOW_OFFSET = 0.01;

    public final Units units;
    public final Graph graph;
    public final int[] nodeOf;
    public final IntArrayList[] residents;
    final BundleMasses masses;

    /** By node and column. */
    public final double[] used;

    public final double[] limit;
    public final double[] penaltyWeight;

    /** By node: the sum of {@link Units#squares}, and of the residents' service over their number of siblings. */
    public final double[] squares;

    public final double[] exposure;

    public final IndexedSet overfull;

    /** By job: the bytes a second that it sends to other nodes. */
    final double[] remoteBytes;

    /** Set by {@link #measureLocal}. */
    public double localBytes;

    public double localTuples;
    public double localSeconds;

    public NodeRows rows;

    /** Whether a column of traffic has ever overflowed. Until then an estimate may leave those columns out. */
    public boolean trafficBinds;

    /** The weighted sums of the objective, the penalties of all overflows, and those overflows without weights. */
    double objective;

    public double penalty;
    double overflow;

    /** About one for every few nanoseconds of work, for whoever keeps the time. */
    public long steps;

    private final Partners partners;
    private final Columns columns;
    private final int width;
    private final int[] position;
    private final double[] penaltyOf;
    private final double[] overflowOf;

    /** By node: the least {@link Units#fullest} of its residents. */
    private final double[] fullest;

    /** By vertex, for {@link #exposure}. */
    private final double[] exposureOf;

    Assignment(Units units, NodeRows rows) {
        this.units = units;
        this.rows = rows;
        graph = units.graph;
        partners = units.partners;
        columns = units.columns;
        width = columns.count;
        int nodes = graph.nodes.count;
        nodeOf = new int[graph.vertexCount];
        position = new int[graph.vertexCount];
        exposureOf = new double[graph.vertexCount];
        Arrays.setAll(exposureOf, vertex -> units.service[vertex] / units.siblings(vertex));
        residents = new IntArrayList[nodes];
        Arrays.setAll(residents, node -> new IntArrayList());
        masses = new BundleMasses(graph);
        used = new double[nodes * width];
        limit = new double[used.length];
        penaltyWeight = new double[used.length];
        squares = new double[nodes];
        exposure = new double[nodes];
        penaltyOf = new double[nodes];
        overflowOf = new double[nodes];
        fullest = new double[nodes];
        overfull = new IndexedSet(nodes);
        remoteBytes = new double[graph.applicationCount];
        clear(rows);
    }

    /** Unassigns everything, and goes on with these rows. */
    void clear(NodeRows newRows) {
        rows = newRows;
        Arrays.fill(nodeOf, NOWHERE);
        for (IntArrayList held : residents) {
            held.clear();
        }
        masses.clear();
        for (double[] sums : new double[][] {used, squares, exposure, penaltyOf, overflowOf, remoteBytes}) {
            Arrays.fill(sums, 0);
        }
        Arrays.fill(fullest, 1);
        System.arraycopy(rows.capacity, 0, limit, 0, limit.length);
        overfull.clear();
        objective = 0;
        penalty = 0;
        overflow = 0;
    }

    /** A vertex's lane if that is all on one node, and otherwise the vertex. */
    public int unitAt(int vertex) {
        int lane = units.laneOf[vertex];
        for (int at = units.firstMember[lane]; lane != vertex && at < units.firstMember[lane + 1]; at++) {
            if (nodeOf[units.member[at]] != nodeOf[vertex]) {
                return vertex;
            }
        }
        return lane;
    }

    public int nodeOfUnit(int unit) {
        return nodeOf[units.first(unit)];
    }

    void assign(int unit, int node) {
        measureLocal(unit, node, false);
        objective += residents[node].isEmpty() ? rows.fixedCost[node] : 0;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            nodeOf[vertex] = node;
            position[vertex] = residents[node].size();
            residents[node].add(vertex);
            exposure[node] += exposureOf[vertex];
        }
        for (int end = partners.firstEnd[unit]; end < partners.firstEnd[unit + 1]; end++) {
            masses.add(
                    partners.bundle[end],
                    node,
                    partners.instances[end],
                    partners.sending[end],
                    partners.receiving[end]);
        }
        if (units.fullest[unit] < fullest[node]) {
            setFullest(node, units.fullest[unit]);
        }
        add(unit, node, 1);
    }

    /** The members must all be on one node. */
    void unassign(int unit) {
        int node = nodeOfUnit(unit);
        IntArrayList held = residents[node];
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int vertex = units.member[at];
            int last = held.popInt();
            if (last != vertex) {
                held.set(position[vertex], last);
                position[last] = position[vertex];
            }
            nodeOf[vertex] = NOWHERE;
            exposure[node] -= exposureOf[vertex];
        }
        for (int end = partners.firstEnd[unit]; end < partners.firstEnd[unit + 1]; end++) {
            masses.remove(
                    partners.bundle[end],
                    node,
                    partners.instances[end],
                    partners.sending[end],
                    partners.receiving[end]);
        }
        objective -= held.isEmpty() ? rows.fixedCost[node] : 0;
        if (fullest[node] < 1 && units.fullest[unit] == fullest[node]) {
            double least = 1;
            for (int at = 0; at < held.size(); at++) {
                least = Math.min(least, units.fullest[held.getInt(at)]);
            }
            setFullest(node, least);
        }
        measureLocal(unit, node, false);
        add(unit, node, -1);
    }

    /** Sets the three local sums to what a unit exchanges with the other vertices on a node, which may be its own. */
    public void measureLocal(int unit, int node, boolean resident) {
        double bytes = 0;
        double tuples = 0;
        double seconds = 0;
        int endEdge = partners.firstEdge[unit + 1];
        for (int edge = partners.firstEdge[unit]; edge < endEdge; edge++) {
            if (nodeOf[partners.other[edge]] == node) {
                bytes += Math.abs(partners.flow[edge]);
                tuples += partners.edgeTuples[edge];
                seconds += partners.edgeSeconds[edge];
            }
        }
        int lastEnd = partners.firstEnd[unit + 1];
        for (int end = partners.firstEnd[unit]; end < lastEnd; end++) {
            int bundle = partners.bundle[end];
            int slot = masses.slot(bundle, node);
            double sending = partners.sending[end];
            double receiving = partners.receiving[end];
            double share = sending * masses.receivers[slot]
                    + receiving * masses.senders[slot]
                    - (resident ? 2 * sending * receiving : 0);
            bytes += share * partners.bundleBytes[bundle];
            tuples += share * partners.bundleTuples[bundle];
            seconds += share * partners.bundleSeconds[bundle];
        }
        localBytes = bytes;
        localTuples = tuples;
        localSeconds = seconds;
        steps += 2 + (endEdge - partners.firstEdge[unit]) / 2 + 2L * (lastEnd - partners.firstEnd[unit]);
    }

    /** What a unit that has no node would add to the objective on this one. Call {@link #measureLocal} first. */
    public double objectiveRise(int unit, int node) {
        double rise = (residents[node].isEmpty() ? rows.fixedCost[node] : 0) - rows.weights.perRemoteByte * localBytes;
        for (int column = 0; column < columns.firstTraffic; column++) {
            rise += rows.unitCost[node * width + column] * units.amount[unit * width + column];
        }
        return rise;
    }

    /** As {@link #objectiveRise}, for the penalties. */
    public double penaltyRise(int unit, int node) {
        double strain = units.fullest[unit];
        double after = 0;
        for (int column = 0, cell = node * width; column < width; column++, cell++) {
            double room = strain < fullest[node] ? rows.capacity(node, column, strain) : limit[cell];
            after += penalty(cell, used[cell] + amount(unit, node, column) - room);
        }
        steps += 1 + width / 2;
        return after - penaltyOf[node];
    }

    /** The penalty of a column that is so far over its limit. */
    public double penalty(int cell, double over) {
        return over > 0 ? penaltyWeight[cell] * (over + OVERFLOW_OFFSET) : 0;
    }

    public double penaltyOf(int node) {
        return penaltyOf[node];
    }

    /** Takes in a change of a node's use, limits or weights. */
    public void updatePenalty(int node) {
        double weighted = 0;
        double plain = 0;
        for (int cell = node * width; cell < (node + 1) * width; cell++) {
            double over = used[cell] - limit[cell];
            if (over > 0) {
                weighted += penalty(cell, over);
                plain += over;
                trafficBinds |= cell - node * width >= columns.firstTraffic;
            }
        }
        if (plain > 0 || overflowOf[node] > 0) {
            overfull.set(node, plain > 0);
            penalty = overfull.isEmpty() ? 0 : penalty + (weighted - penaltyOf[node]);
            overflow = overfull.isEmpty() ? 0 : overflow + (plain - overflowOf[node]);
            penaltyOf[node] = weighted;
            overflowOf[node] = plain;
        }
    }

    private double amount(int unit, int node, int column) {
        return units.amount[unit * width + column]
                - columns.perLocalByte[column] * localBytes
                - columns.perLocalTuple[column] * localTuples
                + (column == Columns.CPU && units.irregular[unit] ? rows.extraWork(unit, node) : 0);
    }

    private void add(int unit, int node, int sign) {
        double rise = rows.weights.perRemoteByte * (partners.sent[unit] - localBytes);
        remoteBytes[units.job(unit)] += sign * (partners.sent[unit] - localBytes);
        boolean empty = residents[node].isEmpty();
        for (int column = 0, cell = node * width; column < width; column++, cell++) {
            double amount = amount(unit, node, column);
            rise += rows.unitCost[cell] * amount;
            used[cell] = empty ? 0 : used[cell] + sign * amount;
        }
        objective += sign * rise;
        squares[node] += sign * units.squares[unit];
        updatePenalty(node);
        steps += 6 + width + 2L * units.length(unit);
    }

    private void setFullest(int node, double strain) {
        fullest[node] = strain;
        for (int column = 0; column < width; column++) {
            limit[node * width + column] = rows.capacity(node, column, strain);
        }
    }
}
