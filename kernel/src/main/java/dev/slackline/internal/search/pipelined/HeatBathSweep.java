package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.SpeedClasses;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import java.util.stream.IntStream;

/** One sweep over the vertices at one temperature: each group in turn draws its next node by the heat-bath rule. */
final class HeatBathSweep {
    private static final int NOISE_BITS = 10;

    /** Quantiles of the Gumbel distribution: the least of cost less such noise is a draw from the Boltzmann distribution. */
    private static final double[] NOISE = IntStream.range(0, 1 << NOISE_BITS)
            .mapToDouble(k -> -StrictMath.log(-StrictMath.log((k + 0.5) / (1 << NOISE_BITS))))
            .toArray();

    private static final double LEAST_LOOSENESS = 0.06;
    private static final double LOOSENESS_RANGE = StrictMath.log(60);
    private static final double LARGEST_GROUP_IN_NODES = 1.5;

    /** The chances that a sweep moves single vertices only, and that it ends by exchanging whole nodes. */
    private static final double SINGLES_CHANCE = 0.15;

    private static final double EXCHANGE_CHANCE = 0.03;

    private static final int MOST_CANDIDATES = 8;
    private static final int STEPS_PER_CANDIDATE = 8;
    private static final int STEPS_PER_MOVE = 30;

    private final Graph graph;
    private final Loads loads;
    private final SurrogateMoveEvaluator surrogate;
    private final PathLengthCheck pathCheck;
    private final MigrationPrice moves;
    private final Rng rng;
    private final GroupSums moving;
    private final GroupSums counterpart;
    private final Buckets nodesByRack;

    private int next;
    private int roundMark;
    private double temperature;
    private double looseness;
    private int mostMembers;
    private long steps;

    HeatBathSweep(
            Loads loads,
            SurrogateWeights weights,
            SurrogateMoveEvaluator surrogate,
            SpeedClasses kinds,
            PathLengthCheck pathCheck,
            MigrationPrice moves,
            Rng rng) {
        this.pathCheck = pathCheck;
        this.moves = moves;
        this.loads = loads;
        this.surrogate = surrogate;
        this.rng = rng;
        graph = loads.graph;
        Adjacency neighbours = Adjacency.of(graph, Adjacency.Side.values());
        moving = new GroupSums(loads, neighbours, weights, kinds, rng);
        counterpart = new GroupSums(loads, neighbours, weights, kinds, rng);
        nodesByRack = new Buckets(graph.network.rackOf, graph.network.rackCount);
    }

    /** Each sweep draws its own size of group, from single vertices to whole nodes. */
    void begin(double costScale, double heat) {
        temperature = costScale * heat;
        looseness = costScale * LEAST_LOOSENESS * StrictMath.exp(LOOSENESS_RANGE * rng.fraction());
        mostMembers = rng.fraction() < SINGLES_CHANCE
                ? 1
                : (int) Math.max(4, LARGEST_GROUP_IN_NODES * graph.vertexCount / loads.sums.nodesUsed());
        next = 0;
        counterpart.group.beginRound();
        roundMark = moving.group.beginRound();
    }

    boolean isOver() {
        return next == graph.vertexCount;
    }

    /** Goes on for a few microseconds, and returns the steps made. */
    long advance() {
        for (long enough = steps + 2000; next < graph.vertexCount && steps < enough; next++) {
            if (pathCheck.isOn()) {
                pathCheck.reach(next);
                steps += 12;
            }
            if (!moving.group.wasMetSince(next, roundMark)) {
                relocate(next);
            }
        }
        if (isOver() && !moves.applies && rng.fraction() < EXCHANGE_CHANCE) {
            for (int node = 0; node < graph.nodes.count; node++) {
                exchangeNode(node);
            }
        }
        long made = steps;
        steps = 0;
        return made;
    }

    private void relocate(int seed) {
        moving.group.grow(seed, looseness, mostMembers);
        steps += moving.refresh();
        GroupConnectivity connectivity = moving.connectivity;
        int home = moving.group.home;
        int best = home;
        double staying = moves.of(moving.group, home) - surrogate.departure(moving) - noise();
        double least = staying;
        int count = Math.min(connectivity.nodeCount, MOST_CANDIDATES);
        int skipped = count == connectivity.nodeCount ? 0 : rng.below(connectivity.nodeCount - count + 1);
        int back = moves.wayBack(seed, home);
        int randomNode = back >= 0 && rng.below(4) > 0 ? back : randomNode(seed);

        for (int k = 0; k <= count; k++) {
            int node = k < count ? connectivity.nodes[skipped + k] : randomNode;
            if (node != home) {
                double cost = surrogate.arrival(moving, node) + moves.of(moving.group, node) - noise();
                if (cost < least) {
                    least = cost;
                    best = node;
                }
            }
        }
        steps += (long) STEPS_PER_CANDIDATE * (count + 1);
        if (best != home && moves.allows(moving.group, best) && pathCheck.allows(moving.group, best, staying - least)) {
            move(moving, best);
        }
    }

    /** Exchanges the contents of two nodes, which moves a well-packed node to another rack in one step. */
    private void exchangeNode(int node) {
        if (loads.residents.count(node) == 0) {
            return;
        }
        moving.group.takeAll(node);
        steps += moving.refresh();
        int other = randomNode(moving.group.members[0]);
        if (other == node || loads.residents.count(other) == 0) {
            return;
        }
        counterpart.group.takeAll(other);
        steps += counterpart.refresh() + 4 * STEPS_PER_CANDIDATE;
        if (surrogate.exchange(moving, counterpart) - noise() < -noise()) {
            move(moving, other);
            move(counterpart, node);
        }
    }

    /** A node that the group need have no edge to: mostly in the rack of one that it has. */
    private int randomNode(int seed) {
        GroupConnectivity connectivity = moving.connectivity;
        int near =
                connectivity.nodeCount == 0 ? moving.group.home : connectivity.nodes[rng.below(connectivity.nodeCount)];
        int draw = rng.below(10);
        if (draw < 3) {
            int[] eligible = graph.rules.eligibleNodes[graph.operatorOf[seed]];
            return eligible.length == 0 ? near : rng.pick(eligible);
        }
        if (graph.bundles.length > 0 && draw < 8) {
            int partner = bundledPartner(seed);
            if (draw < 6 && partner != seed) {
                return loads.nodeOf[partner];
            }
            near = loads.nodeOf[partner];
        }
        int rack = graph.network.rackOf[near];
        return nodesByRack.items[nodesByRack.first[rack] + rng.below(nodesByRack.size(rack))];
    }

    /** A vertex at the other end of one of a vertex's bundles, or the vertex itself if it has none. */
    private int bundledPartner(int vertex) {
        Bundle[] into = graph.bundlesInto(vertex);
        Bundle[] outOf = graph.bundlesOutOf(vertex);
        if (into.length + outOf.length == 0) {
            return vertex;
        }
        int k = rng.below(into.length + outOf.length);
        if (k < into.length) {
            return into[k].firstSender + rng.below(into[k].endSender - into[k].firstSender);
        }
        Bundle bundle = outOf[k - into.length];
        return bundle.firstReceiver + rng.below(bundle.endReceiver - bundle.firstReceiver);
    }

    private void move(GroupSums moved, int node) {
        moves.count(moved.group, moved.group.home, node);
        surrogate.move(moved, node);
        steps += (long) STEPS_PER_MOVE * moved.group.size;
    }

    private double noise() {
        return temperature * NOISE[(int) (rng.nextLong() >>> (Long.SIZE - NOISE_BITS))];
    }
}
