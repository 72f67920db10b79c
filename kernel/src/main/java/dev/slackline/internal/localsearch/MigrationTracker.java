package dev.slackline.internal.localsearch;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.MigrationCost;
import dev.slackline.internal.tally.MigrationTally;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Residents;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Moves the vertices of an evaluation and counts the migrations against a {@link MigrationBudget}.
 *
 * See {@link Migrations} for homes and free vertices.
 */
public final class MigrationTracker {

    /** The cost of a move that spends nothing, so that gains can still be divided by it. */
    private static final double LEAST_COST = 1e-3;

    public final Evaluation evaluation;
    public final Graph graph;
    public final MigrationBudget budget;

    /** By vertex; for reading only. */
    public final int[] home;

    public final Migrations migrations;

    private final MigrationTally spent;

    /** The vertices that are not at home, and the index of each in that list. */
    private final IntArrayList migrated = new IntArrayList();

    private final int[] indexInMigrated;

    /** The evaluation's step, the vertex and its former node, for each move that can be undone. */
    private final IntArrayList journal = new IntArrayList();

    private boolean forcedOnly;
    private double price;

    /** A tracker for which every vertex is free. */
    public MigrationTracker(Evaluation evaluation) {
        this(evaluation, Migrations.none(evaluation.graph));
    }

    public MigrationTracker(Evaluation evaluation, Migrations migrations) {
        this.evaluation = evaluation;
        this.migrations = migrations;
        home = migrations.home;
        budget = migrations.budget;
        graph = evaluation.graph;
        spent = new MigrationTally(migrations);
        indexInMigrated = new int[migrations.fromScratch ? 0 : graph.vertexCount];
        countAll(1);
    }

    /** Starts afresh from a solution, with nothing to undo. */
    public MigrationTracker reset(Solution solution) {
        return reset(solution.nodeOf, solution.stateOf, solution.order);
    }

    public MigrationTracker reset(int[] nodeOf, int[] stateOf, int[] order) {
        countAll(-1);
        evaluation.reset(nodeOf, stateOf, order);
        journal.clear();
        countAll(1);
        return this;
    }

    /** Runs an action during which only the free vertices are permitted to move. */
    public void withFreeOnly(Runnable action) {
        forcedOnly = true;
        action.run();
        forcedOnly = false;
    }

    public boolean isForcedOnly() {
        return forcedOnly || budget.allowsNoMove();
    }

    /** Whether a vertex may leave its node at all. */
    public boolean isMovable(int vertex) {
        return isFree(vertex) || !isForcedOnly();
    }

    public boolean allowsNoChange() {
        return Arrays.stream(graph.vertices).noneMatch(this::isMovable);
    }

    /** Whether a vertex may run on a node, whatever that spends. */
    public boolean permits(int vertex, int node) {
        return (isFree(vertex) || !forcedOnly || node == home[vertex]) && graph.isEligible(vertex, node);
    }

    /** Moves a vertex, whatever that spends or breaks. */
    public void move(int vertex, int node) {
        int from = evaluation.nodeOf(vertex);
        journal.add(evaluation.steps());
        journal.add(vertex);
        journal.add(from);
        recount(vertex, from, node);
        evaluation.move(vertex, node);
    }

    /** The present step, for {@link #undoTo}. */
    public int mark() {
        return evaluation.steps();
    }

    /** Takes back every step of the evaluation since a mark, changes of state and order included. */
    public void undoTo(int mark) {
        while (!journal.isEmpty() && journal.getInt(journal.size() - 3) >= mark) {
            int from = journal.popInt();
            int vertex = journal.popInt();
            recount(vertex, evaluation.nodeOf(vertex), from);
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
        return spent.value() == 0;
    }

    public MigrationCost cost() {
        return spent.cost();
    }

    /** The sum of {@link Migrations#price}, to within round-off. */
    public double price() {
        return price;
    }

    /** Whether a vertex may go from its present node to another that it is permitted, within the budget. */
    public boolean allows(int vertex, int from, int to) {
        if (from == to || !permits(vertex, to)) {
            return false;
        }
        if (isFree(vertex)) {
            return true;
        }
        recount(vertex, from, to);
        boolean within = isWithinBudget();
        recount(vertex, to, from);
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
            return loads.checks.hasRoom(vertex, node);
        }
        // A limit that spans both nodes must not count this vertex twice.
        int from = loads.nodeOf[vertex];
        loads.unassign(vertex);
        boolean room = loads.checks.hasRoom(vertex, node);
        loads.place(vertex, from);
        return room;
    }

    /** Whether a vertex may go to a node and has room there. */
    public boolean canMove(int vertex, int node) {
        return hasRoom(vertex, node) && allows(vertex, evaluation.nodeOf(vertex), node);
    }

    /** What moving a vertex would spend of the budget. Always above 0. */
    public double migrationCost(int vertex) {
        if (evaluation.nodeOf(vertex) != home[vertex]) {
            return LEAST_COST;
        }
        return migrations.priceOfLeaving(vertex);
    }

    /** Whether a move to this node would use up one of a limited number of nodes to touch. */
    public boolean spendsNode(int vertex, int node) {
        return budget.nodes() < graph.nodes.count && !spent.touches(node) && !isFree(vertex);
    }

    public boolean isFree(int vertex) {
        return home[vertex] == Loads.NOWHERE;
    }

    /** How many vertices are not at home. */
    public int migrationCount() {
        return migrated.size();
    }

    /** One of the vertices that are not at home, by an index that any move may change. */
    public int migrated(int index) {
        return migrated.getInt(index);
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

    private void countAll(int sign) {
        for (int vertex = 0; !migrations.fromScratch && vertex < home.length; vertex++) {
            count(vertex, evaluation.nodeOf(vertex), sign);
        }
    }

    private void recount(int vertex, int from, int to) {
        count(vertex, from, -1);
        count(vertex, to, 1);
    }

    private void count(int vertex, int node, int sign) {
        spent.update(vertex, node, sign);
        price += sign * migrations.price(vertex, node);
        if (!migrations.isMove(vertex, node)) {
            return;
        }
        if (sign > 0) {
            indexInMigrated[vertex] = migrated.size();
            migrated.add(vertex);
            return;
        }
        int last = migrated.popInt();
        if (last != vertex) {
            migrated.set(indexInMigrated[vertex], last);
            indexInMigrated[last] = indexInMigrated[vertex];
        }
    }
}
