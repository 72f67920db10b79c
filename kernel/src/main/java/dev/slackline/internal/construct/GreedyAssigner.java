package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.Tolerance;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Gives each vertex the cheapest node that keeps the limits, or else the one that breaks them least. Once the deadline has
 * passed, it ignores costs and falls back on {@link NextFit}.
 */
public final class GreedyAssigner {
    /** Trying a vertex on a node by placing it there takes about as long as so many checks for room. */
    private static final int STEPS_PER_PLACING = 20;

    public final Loads loads;

    private final Graph graph;
    private final ColocationGroups colocation;
    private final DeadlinePoller poller;
    private final NextFit nextFit;
    /** By operator: whether its colocation group found no node that takes it whole. */
    private final boolean[] scattered;

    private boolean spreading;

    GreedyAssigner(Loads loads, DeadlinePoller poller) {
        this.loads = loads;
        graph = loads.graph;
        this.poller = poller;
        nextFit = new NextFit(graph);

        colocation = new ColocationGroups(graph);
        scattered = new boolean[graph.operators.count];
    }

    /** Runs a scheduler. If its result breaks a rule, runs it again with the most constrained vertices placed first. */
    public static Solution run(Graph graph, DeadlinePoller poller, Function<GreedyAssigner, Solution> scheduler) {
        Solution inOrder = scheduler.apply(new GreedyAssigner(new Loads(graph), poller));
        if (inOrder.score.feasible() || poller.passedAfter(graph.vertexCount)) {
            return inOrder;
        }
        GreedyAssigner assigner = new GreedyAssigner(new Loads(graph), poller);
        if (!assigner.assignConstrainedFirst()) {
            return inOrder;
        }
        Solution reserved = scheduler.apply(assigner);
        return Goal.compareExcess(reserved.score, inOrder.score) < 0 ? reserved : inOrder;
    }

    /** Whether any vertex may go on any node whatever the others do, as in most task graphs. */
    public static boolean isUnlimited(Graph graph) {
        return graph.dimensions.applicable.stream().allMatch(rule -> rule.kind == Rule.Kind.SERVICE_LEVEL);
    }

    /**
     * Places the vertices that are hard to place late: those with fewer eligible nodes than others have, and the
     * colocation groups. Each goes where it runs fastest. Returns whether there were any.
     */
    boolean assignConstrainedFirst() {
        int most = IntStream.of(graph.vertices).map(this::choices).max().orElse(0);
        int[] constrained = IntStream.of(graph.vertices)
                .filter(vertex -> choices(vertex) < most || colocation.isGrouped(vertex))
                .boxed()
                .sorted(Comparator.comparingInt(this::choices)
                        .thenComparingInt(vertex -> colocation.isGrouped(vertex) ? -colocation.of(vertex).length : 0))
                .mapToInt(Integer::intValue)
                .toArray();
        for (int vertex : constrained) {
            assign(vertex, Loads.NOWHERE, node -> loads.timeOn(vertex, node));
        }
        return constrained.length > 0;
    }

    /**
     * From now on the emptier of two nodes that cost the same wins, and not the earlier. Where a node runs many vertices at
     * once most nodes tie, and filling the first would leave successors no room to follow.
     */
    void spreadOnTies() {
        spreading = true;
    }

    /** Whether the deadline has passed. From then on no cost is asked for, so a scheduler need not prepare any. */
    public boolean isOutOfTime() {
        return poller.passedAfter(0);
    }

    /** Places a vertex unless it has a node already, and its colocation group with it. A favourite node wins if it has room. */
    public int assign(int vertex, int favourite, IntToDoubleFunction cost) {
        if (loads.nodeOf[vertex] == Loads.NOWHERE
                && colocation.isGrouped(vertex)
                && !scattered[graph.operatorOf[vertex]]) {
            assignGroup(colocation.of(vertex), favourite, cost);
        }
        if (loads.nodeOf[vertex] == Loads.NOWHERE) {
            loads.place(vertex, choose(vertex, favourite, cost, cost));
        }
        return loads.nodeOf[vertex];
    }

    /** The node for one unplaced vertex. If none fits, {@code tieCost} decides among those that add equal excess. */
    int choose(int vertex, int favourite, IntToDoubleFunction cost, IntToDoubleFunction tieCost) {
        // The network's limits are costly to check and seldom bind, so at first only the winner is held to them.
        IntPredicate hasRoom = candidate -> loads.checks.hasRoom(vertex, candidate);
        int node = cheapest(vertex, favourite, cost, hasRoom);
        if (node != Loads.NOWHERE && !loads.checks.fits(vertex, node)) {
            node = cheapest(vertex, favourite, cost, candidate -> loads.checks.fits(vertex, candidate));
        }
        if (node == Loads.NOWHERE && isOutOfTime()) {
            node = nextFit.find(vertex, 1, hasRoom);
            return node == Loads.NOWHERE ? nextFit.next(vertex) : node;
        }
        return node == Loads.NOWHERE ? leastHarmful(vertex, tieCost) : node;
    }

    private void assignGroup(int[] members, int favourite, IntToDoubleFunction cost) {
        IntPredicate fits = candidate -> ColocationGroups.fit(members, candidate, loads);
        int node = cheapest(
                members[0], favourite, cost, candidate -> !poller.passedAfter(members.length) && fits.test(candidate));
        if (node == Loads.NOWHERE && isOutOfTime()) {
            node = nextFit.find(members[0], members.length, fits);
        }
        for (int member : members) {
            if (node == Loads.NOWHERE) {
                scattered[graph.operatorOf[member]] = true;
            } else {
                loads.place(member, node);
            }
        }
    }

    private int cheapest(int vertex, int favourite, IntToDoubleFunction cost, IntPredicate fits) {
        if (favourite != Loads.NOWHERE && fits.test(favourite)) {
            return favourite;
        }
        int best = Loads.NOWHERE;
        double least = 0;
        double emptiest = 0;
        boolean late = isOutOfTime();
        for (int node = 0; node < graph.nodes.count && !late; node++) {
            double ofNode = cost.applyAsDouble(node);
            int order = best == Loads.NOWHERE ? -1 : Tolerance.compare(ofNode, least);
            if ((order < 0 || (order == 0 && spreading && fullness(vertex, node) < emptiest)) && fits.test(node)) {
                best = node;
                least = ofNode;
                emptiest = fullness(vertex, node);
            }
        }
        poller.passedAfter(graph.nodes.count);
        return best;
    }

    /** The greatest share in use of a node's cores and of the resources that a vertex demands. */
    private double fullness(int vertex, int node) {
        double fullness = loads.load(node) / graph.dimensions.cpu.capacity[node];
        for (Dimension resource : graph.dimensions.demanded[graph.operatorOf[vertex]]) {
            fullness = Math.max(fullness, loads.used(resource, node) / resource.capacity[node]);
        }
        return fullness;
    }

    private int leastHarmful(int vertex, IntToDoubleFunction cost) {

        int best = Loads.NOWHERE;
        double least = 0;
        for (int node : nextFit.candidates(vertex)) {
            double harm = Math.max(0, loads.checks.harm(vertex, node));
            int order = best == Loads.NOWHERE ? -1 : Tolerance.compare(harm, least);
            if (order < 0 || (order == 0 && Tolerance.exceeds(cost.applyAsDouble(best), cost.applyAsDouble(node)))) {
                best = node;
                least = harm;
            }
            if (poller.passedAfter(STEPS_PER_PLACING)) {
                break;
            }
        }
        return best;
    }

    private int choices(int vertex) {
        return graph.eligibleNodes(vertex).length;
    }
}
