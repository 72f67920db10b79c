package dev.slackline.internal.localsearch;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Residents;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * Moves the vertices of an evaluation and keeps account of what that spends of an {@link MigrationBudget}.
 *
 * <p>The account is of where vertices are, not of how they got there: one that is away from its home counts once, and one
 * that has returned counts no more. A vertex without a home is <em>free</em>, and never counts.
 */
public final class MigrationTracker {
    /** A restriction that lets a vertex go to any node. */
    public static final int ANYWHERE = -1;

    /** The price of a move that spends nothing, so that gains can still be divided by it. */
    private static final double FREE = 1e-3;

    public final Evaluation evaluation;
    public final Graph graph;
    public final MigrationBudget allowance;

    /** By vertex; for reading only. */
    public final int[] home;

    private final int[] touches;

    /** The vertices that are away from home, and where each stands in that list. */
    private final IntArrayList away = new IntArrayList();

    private final int[] placeInAway;

    /** The evaluation's step, the vertex and its former node, for each move that can be undone. */
    private final IntArrayList journal = new IntArrayList();

    private IntUnaryOperator onlyNode = vertex -> ANYWHERE;
    private double bytes;
    private int withState;
    private int nodesTouched;

    /** A mover for which every vertex is free. */
    public MigrationTracker(Evaluation evaluation) {
        this(evaluation, nowhere(evaluation.graph), MigrationBudget.UNLIMITED);
    }

    /** Takes each vertex's home, or {@link Loads#NOWHERE} for a free one. */
    public MigrationTracker(Evaluation evaluation, int[] home, MigrationBudget allowance) {
        this.evaluation = evaluation;
        this.home = home;
        this.allowance = allowance;
        graph = evaluation.graph;
        touches = new int[graph.nodes.count];
        placeInAway = new int[graph.vertexCount];
        bookAll(1);
    }

    /** Orders two plans: by the rules and the figures that the goal names, then by fewer migrations, then by the rest. */
    public static int compare(Goal goal, Score a, int migrationsOfA, Score b, int migrationsOfB) {
        int order = goal.compare(a, b, goal.named);
        order = order != 0 ? order : migrationsOfA - migrationsOfB;
        return order != 0 ? order : goal.compare(a, b);
    }

    /** Starts afresh from a solution, with nothing to undo. */
    public MigrationTracker reset(Solution solution) {
        return reset(solution.nodeOf, solution.stateOf, solution.order);
    }

    public MigrationTracker reset(int[] nodeOf, int[] stateOf, int[] order) {
        bookAll(-1);
        evaluation.reset(nodeOf, stateOf, order);
        journal.clear();
        bookAll(1);
        return this;
    }

    /** Runs an action during which each vertex {@link #permits is permitted} one node only, or {@link #ANYWHERE}. */
    public void restrictedTo(IntUnaryOperator only, Runnable action) {
        IntUnaryOperator before = onlyNode;
        onlyNode = only;
        action.run();
        onlyNode = before;
    }

    /** Runs an action during which only the free vertices are permitted to move. */
    public void withFreeOnly(Runnable action) {
        restrictedTo(vertex -> isFree(vertex) ? ANYWHERE : evaluation.nodeOf(vertex), action);
    }

    /** Whether a placed vertex may have any other node to go to: the quickest of the tests. */
    public boolean isMovable(int vertex) {
        return (isFree(vertex) || !allowance.allowsNoMove())
                && onlyNode.applyAsInt(vertex) != evaluation.nodeOf(vertex);
    }

    /** Whether eligibility and the present restriction let a vertex run on a node, whatever that spends. */
    public boolean permits(int vertex, int node) {
        int only = onlyNode.applyAsInt(vertex);
        return (only == ANYWHERE || only == node) && graph.isEligible(vertex, node);
    }

    /** Moves a vertex, whatever that spends or breaks. */
    public void move(int vertex, int node) {
        int from = evaluation.nodeOf(vertex);
        journal.add(evaluation.steps());
        journal.add(vertex);
        journal.add(from);
        rebook(vertex, from, node);
        evaluation.move(vertex, node);
    }

    /** The present, for {@link #undoTo}. */
    public int mark() {
        return evaluation.steps();
    }

    /** Takes back every step of the evaluation since a mark, changes of state and order included. */
    public void undoTo(int mark) {
        while (!journal.isEmpty() && journal.getInt(journal.size() - 3) >= mark) {
            int from = journal.popInt();
            int vertex = journal.popInt();
            rebook(vertex, evaluation.nodeOf(vertex), from);
            evaluation.undoTo(journal.popInt());
        }
        evaluation.undoTo(mark);
    }

    /** Forgets the steps so far. */
    public void commit() {
        journal.clear();
        evaluation.commit();
    }

    public boolean isWithinBudget() {
        return away.size() <= allowance.moves()
                && nodesTouched <= allowance.nodes()
                && !Tolerance.exceeds(bytes, allowance.bytes());
    }

    /** Whether a vertex may go from its present node to another that it is permitted, within the allowance. */
    public boolean allows(int vertex, int from, int to) {
        if (from == to || !permits(vertex, to)) {
            return false;
        }
        if (isFree(vertex)) {
            return true;
        }
        rebook(vertex, from, to);
        boolean within = isWithinBudget();
        rebook(vertex, to, from);
        return within;
    }

    /** Whether a vertex could join another node without breaking a rule there; the network's limits are left out. */
    public boolean hasRoom(int vertex, int node) {
        Loads loads = evaluation.loads;
        boolean shared = graph.rules.counted[graph.operatorOf[vertex]];
        for (Dimension resource : graph.dimensions.demanded[graph.operatorOf[vertex]]) {
            shared |= resource.scope != Dimension.Scope.NODE;
        }
        if (!shared) {
            return loads.hasRoom(vertex, node);
        }
        // A limit that spans both nodes must not count this vertex twice.
        int from = loads.nodeOf[vertex];
        loads.unassign(vertex);
        boolean room = loads.hasRoom(vertex, node);
        loads.place(vertex, from);
        return room;
    }

    /** Whether a vertex may go to a node and has room there. */
    public boolean canMove(int vertex, int node) {
        return hasRoom(vertex, node) && allows(vertex, evaluation.nodeOf(vertex), node);
    }

    /** What moving a vertex would spend, in moves: bytes count by their share of the allowance. Always above 0. */
    public double price(int vertex) {
        if (evaluation.nodeOf(vertex) != home[vertex]) {
            return FREE;
        }
        double state = graph.declaration(vertex).state();
        double share = state == 0 ? 0 : Math.min(1, state / allowance.bytes());
        return 1 + share * Math.min(allowance.moves(), graph.vertexCount);
    }

    /** Whether a move to this node would use up one of a limited number of nodes to touch. */
    public boolean spendsNode(int vertex, int node) {
        return allowance.nodes() < touches.length && touches[node] == 0 && !isFree(vertex);
    }

    public boolean isFree(int vertex) {
        return home[vertex] == Loads.NOWHERE;
    }

    /** How many vertices are away from home. */
    public int awayCount() {
        return away.size();
    }

    /** One of the vertices that are away from home, by an index that any move may change. */
    public int away(int index) {
        return away.getInt(index);
    }

    /** The vertices on a node, ascending, in a new array. */
    public int[] residents(int node) {
        Residents residents = evaluation.loads.residents;
        int[] found = new int[residents.count(node)];
        for (int k = 0, vertex = residents.first(node); k < found.length; vertex = residents.next(vertex)) {
            found[k++] = vertex;
        }
        Arrays.sort(found);
        return found;
    }

    private void bookAll(int sign) {
        for (int vertex = 0; vertex < home.length; vertex++) {
            book(vertex, evaluation.nodeOf(vertex), sign);
        }
    }

    private void rebook(int vertex, int from, int to) {
        book(vertex, from, -1);
        book(vertex, to, 1);
    }

    private void book(int vertex, int node, int sign) {
        if (isFree(vertex) || node == home[vertex]) {
            return;
        }
        touch(home[vertex], sign);
        touch(node, sign);
        double state = graph.declaration(vertex).state();
        withState += state > 0 ? sign : 0;
        bytes = withState == 0 ? 0 : bytes + sign * state;
        if (sign > 0) {
            placeInAway[vertex] = away.size();
            away.add(vertex);
            return;
        }
        int last = away.popInt();
        if (last != vertex) {
            away.set(placeInAway[vertex], last);
            placeInAway[last] = placeInAway[vertex];
        }
    }

    private void touch(int node, int sign) {
        nodesTouched -= Integer.signum(touches[node]);
        touches[node] += sign;
        nodesTouched += Integer.signum(touches[node]);
    }

    private static int[] nowhere(Graph graph) {
        int[] home = new int[graph.vertexCount];
        Arrays.fill(home, Loads.NOWHERE);
        return home;
    }
}
