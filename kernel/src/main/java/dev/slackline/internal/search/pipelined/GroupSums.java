package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.state.SpeedClasses;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** A group, with the sums that pricing it on any node needs. Those that depend on speed are made once per kind of node. */
final class GroupSums {
    final VertexGroup group;
    final GroupConnectivity connectivity;

    /** The members' demands. */
    final NodeChange demands;

    /** Whether a member is subject to a rule that counts instances, or to a tally. */
    boolean counted;

    /** By kind: the members' busy, its squares, their greatest fill, their weighted time, and that times their busy. */
    final double[] busy;

    final double[] squares;
    final double[] fullest;
    final double[] time;
    final double[] timeBusy;

    private final Graph graph;
    private final Loads loads;
    private final SurrogateWeights weights;
    private final int[] kindOf;
    private final long[] summedFor;
    private long version;

    /** One operator for each set of eligible nodes among the members, if that is neither all nodes nor none. */
    private final IntArrayList restricted = new IntArrayList();

    GroupSums(Loads loads, Adjacency neighbours, SurrogateWeights weights, SpeedClasses kinds, Rng rng) {
        this.loads = loads;
        this.weights = weights;
        graph = loads.graph;
        kindOf = kinds.of;
        group = new VertexGroup(loads, neighbours, weights, rng);
        connectivity = new GroupConnectivity(loads, neighbours, weights);
        demands = new NodeChange(graph);
        busy = new double[kindOf.length];
        squares = new double[kindOf.length];
        fullest = new double[kindOf.length];
        time = new double[kindOf.length];
        timeBusy = new double[kindOf.length];
        summedFor = new long[kindOf.length];
    }

    /** Takes in the group as it now is. Returns the steps that this took. */
    int refresh() {
        version++;
        connectivity.clear();
        demands.reset(group.home);
        restricted.clear();
        counted = false;
        int steps = 10;
        for (int k = 0; k < group.size; k++) {
            steps += 10 + connectivity.add(group.members[k], group);
            addRules(graph.operatorOf[group.members[k]]);
            counted |= loads.tallies.concerns(group.members[k]);
        }
        return steps;
    }

    boolean isEligibleFor(int node) {
        for (int k = 0; k < restricted.size(); k++) {
            if (!graph.rules.isEligible(restricted.getInt(k), node)) {
                return false;
            }
        }
        for (int k = 0; graph.rules.cordons.isOccupied(node) && k < group.size; k++) {
            if (!graph.isEligible(group.members[k], node)) {
                return false;
            }
        }
        return true;
    }

    /** Makes the sums for a node's kind if they are not made yet, and returns that kind. */
    int sumFor(int node) {
        int kind = kindOf[node];
        if (summedFor[kind] != version) {
            summedFor[kind] = version;
            sum(kind, node);
        }
        return kind;
    }

    private void sum(int kind, int node) {
        double allBusy = 0;
        double allSquares = 0;
        double mostFill = 0;
        double allTime = 0;
        double allTimeBusy = 0;
        for (int k = 0; k < group.size; k++) {
            int vertex = group.members[k];
            double service = loads.serviceOn(vertex, node);
            double own = graph.busy(vertex, service);
            double weighted = weights.ofVertex[vertex] * graph.queued(vertex, service);
            allBusy += own;
            allSquares += own * own;
            double fill = graph.fill(vertex, service);
            mostFill = fill > mostFill ? fill : mostFill;
            allTime += weighted;
            allTimeBusy += weighted * own;
        }
        busy[kind] = allBusy;
        squares[kind] = allSquares;
        fullest[kind] = mostFill;
        time[kind] = allTime;
        timeBusy[kind] = allTimeBusy;
    }

    private void addRules(int operator) {
        Rules rules = graph.rules;
        demands.addDemands(operator, 1);
        counted |= rules.counted[operator];
        int[] eligible = rules.eligibleNodes[operator];
        if (eligible.length < kindOf.length
                && eligible.length > 0
                && (restricted.isEmpty() || rules.eligibleNodes[restricted.topInt()] != eligible)) {
            restricted.add(operator);
        }
    }
}
