package dev.slackline.internal.search.replan;

import dev.slackline.internal.construct.Completion;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.timing.RunningOrder;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;

/** What a running placement, which may be partial or stale, still says about a problem. */
public final class RunningPlacement {
    /** The node that each vertex runs on, or {@link Loads#NOWHERE} if it is new or its node is gone. */
    public final int[] nodeOf;

    /** As {@link #nodeOf}, but nowhere too for a vertex that may not stay. The moves of those without a home are forced. */
    public final int[] home;

    final int[] stateOf;

    /** How many vertices have a home. */
    int homeCount;

    private final Graph graph;
    private final IntArrayList listed;
    private final boolean allDraining;

    public RunningPlacement(Graph graph, Placement placement) {
        this(graph);
        placement.assignments().forEach((instance, id) -> run(graph.find(instance), graph.nodes.find(id)));
        boolean[] on = graph.nodes.staysOn.clone();
        Arrays.stream(home).filter(node -> node != Loads.NOWHERE).forEach(node -> on[node] = true);
        placement.states().forEach((id, state) -> {
            int node = graph.nodes.find(id);
            if (node >= 0 && on[node] && state < graph.nodes.stateCount(node)) {
                stateOf[node] = state;
            }
        });
    }

    /** Takes the node of each vertex, or {@link Loads#NOWHERE}, with every node at full speed. */
    public RunningPlacement(Graph graph, int[] nodes) {
        this(graph);
        Arrays.stream(graph.vertices).forEach(vertex -> run(vertex, nodes[vertex]));
    }

    private RunningPlacement(Graph graph) {
        this.graph = graph;
        nodeOf = new int[graph.vertexCount];
        Arrays.fill(nodeOf, Loads.NOWHERE);
        home = nodeOf.clone();
        stateOf = new int[graph.nodes.count];
        listed = new IntArrayList(graph.vertexCount);
        allDraining = Arrays.stream(graph.nodes.declaration).allMatch(Node::draining);
    }

    private void run(int vertex, int node) {
        if (vertex < 0 || node < 0) {
            return;
        }
        nodeOf[vertex] = node;
        listed.add(vertex);
        // With no eligible node at all, a move would repair nothing, and would be made again in every round.
        boolean stuck =
                graph.eligibleNodes(vertex).length == 0 && (allDraining || !graph.nodes.declaration[node].draining());
        if (stuck || graph.isEligible(vertex, node)) {
            home[vertex] = node;
            homeCount++;
        }
    }

    public Migrations migrations(Graph of, MigrationBudget budget) {
        return new Migrations(of, home, nodeOf, budget);
    }

    public boolean hasForcedMoves() {
        return homeCount < home.length;
    }

    /** Undoes each move that a feasible plan does not need to stay so, in any graph of the same problem. */
    public Solution withoutNeedlessMoves(Graph of, Solution feasible, Deadline deadline) {
        MigrationTracker tracker =
                new MigrationTracker(new Evaluation(of).reset(feasible), migrations(of, MigrationBudget.UNLIMITED));
        MoveReverter.keepRepairsOnly(tracker, RuleStanding.ofStart(tracker.evaluation, 0), deadline);
        return tracker.evaluation.solution();
    }

    /** Whether a plan has a move that is not forced. */
    boolean isLeftBy(Solution plan) {
        return Arrays.stream(graph.vertices)
                .anyMatch(vertex -> home[vertex] != Loads.NOWHERE && home[vertex] != plan.nodeOf[vertex]);
    }

    /**
     * A whole placement in any graph of the same problem. A vertex with a home is on its hinted node, or else at home. One without
     * is on its hinted node if that has room, or else where the path through it is shortest.
     */
    public Evaluation completed(Graph of, int[] hint, Goal goal, Deadline deadline) {
        if (homeCount == 0 && Arrays.equals(hint, home) && !Completion.favoursFewNodes(of, goal)) {
            return new Evaluation(of).reset(LeastSlackFirst.place(of, deadline));
        }
        int[] nodes = home.clone();
        Arrays.setAll(
                nodes,
                vertex -> home[vertex] == Loads.NOWHERE || hint[vertex] == Loads.NOWHERE ? home[vertex] : hint[vertex]);
        if (homeCount == of.vertexCount) {
            return evaluation(of, nodes, deadline);
        }
        Loads loads = loads(of, nodes);
        for (int vertex : of.vertices) {
            if (home[vertex] == Loads.NOWHERE
                    && hint[vertex] != Loads.NOWHERE
                    && loads.checks.hasRoom(vertex, hint[vertex])) {
                loads.place(vertex, hint[vertex]);
            }
        }
        Completion.complete(loads, order(), goal, deadline);
        return evaluation(of, loads.nodeOf, deadline);
    }

    /** Evaluates other nodes for all vertices, with the running states and, where it can, the running order. */
    Evaluation evaluation(Graph of, int[] nodes, Deadline deadline) {
        int[] order = order();
        Evaluation evaluation = new Evaluation(of).reset(nodes, stateOf, order);
        if (of.exclusive && !deadline.passed()) {
            // Listed by their starts, the vertices that move take their turns on their new nodes by those.
            int[] byStart = order.clone();
            IntArrays.mergeSort(
                    byStart,
                    (a, b) ->
                            Double.compare(evaluation.timeline.earliestStart(a), evaluation.timeline.earliestStart(b)));
            evaluation.reset(nodes, stateOf, byStart);
        }
        return evaluation;
    }

    /** Some vertices on some nodes, in the running states, in any graph of the same problem. */
    Loads loads(Graph of, int[] nodes) {
        Loads loads = new Loads(of);
        for (int node = 0; node < stateOf.length; node++) {
            if (stateOf[node] != 0) {
                loads.setState(node, stateOf[node]);
            }
        }
        loads.placeAll(nodes);
        return loads;
    }

    /** Evaluates a placement that is whole. */
    public Evaluation evaluation() {
        return new Evaluation(graph).reset(nodeOf, stateOf, order());
    }

    /** A topological order that keeps the order on each node, unless that now contradicts the graph. */
    private int[] order() {
        if (!graph.exclusive) {
            return graph.vertices;
        }
        IntArrayList all = listed.clone();
        Arrays.stream(graph.vertices)
                .filter(vertex -> nodeOf[vertex] == Loads.NOWHERE)
                .forEach(all::add);
        return RunningOrder.ifPossible(graph, home, all.toIntArray()).orElse(graph.vertices);
    }
}
