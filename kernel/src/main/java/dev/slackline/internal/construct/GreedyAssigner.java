package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Gives each vertex the cheapest node that keeps the limits, or else the one that breaks them least. */
public final class GreedyAssigner {
    public final Loads loads;

    private final Graph graph;
    private final ColocationGroups parties;
    /** By operator: whether its party found no node that takes it whole. */
    private final boolean[] scattered;

    private boolean spreading;

    GreedyAssigner(Graph graph) {
        this.graph = graph;
        loads = new Loads(graph);
        parties = new ColocationGroups(graph);
        scattered = new boolean[graph.operators.count];
    }

    /** Lets a scheduler seat every vertex. If that breaks a rule, it tries again with the choosy ones seated first. */
    public static Solution seatAll(Graph graph, Function<GreedyAssigner, Solution> scheduler) {
        Solution inTurn = scheduler.apply(new GreedyAssigner(graph));
        if (inTurn.score.feasible()) {
            return inTurn;
        }
        GreedyAssigner room = new GreedyAssigner(graph);
        if (!room.reserveForTheChoosy()) {
            return inTurn;
        }
        Solution reserved = scheduler.apply(room);
        return Goal.compareExcess(reserved.score, inTurn.score) < 0 ? reserved : inTurn;
    }

    /** Whether any vertex may go on any node whatever the others do, as in most task graphs. */
    public static boolean isUnlimited(Graph graph) {
        Rules rules = graph.rules;
        boolean unlimited = rules.supply.length == 0;
        for (double offered : graph.offered) {
            unlimited &= offered == 0;
        }
        for (int node = 0; node < graph.nodes.count; node++) {
            unlimited &= !Tolerance.exceeds(graph.nodes.background[node], graph.nodes.capacity[node]);
        }
        for (int operator = 0; operator < graph.operators.count; operator++) {
            unlimited &= !rules.counted[operator] && rules.eligibleNodes[operator].length == graph.nodes.count;
        }
        return unlimited;
    }

    /**
     * Places the vertices that are hard to place late: those with fewer nodes to choose from than others have, and the
     * parties. Each goes where it runs fastest. Returns whether there were any.
     */
    boolean reserveForTheChoosy() {
        int most = IntStream.of(graph.vertices).map(this::choices).max().orElse(0);
        int[] choosy = IntStream.of(graph.vertices)
                .filter(vertex -> choices(vertex) < most || parties.hasParty(vertex))
                .boxed()
                .sorted(Comparator.comparingInt(this::choices)
                        .thenComparingInt(vertex -> parties.hasParty(vertex) ? -parties.of(vertex).length : 0))
                .mapToInt(Integer::intValue)
                .toArray();
        for (int vertex : choosy) {
            seat(vertex, Loads.NOWHERE, node -> loads.timeOn(vertex, node));
        }
        return choosy.length > 0;
    }

    /**
     * From now on the emptier of two nodes that cost the same wins, and not the earlier. Where a node runs many vertices at
     * once most nodes tie, and filling the first would leave successors no room to follow.
     */
    void spreadOnTies() {
        spreading = true;
    }

    /** Places a vertex unless it has a node already, and its party with it. A favourite node wins if it has room. */
    public int seat(int vertex, int favourite, IntToDoubleFunction cost) {
        if (loads.nodeOf[vertex] == Loads.NOWHERE && parties.hasParty(vertex) && !scattered[graph.operatorOf[vertex]]) {
            seatParty(parties.of(vertex), favourite, cost);
        }
        if (loads.nodeOf[vertex] == Loads.NOWHERE) {
            // The network's limits are dear to check and seldom bind, so at first only the winner is held to them.
            int node = cheapest(vertex, favourite, cost, candidate -> loads.hasRoom(vertex, candidate));
            if (node != Loads.NOWHERE && !loads.fits(vertex, node)) {
                node = cheapest(vertex, favourite, cost, candidate -> loads.fits(vertex, candidate));
            }
            loads.place(vertex, node == Loads.NOWHERE ? leastHarmful(vertex, cost) : node);
        }
        return loads.nodeOf[vertex];
    }

    private void seatParty(int[] party, int favourite, IntToDoubleFunction cost) {
        int node = cheapest(party[0], favourite, cost, candidate -> ColocationGroups.fit(party, candidate, loads));
        if (node == Loads.NOWHERE) {
            Arrays.stream(party).forEach(member -> scattered[graph.operatorOf[member]] = true);
        } else {
            Arrays.stream(party).forEach(member -> loads.place(member, node));
        }
    }

    private int cheapest(int vertex, int favourite, IntToDoubleFunction cost, IntPredicate fits) {
        if (favourite != Loads.NOWHERE && fits.test(favourite)) {
            return favourite;
        }
        int best = Loads.NOWHERE;
        double least = 0;
        double emptiest = 0;
        for (int node = 0; node < graph.nodes.count; node++) {
            double ofNode = cost.applyAsDouble(node);
            int order = best == Loads.NOWHERE ? -1 : Tolerance.compare(ofNode, least);
            if ((order < 0 || (order == 0 && spreading && fullness(vertex, node) < emptiest)) && fits.test(node)) {
                best = node;
                least = ofNode;
                emptiest = fullness(vertex, node);
            }
        }
        return best;
    }

    /** The greatest share in use of a node's cores and of the resources that a vertex demands. */
    private double fullness(int vertex, int node) {
        double fullness = loads.load(node) / graph.nodes.capacity[node];
        for (int resource : graph.rules.demandedResources[graph.operatorOf[vertex]]) {
            fullness = Math.max(fullness, loads.used(resource, node) / graph.rules.supply[resource][node]);
        }
        return fullness;
    }

    private int leastHarmful(int vertex, IntToDoubleFunction cost) {
        int operator = graph.operatorOf[vertex];
        int[] eligible = graph.rules.eligibleNodes[operator];
        int best = Loads.NOWHERE;
        double least = 0;
        for (int k = 0, end = eligible.length > 0 ? eligible.length : graph.nodes.count; k < end; k++) {
            int node = eligible.length > 0 ? eligible[k] : k;
            double harm = Math.max(0, loads.harm(vertex, node));
            int order = best == Loads.NOWHERE ? -1 : Tolerance.compare(harm, least);
            if (order < 0 || (order == 0 && Tolerance.exceeds(cost.applyAsDouble(best), cost.applyAsDouble(node)))) {
                best = node;
                least = harm;
            }
        }
        return best;
    }

    private int choices(int vertex) {
        return graph.rules.eligibleNodes[graph.operatorOf[vertex]].length;
    }
}
