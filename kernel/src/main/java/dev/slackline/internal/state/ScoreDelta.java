package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Rule;

/**
 * The exact effect of a move on the sums and on every rule but the service levels, without making it. The caller
 * describes the move with the {@code add} methods, and {@link #applyTo} writes it into a score. Nothing allocates.
 */
public final class ScoreDelta {
    private final Loads loads;
    private final Dimensions dimensions;

    /** By rank: the change in the excess, and in the number of places that break the rule. */
    private final double[] excess;

    private final int[] violations;
    private final double[] sums;
    private final boolean anyIneligible;
    private boolean anyExcess;

    public ScoreDelta(Loads loads) {
        this.loads = loads;
        dimensions = loads.graph.dimensions;
        excess = new double[dimensions.rules.size()];
        anyIneligible = dimensions.applicable.contains(Rule.ELIGIBILITY);
        violations = new int[excess.length];
        sums = new double[dimensions.perRemoteByte.length];
    }

    /** Adds the {@link Rule.Kind#INSTANCE} rules of a vertex that joins a node (sign 1) or leaves it (sign -1). */
    public void addVertex(int vertex, int node, double service, int sign) {
        if (anyIneligible) {
            addOverflow(Rule.ELIGIBILITY, sign, loads.graph.isEligible(vertex, node) ? 0 : 1);
        }
        addOverflow(Rule.THREAD, sign, loads.graph.threadOverflow(vertex, service));
    }

    /** Adds every dimension and cost of two different nodes. */
    public void addNodes(NodeChange a, NodeChange b) {
        addNode(a);
        addNode(b);
        if (a.touchedCount + b.touchedCount > 0) {
            addResources(a, b, true);
            addResources(b, a, false);
        }
        for (int sum = 0; sum < sums.length; sum++) {
            sums[sum] += dimensions.perRemoteByte[sum] * (a.sent + b.sent);
        }
        for (ImbalanceSums imbalance : loads.imbalances) {
            Dimension row = imbalance.row.dimension;
            sums[imbalance.figure.index] +=
                    imbalance.valueWith(a.node, loads.usedAfter(row, a), b.node, loads.usedAfter(row, b))
                            - imbalance.value();
        }
    }

    /** Adds the whole change in the bytes a second over a channel. At most once for each channel. */
    public void addChannel(int channel, double bytes) {
        double before = loads.traffic.overChannel(channel);
        for (Dimension link : dimensions.links) {
            addOverflow(link.rule, -1, link.overflow(channel, before));
            addOverflow(link.rule, 1, link.overflow(channel, before + bytes));
        }
    }

    /** Adds to the excess of a {@link Rule.Kind#COUNT} rule. */
    public void addCount(Rule rule, long change) {
        excess[rule.rank] += (double) change;
        violations[rule.rank] += (int) change;
        anyExcess |= change != 0;
    }

    /** Turns the present score into that after the move, and forgets the move. */
    public void applyTo(Score score) {
        for (int sum = 0; sum < sums.length; sum++) {
            double value = score.sums[sum] + sums[sum];
            score.sums[sum] = value > 0 ? value : 0;
            sums[sum] = 0;
        }
        if (anyExcess) {
            for (int rank : dimensions.placementRanks) {
                boolean holds = loads.excess.terms(rank) + loads.affinity.excess(rank) + violations[rank] == 0;
                score.excess[rank] = holds ? 0 : Math.max(Double.MIN_NORMAL, score.excess[rank] + excess[rank]);
                excess[rank] = 0;
                violations[rank] = 0;
            }
            anyExcess = false;
        }
    }

    private void addNode(NodeChange change) {
        int node = change.node;
        int residents = loads.residents.count(node) + change.residents;
        Dimension cpu = dimensions.cpu;
        double load = loads.usedAfter(cpu, change);
        double sent = loads.traffic.sent(node) + change.sent;
        double received = loads.traffic.received(node) + change.received;
        double tuples = loads.traffic.tuples(node) + change.tuples;
        Dimension[] rows = loads.unshared;
        for (int k = 0; k < rows.length; k++) {
            Dimension row = rows[k];
            double used = row == cpu ? load : row.ofTraffic(sent, received, tuples);
            double before = loads.overflow[node * rows.length + k];
            if (before > 0 || used > row.capacity[node]) {
                addOverflow(row.rule, -1, before);
                addOverflow(row.rule, 1, residents > 0 ? row.overflow(node, used) : 0);
            }
        }
        NodeCost[] costs = dimensions.costs;
        for (int k = 0; k < costs.length; k++) {
            double used = costs[k].dimension == cpu ? load : loads.usedAfter(costs[k].dimension, change);
            double after = costs[k].of(node, loads.stateOf[node], residents, used);
            sums[costs[k].figure.index] += after - loads.sums.counted[node * costs.length + k];
        }
    }

    /** A place that both nodes share takes both changes at once, on the first call that touches it. */
    private void addResources(NodeChange change, NodeChange other, boolean first) {
        int node = change.node;
        for (int k = 0; k < change.touchedCount; k++) {
            Dimension row = change.touched[k];
            boolean shared = row.placeOf[node] == row.placeOf[other.node] && other.touches(row);
            if (first || !shared) {
                double after = loads.usedAfter(row, change) + (shared ? other.demand(row) : 0);
                addOverflow(row.rule, -1, row.overflow(node, loads.used(row, node)));
                addOverflow(row.rule, 1, row.overflow(node, after));
            }
        }
    }

    private void addOverflow(Rule rule, int sign, double overflow) {
        if (overflow > 0) {
            excess[rule.rank] += sign * overflow;
            violations[rule.rank] += sign;
            anyExcess = true;
        }
    }
}
