package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Operator;
import java.util.Arrays;

/**
 * Where the vertices run now, and what it costs to move them. Immutable.
 *
 * <p>A vertex's <em>home</em> is the node that it runs on, if it may stay there. It counts as one move while it is on any
 * other node, however it got there. A vertex without a home is <em>free</em>: its move is forced, and outside the budget.
 */
public final class Migrations {
    /** No node. */
    private static final int NONE = -1;

    /** What the largest state adds to the price of a move, and what it adds again between racks. Moves decide first. */
    private static final double PRICE_OF_STATE = 0.2;

    private static final double PRICE_BETWEEN_RACKS = 0.05;

    public final Graph graph;
    public final MigrationBudget budget;

    /** By vertex; negative if there is none. */
    public final int[] home;

    /** By vertex: the node that has its state, which may be one that it has to leave. */
    private final int[] origin;

    private final double largestState;

    /** By vertex: the bytes that it carries. Empty if none has any. */
    private final double[] state;

    /** Whether nothing runs yet, so that no placement costs anything. */
    public final boolean fromScratch;

    public Migrations(Graph graph, int[] home, int[] origin, MigrationBudget budget) {
        this.graph = graph;
        this.home = home;
        this.origin = origin;
        this.budget = budget;
        int running = 0;
        while (running < origin.length && origin[running] == NONE) {
            running++;
        }
        fromScratch = running == origin.length;
        double[] ofOperator = fromScratch
                ? new double[0]
                : Arrays.stream(graph.operators.declaration)
                        .mapToDouble(Operator::instanceState)
                        .toArray();
        largestState = Arrays.stream(ofOperator).max().orElse(0);
        state = hasState()
                ? Arrays.stream(graph.operatorOf)
                        .mapToDouble(o -> ofOperator[o])
                        .toArray()
                : new double[0];
    }

    public double state(int vertex) {
        return hasState() ? state[vertex] : 0;
    }

    /** Every vertex is free. */
    public static Migrations none(Graph graph) {
        int[] home = new int[graph.vertexCount];
        Arrays.fill(home, NONE);
        return new Migrations(graph, home, home, MigrationBudget.UNLIMITED);
    }

    public boolean hasState() {
        return largestState > 0;
    }

    public boolean isMove(int vertex, int node) {
        return home[vertex] != NONE && home[vertex] != node;
    }

    /** The bytes of state that a vertex carries between racks on its way to a node. */
    public double crossRackBytes(int vertex, int node) {
        int[] rackOf = graph.network.rackOf;
        return origin[vertex] == NONE || rackOf[origin[vertex]] == rackOf[node] ? 0 : state(vertex);
    }

    /** The {@link MigrationCost} of a vertex on a node as one number, in which a move is about 1. */
    public double price(int vertex, int node) {
        double betweenRacks = hasState() ? PRICE_BETWEEN_RACKS * crossRackBytes(vertex, node) / largestState : 0;
        return betweenRacks + (isMove(vertex, node) ? priceOfLeaving(vertex) : 0);
    }

    /** Where the budget limits bytes, using all of them costs as much as using all moves. */
    public double priceOfLeaving(int vertex) {
        double bytes = state(vertex);
        return bytes == 0
                ? 1
                : 1
                        + PRICE_OF_STATE * bytes / largestState
                        + Math.min(1, bytes / budget.bytes()) * Math.min(budget.moves(), graph.vertexCount);
    }
}
