package dev.slackline.internal.search.fleet.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.state.Tallies;
import dev.slackline.internal.tally.CostTally;
import dev.slackline.internal.tally.MigrationTally;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.tally.OverflowTally;
import dev.slackline.internal.util.Rng;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The tallies of a placement under search, and with them the dimensions that groups of nodes share. */
public final class UnitTallies {
    /** A broken rule costs as if its excess were this much larger, so that the last trace of one is worth removing too. */
    private static final double EXCESS_OFFSET = 0.25;

    /** A user's function is taken to cost so many steps for each vertex. */
    private static final int STEPS_PER_VERTEX_OF_A_FUNCTION = 2;

    private static final int VERTICES_TRIED = 32;

    /** It is no rule of the problem, and so has no rank. */
    private static final Rule BUDGET = new Rule(-1, "budget", Rule.Kind.TALLY);

    /** In a re-placement: what {@link Migrations#price} weighs, from the next {@link #clear} on. */
    public double priceOfMove;

    private final Assignment assignment;
    private final Units units;
    private final Tallies tallies;
    private final TallyRow[] rows;
    private final double[] weights;

    /** By row: the vertices that it concerns. */
    private final int[][] members;

    private final long stepsOfFunctions;

    UnitTallies(Assignment assignment) {
        this.assignment = assignment;
        units = assignment.units;
        Graph graph = units.graph;
        List<TallyRow> all = new ArrayList<>(List.of(graph.dimensions.tallies));
        for (Dimension shared : graph.dimensions.resources) {
            if (shared.scope == Dimension.Scope.GROUP) {
                all.add(asTally(graph, shared));
            }
        }
        Migrations migrations = units.migrations;
        if (migrations != null) {
            all.add(TallyRow.ofRule(BUDGET, vertex -> true, () -> new MigrationTally(migrations)));
            all.add(new TallyRow(() -> new CostTally(migrations::price), vertex -> true, null, List.of(), 0, 1, false));
        }
        rows = all.toArray(new TallyRow[0]);
        tallies = new Tallies(graph, rows);
        weights = new double[rows.length];
        members = all.stream()
                .map(row -> Arrays.stream(graph.vertices).filter(row.concerns()).toArray())
                .toArray(int[][]::new);
        stepsOfFunctions =
                all.stream().filter(TallyRow::opaque).count() * STEPS_PER_VERTEX_OF_A_FUNCTION * graph.vertexCount;
    }

    void clear() {
        tallies.clear();
        Arrays.setAll(weights, row -> rows[row].weightIn(assignment.rows.weights.perSum));
        if (units.migrations != null) {
            weights[rows.length - 1] = priceOfMove;
        }
        if (tallies.rackLinks != null) {
            tallies.rackLinks.limitTo(assignment.rows.strain.of(1));
        }
    }

    /** Puts a unit on a node, or on none. */
    void put(int unit, int node) {
        if (tallies.any) {
            for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
                tallies.put(units.member[at], node);
            }
            assignment.steps += units.tallied[unit] ? 4L * units.length(unit) : 0;
        }
    }

    /** Counts the work that the users' functions will have with a changed placement. */
    void noteReading() {
        assignment.steps += stepsOfFunctions;
    }

    /** Their part in the weighted objective. */
    double objective() {
        double objective = 0;
        for (int row = 0; row < rows.length; row++) {
            objective += weights[row] > 0 ? weights[row] * tallies.value(row) : 0;
        }
        return objective;
    }

    /** In broken counts; 0 exactly when all their rules hold. */
    double excess() {
        double excess = 0;
        for (int row = 0; row < rows.length; row++) {
            excess += isBroken(row) ? EXCESS_OFFSET + tallies.value(row) : 0;
        }
        return excess;
    }

    /** The same two without the users' functions, which an estimate leaves out. */
    double declaredObjective() {
        return tallies.declaredCost(weights);
    }

    double declaredExcess() {
        return tallies.declaredExcess();
    }

    /** The node of a random vertex that shares a declared rule or cost with a unit, or {@link Assignment#NOWHERE}. */
    public int nodeOfPeer(int unit, Rng rng) {
        int row = rng.below(rows.length);
        boolean shared = !rows[row].opaque()
                && rows[row].concerns().test(units.member[units.firstMember[unit] + rng.below(units.length(unit))]);
        return shared ? assignment.nodeOf[rng.pick(members[row])] : Assignment.NOWHERE;
    }

    /** A vertex of a whole assignment that has a part in a broken rule, if a sample holds one, or else any that it concerns. */
    int offender(Rng rng) {
        int row = rng.below(rows.length);
        while (!isBroken(row)) {
            row = (row + 1) % rows.length;
        }
        double value = tallies.value(row);
        int tries = rows[row].rule() == BUDGET ? members[row].length : VERTICES_TRIED;
        int vertex = 0;
        boolean relieves = false;
        for (int tried = 0; tried < tries && !relieves && members[row].length > 0; tried++) {
            vertex = rng.pick(members[row]);
            // A function says nothing of a placement without the vertex, so it is tried on another node.
            tallies.put(vertex, rows[row].opaque() ? rng.below(units.graph.nodes.count) : Assignment.NOWHERE);
            relieves = tallies.value(row) < value;
            tallies.put(vertex, assignment.nodeOf[vertex]);
            assignment.steps += 10 + (rows[row].opaque() ? stepsOfFunctions : 0);
        }
        return vertex;
    }

    private boolean isBroken(int row) {
        return rows[row].rule() != null && tallies.value(row) > 0;
    }

    /** In units of the largest demand. */
    private static TallyRow asTally(Graph graph, Dimension shared) {
        double[] amount = Arrays.stream(graph.operatorOf)
                .mapToDouble(operator -> graph.dimensions.demand(operator, shared) / shared.largestDemand)
                .toArray();
        double[] limit = Arrays.stream(shared.capacity)
                .map(capacity -> capacity / shared.largestDemand)
                .toArray();
        return TallyRow.ofRule(
                shared.rule, vertex -> amount[vertex] > 0, () -> new OverflowTally(shared.placeOf, limit, amount));
    }
}
