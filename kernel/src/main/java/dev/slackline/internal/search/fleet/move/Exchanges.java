package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.search.fleet.problem.Columns;
import dev.slackline.internal.search.fleet.problem.Partners;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.state.Assignment;
import dev.slackline.internal.search.fleet.state.SearchState;

/**
 * Finds the best shift of a unit to another node, or swap with a unit there. Its prices are estimates: they leave out links,
 * {@code costs} and {@code minThroughput}, and guess at the latency. The one exchange that is made is priced exactly.
 */
public final class Exchanges {
    /** Of a node's residents, at most so many are tried for a swap. */
    private static final int MOST_RESIDENTS = 48;

    /** How many exchanges have been priced since {@link #begin}. */
    int priced;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Partners partners;
    private final Columns columns;
    private final Graph graph;
    private final int width;

    /** The unit that stands for none, in a shift. */
    private final int none;

    private boolean relieving;
    private double bestRise;
    private int bestUnit;
    private int bestOther;
    private int bestNode;
    private double tieBytes;
    private double tieTuples;

    public Exchanges(SearchState state) {
        this.state = state;
        assignment = state.assignment;
        units = state.units;
        partners = units.partners;
        columns = units.columns;
        graph = units.graph;
        width = columns.count;
        none = units.count;
    }

    /**
     * Begins to look for an exchange that raises the cost by less than {@code mostRise}.
     *
     * @param onlyRelieving whether it must lessen the penalty of the node that the unit leaves
     */
    void begin(double mostRise, boolean onlyRelieving) {
        bestRise = mostRise;
        relieving = onlyRelieving;
        bestUnit = none;
        priced = 0;
    }

    boolean hasFound() {
        return bestUnit != none;
    }

    /** Makes the best exchange found, uncommitted. */
    void apply() {
        int home = assignment.nodeOfUnit(bestUnit);
        state.unassign(bestUnit);
        if (bestOther != none) {
            state.move(bestOther, home);
        }
        state.assign(bestUnit, bestNode);
    }

    /** Prices a unit's shift to another node and its swaps with the residents there, from the one at {@code start} on. */
    void consider(int unit, int node, int start) {
        int home = assignment.nodeOfUnit(unit);
        double perByte = assignment.rows.weights.perRemoteByte;
        boolean local = perByte > 0 || assignment.trafficBinds || graph.dimensions.cpu.remote;
        double bytesAtHome = 0;
        double tuplesAtHome = 0;
        double bytesThere = 0;
        double tuplesThere = 0;
        if (local) {
            assignment.measureLocal(unit, home, true);
            bytesAtHome = assignment.localBytes;
            tuplesAtHome = assignment.localTuples;
            assignment.measureLocal(unit, node, false);
            bytesThere = assignment.localBytes;
            tuplesThere = assignment.localTuples;
        }
        double penalties = assignment.penaltyOf(home) + assignment.penaltyOf(node);
        double gain = perByte * (bytesThere - bytesAtHome);
        double own = Double.NaN;
        int[] held = assignment.residents[node].elements();
        int count = assignment.residents[node].size();
        int tries = Math.min(count, MOST_RESIDENTS);
        for (int k = -1, at = count == 0 ? 0 : start % count; k < tries; k++, at = at + 1 >= count ? 0 : at + 1) {
            int other = k < 0 ? none : candidate(held[at]);
            if (other < 0) {
                continue;
            }
            priced++;
            assignment.steps += 2 + columns.firstTraffic;
            double atHome = level(home, other, unit, 0, 0, columns.firstTraffic);
            if (relieving && !local && atHome - unitCosts(home, other, unit) >= assignment.penaltyOf(home)) {
                continue;
            }
            double rise = atHome + level(node, unit, other, 0, 0, columns.firstTraffic) - penalties - gain;
            double fixed = other == none ? fixedCosts(unit, home, node) : 0;
            double mostGain = other == none ? 0 : perByte * (partners.sent[other] + partners.received[other]);
            if (rise + fixed - mostGain >= bestRise && !graph.dimensions.cpu.remote) {
                continue;
            }
            if (local) {
                double homeBytes = -bytesAtHome;
                double homeTuples = -tuplesAtHome;
                double nodeBytes = bytesThere;
                double nodeTuples = tuplesThere;
                if (other != none) {
                    measureTie(unit, other);
                    assignment.measureLocal(other, home, false);
                    homeBytes += assignment.localBytes - tieBytes;
                    homeTuples += assignment.localTuples - tieTuples;
                    assignment.measureLocal(other, node, true);
                    nodeBytes -= assignment.localBytes + tieBytes;
                    nodeTuples -= assignment.localTuples + tieTuples;
                }
                atHome = level(home, other, unit, homeBytes, homeTuples, width);
                if (relieving && atHome - unitCosts(home, other, unit) >= assignment.penaltyOf(home)) {
                    continue;
                }
                rise = atHome
                        + level(node, unit, other, nodeBytes, nodeTuples, width)
                        - penalties
                        - perByte * (homeBytes + nodeBytes);
            }
            rise += fixed;
            if (rise >= bestRise) {
                continue;
            }
            own = Double.isNaN(own) ? delay(unit, home, node) : own;
            rise += own + (other == none ? 0 : delay(other, node, home));
            rise += rise < bestRise
                    ? tallyRise(unit, home, node) + (other == none ? 0 : tallyRise(other, node, home))
                    : 0;
            if (rise < bestRise && !isForbidden(unit, other, home, node)) {
                bestRise = rise;
                bestUnit = unit;
                bestOther = other;
                bestNode = node;
            }
        }
    }

    /** The unit that a resident stands for, or -1 if it is a later member of a whole lane. */
    private int candidate(int vertex) {
        int unit = assignment.unitAt(vertex);
        return unit == vertex || units.first(unit) == vertex ? unit : -1;
    }

    /** A node's penalty, and the change in its unit costs, over the first columns once one unit has replaced another. */
    private double level(int node, int in, int out, double moreBytes, double moreTuples, int endColumn) {
        double level = 0;
        for (int column = 0, cell = node * width; column < endColumn; column++, cell++) {
            double change = units.amount[in * width + column]
                    - units.amount[out * width + column]
                    - (columns.perLocalByte[column] * moreBytes + columns.perLocalTuple[column] * moreTuples);
            level += assignment.rows.unitCost[cell] * change
                    + assignment.penalty(cell, assignment.used[cell] + change - assignment.limit[cell]);
        }
        return level;
    }

    /** The part of {@link #level} that is no penalty, less a margin for round-off. */
    private double unitCosts(int node, int in, int out) {
        double cost = -1e-9;
        for (int column = 0, cell = node * width; column < columns.firstTraffic; column++, cell++) {
            cost += assignment.rows.unitCost[cell]
                    * (units.amount[in * width + column] - units.amount[out * width + column]);
        }
        return cost;
    }

    private double fixedCosts(int unit, int home, int node) {
        return (assignment.residents[node].isEmpty() ? assignment.rows.fixedCost[node] : 0)
                - (assignment.residents[home].size() == units.length(unit) ? assignment.rows.fixedCost[home] : 0);
    }

    /** Sets what two units on different nodes exchange, which stays remote when they trade places. */
    private void measureTie(int unit, int other) {
        tieBytes = 0;
        tieTuples = 0;
        if (units.job(unit) != units.job(other)) {
            return;
        }
        for (int edge = partners.firstEdge[unit]; edge < partners.firstEdge[unit + 1]; edge++) {
            if (partners.other[edge] == other || units.laneOf[partners.other[edge]] == other) {
                tieBytes += Math.abs(partners.flow[edge]);
                tieTuples += partners.edgeTuples[edge];
            }
        }
        for (int a = partners.firstEnd[unit]; a < partners.firstEnd[unit + 1]; a++) {
            for (int b = partners.firstEnd[other]; b < partners.firstEnd[other + 1]; b++) {
                if (partners.bundle[a] == partners.bundle[b]) {
                    double share =
                            partners.sending[a] * partners.receiving[b] + partners.receiving[a] * partners.sending[b];
                    tieBytes += share * partners.bundleBytes[partners.bundle[a]];
                    tieTuples += share * partners.bundleTuples[partners.bundle[a]];
                }
            }
        }
    }

    /** A guess at what a move costs in the latency of the unit's job, as if the unit were critical. */
    private double delay(int unit, int from, int to) {
        int job = units.job(unit);
        if (!state.latencies.counts(job)) {
            return 0;
        }
        Network network = graph.network;
        double[] speed = assignment.rows.speed;
        double seconds = Math.max(0, units.service[unit] * (1 / speed[to] - 1 / speed[from]));
        if (network.rackOf[from] != network.rackOf[to]) {
            seconds += Math.max(0, network.crossRackLatency - network.rackLatency);
        }
        assignment.measureLocal(unit, from, true);
        boolean splitsLane = unit < graph.vertexCount && assignment.unitAt(unit) != unit;
        if (splitsLane || assignment.localBytes > 0.999 * (partners.sent[unit] + partners.received[unit])) {
            seconds += network.rackLatency;
        }
        double late = (state.latencies.latency[job] + seconds) / graph.maxLatency[job] - 1;
        return assignment.rows.weights.perSecond * seconds
                + (late > 0 && seconds > 0 ? state.latencies.penaltyWeight[job] * Math.min(1, late) : 0);
    }

    private double tallyRise(int unit, int from, int to) {
        double penalty = state.sideRules.tallyRise(unit, from, to);
        return penalty + state.sideRules.objectiveRise;
    }

    /** Each is judged as if the other stayed, which is too strict only where a rule counts both. */
    private boolean isForbidden(int unit, int other, int home, int node) {
        if (other != none && units.counted[unit] && units.counted[other] && units.job(unit) == units.job(other)) {
            return assignment.rows.misfits(unit, node) + assignment.rows.misfits(other, home) > 0;
        }
        return state.sideRules.forbids(unit, node) || (other != none && state.sideRules.forbids(other, home));
    }
}
