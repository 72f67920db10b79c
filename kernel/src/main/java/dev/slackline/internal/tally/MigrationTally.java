package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/** What a placement spends of a {@link MigrationBudget}. Its value is by how much that is overspent, in moves. */
public final class MigrationTally implements Tally {
    /** The whole budget is due by this point of a search. */
    private static final double DUE_AT = 0.7;

    private final Migrations migrations;
    private final Graph graph;
    private final MigrationBudget budget;

    /** By node and by application: the moves that touch it. */
    private final int[] ofNode;

    private final int[] ofApplication;
    private final CountedSum bytes = new CountedSum();
    private final CountedSum crossRackBytes = new CountedSum();
    private int moves;
    private int nodes;
    private int applications;

    public MigrationTally(Migrations migrations) {
        this.migrations = migrations;
        graph = migrations.graph;
        budget = migrations.budget;
        ofNode = new int[graph.nodes.count];
        ofApplication = new int[graph.applicationCount];
    }

    @Override
    public void update(int vertex, int node, int sign) {
        crossRackBytes.add(sign, migrations.crossRackBytes(vertex, node));
        if (migrations.isMove(vertex, node)) {
            moves += sign;
            bytes.add(sign, migrations.state(vertex));
            nodes += touch(ofNode, migrations.home[vertex], sign) + touch(ofNode, node, sign);
            applications += touch(ofApplication, graph.applicationOf[vertex], sign);
        }
    }

    @Override
    public double value() {
        double overspent =
                Tolerance.exceeds(bytes.value(), budget.bytes()) ? moves * (1 - budget.bytes() / bytes.value()) : 0;
        return overspent
                + beyond(moves, budget.moves())
                + beyond(nodes, budget.nodes())
                + beyond(applications, budget.applications());
    }

    @Override
    public void clear() {
        Arrays.fill(ofNode, 0);
        Arrays.fill(ofApplication, 0);
        bytes.clear();
        crossRackBytes.clear();
        moves = 0;
        nodes = 0;
        applications = 0;
    }

    public MigrationCost cost() {
        return new MigrationCost(moves, bytes.value(), crossRackBytes.value());
    }

    /** Whether more is spent than is due at a point of a search, from 0 to 1. Spent at once, a budget goes to the first gains found. */
    public boolean isAheadAt(double point) {
        return share() >= Math.min(0.95, 0.2 + point / DUE_AT);
    }

    /** The greatest share that is spent of any of the budget's limits. */
    private double share() {
        return Math.max(
                Math.max(
                        (double) moves / Math.max(1, budget.moves()),
                        bytes.value() / (budget.bytes() + Double.MIN_NORMAL)),
                Math.max(
                        (double) nodes / Math.max(1, budget.nodes()),
                        (double) applications / Math.max(1, budget.applications())));
    }

    public boolean touches(int node) {
        return ofNode[node] > 0;
    }

    /** Returns the change in the number of those that are touched. */
    private static int touch(int[] counts, int at, int sign) {
        counts[at] += sign;
        return Integer.signum(counts[at]) - Integer.signum(counts[at] - sign);
    }

    private static int beyond(int spent, int limit) {
        return Math.max(0, spent - limit);
    }
}
