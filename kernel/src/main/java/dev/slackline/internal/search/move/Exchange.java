package dev.slackline.internal.search.move;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.problem.Columns;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.Partners;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.search.state.Assignment;
import dev.slackline.internal.search.state.SearchState;
import dev.slackline.internal.search.state.Territory;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.IndexedSet;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * Shifts a unit to another node, or swaps it with a unit there: the best of many. Their prices are exact but for the latency,
 * which is a guess at what it may lose. The one that is made is priced exactly.
 */
public final class Exchange implements Move {
    /** How many of an overfull node's residents are tried, and against how many of another node's. */
    private static final int UNITS_TRIED = 4;

    private static final int MOST_RESIDENTS = 48;

    /** The factor on the exchanges that a repair prices where no tuple flows, since any node is then as likely to help. */
    private static final double BREADTH_OF_A_PACKING = 4;

    /** The optimistic estimate of an exchange's gain, as a share of its job's latency. */
    private static final double HOPED_SHARE = 0.5;

    private final SearchState state;
    private final Assignment assignment;
    private final Units units;
    private final Partners partners;
    private final Columns columns;
    private final Graph graph;
    private final Territory territory;
    private final Focus focus;
    private final NearNodes near;
    private final Rng rng;
    private final int width;
    private final int[] tried = new int[UNITS_TRIED];

    /** The unit that stands for none, in a shift. */
    private final int none;

    /** Whether an exchange must lessen the penalty of the node that the unit leaves. */
    private boolean relieving;

    /** How many of the target's residents are tried in a swap. */
    private int mostSwaps;

    private int priced;

    private double bestRise;
    private int bestUnit;
    private int bestOther;
    private int bestNode;

    /** Set by {@link #measureTie}. */
    private double tieBytes;

    private double tieTuples;

    public Exchange(SearchState state, Focus focus, Rng rng) {
        this.state = state;
        this.focus = focus;
        this.rng = rng;
        assignment = state.assignment;
        units = state.units;
        partners = units.partners;
        columns = units.columns;
        graph = units.graph;
        territory = state.territory;
        near = new NearNodes(assignment, territory.open, rng);
        width = columns.count;
        none = units.count;
    }

    /**
     * Tries one unit on one node. The gain in its job's latency is unknown, so HOPED_SHARE of that latency is assumed.
     */
    @Override
    public boolean make(double threshold) {
        Weights weights = assignment.rows.weights;
        int vertex = focus.vertex(true);
        int partner = weights.perSecond > 0 && rng.below(2) == 0 ? state.latencies.latestParent(vertex) : -1;
        if (partner >= 0 && rng.below(2) == 0) {
            int child = vertex;
            vertex = partner;
            partner = child;
        }
        int unit = rng.below(8) == 0 ? vertex : assignment.unitAt(vertex);
        int target = partner >= 0 ? assignment.nodeOf[partner] : target(unit, vertex);
        if (target == assignment.nodeOf[vertex] || !territory.open.contains(target)) {
            target = rng.below(8) == 0 ? territory.open.pick(rng) : territory.openNear(assignment.nodeOf[vertex], rng);
        }
        begin(
                threshold
                        - state.objective()
                        + HOPED_SHARE * weights.perDelay * state.latencies.latency[units.job(unit)],
                false);
        consider(unit, target, rng.below(1 << 16));
        return applyBest();
    }

    /** A vertex's home, a partner's, or its own. */
    private int target(int unit, int vertex) {
        int node = assignment.nodeOf[vertex];
        Migrations migrations = units.migrations;
        if (migrations != null && migrations.isMove(vertex, node) && rng.below(2) == 0) {
            return migrations.home[vertex];
        }
        return rng.below(2) == 0 ? assignment.nodeOf[partners.draw(unit, vertex, rng)] : node;
    }

    /** Makes an exchange that lowers the cost and an overfull node's penalty, uncommitted. Returns whether it has found one. */
    boolean relieve(int node) {
        IntArrayList held = assignment.residents[node];
        int count = 0;
        boolean nearnessCounts = false;
        for (int k = 0, first = rng.below(held.size()); k < Math.min(held.size(), UNITS_TRIED); k++) {
            int vertex = held.getInt(held.size() <= UNITS_TRIED ? (first + k) % held.size() : rng.below(held.size()));
            tried[count++] = rng.below(8) == 0 ? vertex : assignment.unitAt(vertex);
            nearnessCounts |= state.latencies.counts(graph.applicationOf[vertex]);
        }
        if (nearnessCounts && rng.below(4) != 0) {
            near.start(node);
        } else {
            near.startAnywhere();
        }
        double breadth = graph.flows ? 1 : BREADTH_OF_A_PACKING;
        double least = breadth * state.parameters.get(Parameters.Name.LEAST_PRICED);
        double most = breadth * state.parameters.get(Parameters.Name.MOST_PRICED);
        begin(-1e-9, true);
        int first = rng.below(1 << 16);
        for (; priced < (bestUnit == none ? most : least); priced++) {
            int target = priced < least ? near.nextOfAny() : near.next();
            if (target == NearNodes.END) {
                break;
            }
            for (int at = 0; at < count; at++) {
                consider(tried[at], target, first);
            }
        }
        return applyBest();
    }

    /** Makes the best shift of one vertex from some nodes to others, if it lowers the cost. That vertex joins those to pass over. */
    boolean shiftBest(int[] sources, int[] targets, IndexedSet passedOver) {
        begin(-1e-9, false);
        mostSwaps = 0;
        for (int source : sources) {
            IntArrayList held = assignment.residents[source];
            for (int at = 0; at < held.size(); at++) {
                for (int k = 0; k < targets.length && !passedOver.contains(held.getInt(at)); k++) {
                    consider(held.getInt(at), targets[k], 0);
                }
            }
        }
        return bestUnit != none && passedOver.add(bestUnit) && applyBest();
    }

    /** Makes the best exchange of a few of one node's residents with another node, if it keeps the cost under the threshold. */
    boolean between(int source, int target, double threshold) {
        IntArrayList held = assignment.residents[source];
        begin(threshold - state.objective(), false);
        for (int k = Math.min(held.size(), UNITS_TRIED); k > 0; k--) {
            int vertex = held.getInt(rng.below(held.size()));
            consider(rng.below(2) == 0 ? vertex : assignment.unitAt(vertex), target, rng.below(1 << 16));
        }
        return applyBest();
    }

    /** Makes a unit's best exchange with a node, if that raises the cost by less than so much. */
    boolean toNode(int unit, int target, double mostRise) {
        begin(mostRise, false);

        consider(unit, target, rng.below(1 << 16));
        return applyBest();
    }

    private void begin(double mostRise, boolean onlyRelieving) {
        bestRise = mostRise;
        relieving = onlyRelieving;
        mostSwaps = MOST_RESIDENTS;
        bestUnit = none;
        priced = 0;
    }

    private boolean applyBest() {
        if (bestUnit == none) {
            return false;
        }
        int home = assignment.nodeOfUnit(bestUnit);
        state.unassign(bestUnit);
        if (bestOther != none) {
            state.move(bestOther, home);
        }
        state.assign(bestUnit, bestNode);
        return true;
    }

    /** Prices a unit's shift to another node and its swaps with the residents there, from the one at {@code start} on. */
    private void consider(int unit, int node, int start) {
        int home = assignment.nodeOfUnit(unit);
        if (home == node || !territory.owns(unit)) {
            return;
        }
        double perByte = assignment.rows.weights.perRemoteByte;
        boolean local = perByte > 0 || columns.countTraffic;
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
        double ofTraffic = penaltyOfTraffic(home) + penaltyOfTraffic(node) + perByte * (bytesThere - bytesAtHome);
        double ownMoves = state.priceOfMoves(unit, node) - state.priceOfMoves(unit, home);
        double ownHope = state.tallies.mostGain(unit);
        double ownDelay = relieving || assignment.rows.weights.perDelay == 0 ? Double.NaN : 0;
        int[] held = assignment.residents[node].elements();
        int count = assignment.residents[node].size();
        int tries = Math.min(count, mostSwaps);
        for (int k = -1, at = count == 0 ? 0 : start % count; k < tries; k++, at = at + 1 >= count ? 0 : at + 1) {
            int other = k < 0 ? none : candidate(held[at]);
            if (other < 0) {
                continue;
            }
            priced++;
            assignment.steps += 2 + columns.firstTraffic;
            // Without the traffic this is a lower bound, if all of the other's were to become local.
            double rise = assignment.rise(home, node, other, unit, 0, 0, columns.firstTraffic);
            if (relieving && !columns.countTraffic && assignment.penaltyRise > -1e-9) {
                continue;
            }
            double fixed = ownMoves
                    + (other == none
                            ? fixedCosts(unit, home, node)
                            : state.priceOfMoves(other, home) - state.priceOfMoves(other, node));
            rise += assignment.rise(node, home, unit, other, 0, 0, columns.firstTraffic) + fixed;
            double hope = ownHope + (other == none ? 0 : state.tallies.mostGain(other));
            double mostGain = hope + (other == none ? 0 : perByte * (partners.sent[other] + partners.received[other]));
            if (rise - ofTraffic - mostGain >= bestRise && !graph.dimensions.cpu.remote) {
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
                rise = assignment.rise(home, node, other, unit, homeBytes, homeTuples, width);
                if (relieving && assignment.penaltyRise > -1e-9) {
                    continue;
                }
                rise += assignment.rise(node, home, unit, other, nodeBytes, nodeTuples, width)
                        + fixed
                        - perByte * (homeBytes + nodeBytes);
            }
            if (rise - hope < bestRise) {
                ownDelay = Double.isNaN(ownDelay) ? delay(unit, home, node) : ownDelay;
                keepIfBest(unit, node, other, rise + ownDelay + (other == none ? 0 : delay(other, node, home)), hope);
            }
        }
    }

    private void keepIfBest(int unit, int node, int other, double rise, double hope) {
        if (rise - hope < bestRise && (other == none || territory.owns(other))) {
            state.probe(unit, node, other == none ? -1 : other);
            assignment.steps += 20;
            if (rise + state.penaltyRise + state.objectiveRise < bestRise) {
                bestRise = rise + state.penaltyRise + state.objectiveRise;
                bestUnit = unit;
                bestOther = other;
                bestNode = node;
            }
        }
    }

    /** The unit that a resident stands for, or -1 if it is a later member of a whole lane. */
    private int candidate(int vertex) {
        int unit = assignment.unitAt(vertex);
        return units.first(unit) == vertex ? unit : -1;
    }

    private double penaltyOfTraffic(int node) {
        double penalty = 0;
        for (int column = columns.firstTraffic; column < width; column++) {
            penalty += assignment.overflows.penalty(node * width + column);
        }
        return penalty;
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
        NodeRows rows = assignment.rows;
        double seconds = Math.max(0, rows.unitService(unit, to) - rows.unitService(unit, from))
                + units.neighbourhoods.detour(from, to);
        assignment.measureLocal(unit, from, true);
        boolean splitsLane = unit < graph.vertexCount && assignment.unitAt(unit) != unit;
        if (splitsLane || assignment.localBytes > 0.999 * (partners.sent[unit] + partners.received[unit])) {
            seconds += units.neighbourhoods.of(from).gap();
        }
        return state.latencies.priceOfDelay(job, seconds);
    }
}
