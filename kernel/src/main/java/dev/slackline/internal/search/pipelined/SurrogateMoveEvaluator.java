package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.AffinityCounts;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import org.jspecify.annotations.Nullable;

/** Prices moves and exchanges of parcels in the annealer's stand-in objective, limits included, and makes them. */
final class SurrogateMoveEvaluator {
    /** What breaking eligibility or the thread limit costs, in stakes: more than any gain. */
    private static final double FORBIDDEN = 1e7;

    private final Graph graph;
    private final Loads loads;
    private final SurrogateWeights weights;
    private final CapacityPenalties penalties;
    private final ContentionCost crowding;
    private final @Nullable BundleWeights bundleWeights;
    private final boolean linked;
    private double forbidden;
    private double badCompany;

    /** The change being priced on one node, its cost so far, and its part in the sums of {@link ContentionCost}. */
    private final NodeChange change;

    private double direct;
    private double time;
    private double timeBusy;

    SurrogateMoveEvaluator(Loads loads, SurrogateWeights weights) {
        this.loads = loads;
        this.weights = weights;
        graph = loads.graph;
        if (graph.dimensions.countsTuples) {
            throw new IllegalArgumentException("the groups sum the bytes that they exchange, and not the tuples");
        }
        penalties = new CapacityPenalties(loads);
        crowding = new ContentionCost(loads);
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
        badCompany = (20 * penaltyStiffness + 10 * hardPenaltyFactor) * costScale;
        if (graph.contention) {
            crowding.recount(weights);
        }
        if (bundleWeights != null) {
            bundleWeights.recount();
        }
    }

    /** The rise on a parcel's own node when it leaves. Add {@link #arrival} for the price of a move. */
    double departure(GroupSums parcel) {
        begin(parcel.group.home);
        add(parcel, -1);
        return price();
    }

    double arrival(GroupSums parcel, int node) {
        begin(node);
        add(parcel, 1);
        return price() + (parcel.counted ? badCompany * (double) companyRise(parcel, node) : 0);
    }

    /** The price of two parcels on different nodes changing places. */
    double exchange(GroupSums a, GroupSums b) {
        // Each parcel's pull takes the other to be staying, so that the edges between them seem to become local.
        b.connectivity.measureTieTo(a.group, b.group);
        double rise = 2 * b.connectivity.tieCost
                + replace(a, b, b.connectivity.tieBytes)
                + replace(b, a, b.connectivity.tieBytes);
        if (a.counted || b.counted) {
            long first = shiftCompany(a, a.group.home, b.group.home);
            rise += badCompany * (double) (first + companyRise(b, a.group.home));
            shiftCompany(a, b.group.home, a.group.home);
        }
        return rise;
    }

    /** Moves a parcel, whose sums stay valid and whose pull does not. */
    void move(GroupSums parcel, int node) {
        VertexGroup group = parcel.group;
        for (int k = 0; k < group.size; k++) {
            loads.move(group.members[k], node);
            if (bundleWeights != null) {
                bundleWeights.book(group.members[k], group.home, -1);
                bundleWeights.book(group.members[k], node, 1);
            }
        }
        if (graph.contention) {
            crowding.book(parcel, group.home, -1);
            crowding.book(parcel, node, 1);
        }
        group.home = node;
    }

    private double replace(GroupSums leaving, GroupSums coming, double tieBytes) {
        begin(leaving.group.home);
        add(leaving, -1);
        add(coming, 1);
        direct += weights.perByte * tieBytes;
        change.addTraffic(tieBytes, tieBytes, 0);
        return price();
    }

    private void begin(int node) {
        change.reset(node);
        direct = 0;
        time = 0;
        timeBusy = 0;
    }

    /** Adds to the change a group that joins the node (sign 1) or leaves it (sign -1). */
    private void add(GroupSums parcel, int sign) {
        int node = change.node;
        int kind = parcel.sumFor(node);
        GroupConnectivity connectivity = parcel.connectivity;
        double cost = connectivity.cost(node);
        double local = connectivity.bytesWith(node);
        if (bundleWeights != null) {
            for (int k = 0; k < parcel.group.size; k++) {
                cost += bundleWeights.cost(parcel.group.members[k], node);
                local += loads.traffic.bundledWith(parcel.group.members[k], node);
            }
        }
        if (!parcel.isEligibleFor(node)) {
            cost += forbidden;
        }
        cost += forbidden * Rule.overflow(parcel.busiest[kind], graph.rules.maxUtilization);
        direct += sign * (cost - weights.perByte * local) + (linked ? linkRise(connectivity, node, sign) : 0);
        time += sign * parcel.time[kind];
        timeBusy += sign * parcel.timeBusy[kind];
        change.busy += sign * parcel.busy[kind];
        change.squares += sign * parcel.squares[kind];
        change.residents += sign * parcel.group.size;
        change.addTraffic(sign * (connectivity.sent - local), sign * (connectivity.received - local), 0);
        NodeChange demands = parcel.demands;
        for (int k = 0; k < demands.touchedCount; k++) {
            change.addDemand(demands.touched[k], sign * demands.demand(demands.touched[k]));
        }
    }

    private double price() {
        int node = change.node;
        double ofTime = graph.contention
                ? crowding.rise(node, loads.increase(graph.dimensions.cpu, change), time, timeBusy, change.squares)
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

    private long companyRise(GroupSums parcel, int node) {
        long rise = shiftCompany(parcel, parcel.group.home, node);
        shiftCompany(parcel, node, parcel.group.home);
        return rise;
    }

    /** Moves a parcel in the counts of instances alone, and returns by how much their excess grew. */
    private long shiftCompany(GroupSums parcel, int from, int to) {
        AffinityCounts affinity = loads.affinity;
        long rise = 0;
        for (int k = 0; k < parcel.group.size; k++) {
            int operator = graph.operatorOf[parcel.group.members[k]];
            affinity.book(operator, from, -1);
            rise += affinity.harm(operator, to) - affinity.harm(operator, from);
            affinity.book(operator, to, 1);
        }
        return rise;
    }
}
