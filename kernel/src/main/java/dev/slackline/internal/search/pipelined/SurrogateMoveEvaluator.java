package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.AffinityCounts;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.Tallies;
import org.jspecify.annotations.Nullable;

/** Prices moves and exchanges of groups in the annealer's surrogate objective, limits included, and makes them. */
final class SurrogateMoveEvaluator {
    /** What breaking eligibility or the thread limit costs, in cost scales: more than any gain. */
    private static final double FORBIDDEN = 1e7;

    private final Graph graph;
    private final Loads loads;
    private final SurrogateWeights weights;
    private final CapacityPenalties penalties;
    private final ContentionCost contention;
    private final @Nullable BundleWeights bundleWeights;
    private final boolean linked;
    private double forbidden;
    private double affinityPenalty;

    /** The change being priced on one node, its cost so far, and its part in the sums of {@link ContentionCost}. */
    private final NodeChange change;

    private double direct;
    private double time;
    private double timeBusy;

    SurrogateMoveEvaluator(Loads loads, SurrogateWeights weights) {
        this.loads = loads;
        this.weights = weights;
        graph = loads.graph;

        penalties = new CapacityPenalties(loads);
        contention = new ContentionCost(loads);
        bundleWeights = graph.bundles.length == 0 ? null : new BundleWeights(loads, weights);
        linked = graph.dimensions.links.length > 0;
        change = new NodeChange(graph);
    }

    void reset() {
        penalties.reset();
    }

    /** Takes in new weights and updates the prices; see {@link CapacityPenalty#adjust}. */
    void adjust(double costScale, double penaltyStiffness, double hardPenaltyFactor) {
        penalties.adjust(costScale, penaltyStiffness, hardPenaltyFactor);
        forbidden = FORBIDDEN * costScale;
        affinityPenalty = (20 * penaltyStiffness + 10 * hardPenaltyFactor) * costScale;
        if (graph.contention) {
            contention.recount(weights);
        }
        if (bundleWeights != null) {
            bundleWeights.recount();
        }
    }

    /** The rise on a group's own node when it leaves. Add {@link #arrival} for the price of a move. */
    double departure(GroupSums moving) {
        begin(moving.group.home);
        add(moving, -1);
        return price();
    }

    double arrival(GroupSums moving, int node) {
        begin(node);
        add(moving, 1);
        return price() + (moving.counted ? countedRise(moving, node) : 0);
    }

    /** The price of two groups on different nodes changing places. */
    double exchange(GroupSums a, GroupSums b) {
        // Each group's connectivity takes the other to be staying, so that the edges between them seem to become local.
        b.connectivity.measureTieTo(a.group, b.group);
        double rise = 2 * b.connectivity.tieCost + replace(a, b, b.connectivity) + replace(b, a, b.connectivity);
        if (a.counted || b.counted) {
            double first = moveCounts(a, a.group.home, b.group.home);
            rise += first + countedRise(b, a.group.home);
            moveCounts(a, b.group.home, a.group.home);
        }
        return rise;
    }

    /** Moves a group, whose sums stay valid and whose connectivity does not. */
    void move(GroupSums moving, int node) {
        VertexGroup group = moving.group;
        for (int k = 0; k < group.size; k++) {
            loads.move(group.members[k], node);
            if (bundleWeights != null) {
                bundleWeights.update(group.members[k], group.home, -1);
                bundleWeights.update(group.members[k], node, 1);
            }
        }
        if (graph.contention) {
            contention.update(moving, group.home, -1);
            contention.update(moving, node, 1);
        }
        group.home = node;
    }

    private double replace(GroupSums leaving, GroupSums coming, GroupConnectivity tie) {
        begin(leaving.group.home);
        add(leaving, -1);
        add(coming, 1);
        direct += weights.perByte * tie.tieBytes;
        change.addTraffic(tie.tieBytes, tie.tieBytes, 2 * tie.tieTuples);
        return price();
    }

    private void begin(int node) {
        change.reset(node);
        direct = 0;
        time = 0;
        timeBusy = 0;
    }

    /** Adds to the change a group that joins the node (sign 1) or leaves it (sign -1). */
    private void add(GroupSums moving, int sign) {
        int node = change.node;
        int kind = moving.sumFor(node);
        GroupConnectivity connectivity = moving.connectivity;
        double cost = connectivity.cost(node);
        double local = connectivity.bytesWith(node);
        if (bundleWeights != null) {
            for (int k = 0; k < moving.group.size; k++) {
                cost += bundleWeights.cost(moving.group.members[k], node);
                local += loads.traffic.bundledWith(moving.group.members[k], node);
            }
        }
        if (!moving.isEligibleFor(node)) {
            cost += forbidden;
        }
        cost += forbidden * Rule.overflow(moving.fullest[kind], graph.threadLimit(moving.group.members[0]));
        direct += sign * (cost - weights.perByte * local) + (linked ? linkRise(connectivity, node, sign) : 0);
        time += sign * moving.time[kind];
        timeBusy += sign * moving.timeBusy[kind];
        change.busy += sign * moving.busy[kind];
        change.squares += sign * moving.squares[kind];
        change.residents += sign * moving.group.size;
        change.addTraffic(
                sign * (connectivity.sent - local),
                sign * (connectivity.received - local),
                graph.dimensions.countsTuples ? sign * remoteTuples(moving, node) : 0);
        NodeChange demands = moving.demands;
        for (int k = 0; k < demands.touchedCount; k++) {
            change.addDemand(demands.touched[k], sign * demands.demand(demands.touched[k]));
        }
    }

    /** The group's remote tuples come to the node, and those that its partners there exchanged with it are remote no more. */
    private double remoteTuples(GroupSums moving, int node) {
        double local = moving.connectivity.tuplesWith(node);
        for (int k = 0; bundleWeights != null && k < moving.group.size; k++) {
            local += loads.traffic.tuplesBundledWith(moving.group.members[k], node);
        }
        return moving.connectivity.tuples - 2 * local;
    }

    private double price() {
        int node = change.node;
        double ofTime = graph.contention
                ? contention.rise(node, loads.increase(graph.dimensions.cpu, change), time, timeBusy, change.squares)
                : time;
        double rise = penalties.plusRise(direct + ofTime, change);
        int residents = loads.residents.count(node);
        double before = 0;
        double after = 0;
        for (NodeCost cost : weights.costs) {
            double weight = weights.ofSum[cost.figure.index];
            double used = loads.used(cost.dimension, node);
            double usedAfter = used + loads.increase(cost.dimension, change);
            before += weight * cost.linear(node, loads.stateOf[node], residents, used);
            after += weight * cost.linear(node, loads.stateOf[node], residents + change.residents, usedAfter);
        }
        return rise + (after - before);
    }

    private double linkRise(GroupConnectivity connectivity, int node, int sign) {
        double rise = 0;
        for (int k = 0; k < connectivity.nodeCount; k++) {
            int channel = graph.network.channel(node, connectivity.nodes[k]);
            if (channel >= 0) {
                rise += penalties.linkRise(channel, sign * connectivity.bytesWith(connectivity.nodes[k]));
            }
        }
        return rise;
    }

    private double countedRise(GroupSums moving, int node) {
        double rise = moveCounts(moving, moving.group.home, node);
        moveCounts(moving, node, moving.group.home);
        return rise;
    }

    /** Moves a group in the counts of instances and in the tallies alone, and returns by how much their cost grew. */
    private double moveCounts(GroupSums moving, int from, int to) {
        AffinityCounts affinity = loads.affinity;
        long rise = 0;
        for (int k = 0; k < moving.group.size; k++) {
            int operator = graph.operatorOf[moving.group.members[k]];
            affinity.update(operator, from, -1);
            rise += affinity.harm(operator, to) - affinity.harm(operator, from);
            affinity.update(operator, to, 1);
        }
        return affinityPenalty * (double) rise + (loads.tallies.any ? moveTallies(moving, to) : 0);
    }

    private double moveTallies(GroupSums moving, int to) {
        Tallies tallies = loads.tallies;
        double before = affinityPenalty * tallies.declaredExcess() + tallies.declaredCost(weights.ofTally);
        for (int k = 0; k < moving.group.size; k++) {
            tallies.put(moving.group.members[k], to);
        }
        return affinityPenalty * tallies.declaredExcess() + tallies.declaredCost(weights.ofTally) - before;
    }
}
