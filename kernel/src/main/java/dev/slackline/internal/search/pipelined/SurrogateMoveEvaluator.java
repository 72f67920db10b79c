package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.AffinityCounts;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;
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

    /** The change being priced on one node. */
    private double direct;

    private double busy;
    private double squares;
    private double time;
    private double timeBusy;
    private double sent;
    private double received;
    private int residents;
    private final double[] demand;

    SurrogateMoveEvaluator(Loads loads, SurrogateWeights weights) {
        this.loads = loads;
        this.weights = weights;
        graph = loads.graph;
        penalties = new CapacityPenalties(loads);
        crowding = new ContentionCost(loads);
        bundleWeights = graph.bundles.length == 0 ? null : new BundleWeights(loads, weights);
        linked = Arrays.stream(graph.network.linkBandwidth).anyMatch(Double::isFinite);
        demand = new double[graph.rules.supply.length];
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
        add(parcel, parcel.group.home, -1);
        return settle(parcel.group.home);
    }

    double arrival(GroupSums parcel, int node) {
        add(parcel, node, 1);
        return settle(node) + (parcel.counted ? badCompany * (double) companyRise(parcel, node) : 0);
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
        int node = leaving.group.home;
        add(leaving, node, -1);
        add(coming, node, 1);
        direct += weights.perByte * tieBytes;
        sent += tieBytes;
        received += tieBytes;
        return settle(node);
    }

    /** Adds to the change on a node a parcel that joins it (sign 1) or leaves it (sign -1). */
    private void add(GroupSums parcel, int node, int sign) {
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
        busy += sign * parcel.busy[kind];
        squares += sign * parcel.squares[kind];
        time += sign * parcel.time[kind];
        timeBusy += sign * parcel.timeBusy[kind];
        sent += sign * (connectivity.sent - local);
        received += sign * (connectivity.received - local);
        residents += sign * parcel.group.size;
        for (int resource = 0; resource < demand.length; resource++) {
            demand[resource] += sign * parcel.demand[resource];
        }
    }

    /** Prices the change on a node, and forgets it. */
    private double settle(int node) {
        double load = loads.load(node);
        double rise = direct
                + (graph.contention ? crowding.rise(node, busy, time, timeBusy, squares) : time)
                + penalties.cpu.rise(node, load, busy)
                + penalties.sending.rise(node, loads.traffic.sent(node), sent)
                + penalties.receiving.rise(node, loads.traffic.received(node), received);
        for (int resource = 0; resource < demand.length; resource++) {
            rise += penalties.resources[resource].rise(node, loads.used(resource, node), demand[resource]);
            demand[resource] = 0;
        }
        if (weights.perWatt > 0 || weights.perNode > 0) {
            int before = loads.residents.count(node);
            rise += upkeep(node, before + residents, load + busy) - upkeep(node, before, load);
        }
        direct = 0;
        busy = 0;
        squares = 0;
        time = 0;
        timeBusy = 0;
        sent = 0;
        received = 0;
        residents = 0;
        return rise;
    }

    /** Power goes on rising past full load here, or overload would look free. */
    private double upkeep(int node, int held, double load) {
        Nodes nodes = graph.nodes;
        int state = loads.stateOf[node];
        double watts = held > 0 || nodes.staysOn[node]
                ? nodes.idlePower[node][state] + nodes.loadPower[node][state] * load / nodes.cores[node]
                : 0;
        return weights.perWatt * watts + (held > 0 ? weights.perNode : 0);
    }

    private double linkRise(GroupConnectivity connectivity, int node, int sign) {
        double rise = 0;
        for (int k = 0; k < connectivity.nodeCount; k++) {
            int channel = graph.network.channel(node, connectivity.nodes[k]);
            if (channel >= 0) {
                rise += penalties.links.rise(
                        channel >> 1,
                        penalties.overLink(channel >> 1),
                        sign * connectivity.bytesWith(connectivity.nodes[k]));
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
