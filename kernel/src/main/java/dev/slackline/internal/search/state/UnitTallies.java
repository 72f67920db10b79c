package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.tally.OverflowTally;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The tallies of a placement under search, each a limit, a part of the objective, or both. Dimensions that groups of nodes
 * share are among them. A unit costs only the rows that concern it.
 */
public final class UnitTallies implements SideRule {
    /** A unit of a tally's excess is as bad as an overflow of this share of a node. */
    private static final double PER_UNIT = 0.25;

    /** A user's function is taken to cost so many steps for each vertex. */
    private static final int STEPS_PER_VERTEX_OF_A_FUNCTION = 2;

    private static final int VERTICES_TRIED = 32;

    /** Their part in the weighted objective. Users' functions count as of the last {@link #readFunctions}. */
    double objective;

    /** By job: what its moves have added to that, which is its own part where the tallies add up by job. */
    final double[] ofJob;

    private final Assignment assignment;
    private final Units units;
    private final TallyRow[] rows;
    private final Tally[] tallies;
    private final double[] weights;
    private final double[] values;
    private final Limits limits;
    private final int[] functions;

    /** By row: the vertices that it concerns. And the converse. */
    private final int[][] members;

    private final IntArrayList[] rowsOf;

    UnitTallies(Assignment assignment) {
        this.assignment = assignment;
        units = assignment.units;
        rows = rowsOf(units);
        tallies = Arrays.stream(rows).map(row -> row.factory().get()).toArray(Tally[]::new);
        weights = new double[rows.length];
        values = new double[rows.length];
        ofJob = new double[units.graph.applicationCount];
        limits = new Limits(rows.length, PER_UNIT * PER_UNIT);
        functions = IntStream.range(0, rows.length)
                .filter(row -> rows[row].opaque())
                .toArray();
        members = Arrays.stream(rows)
                .map(row -> Arrays.stream(units.graph.vertices)
                        .filter(row.concerns())
                        .toArray())
                .toArray(int[][]::new);
        rowsOf = new IntArrayList[rows.length == 0 ? 0 : units.graph.vertexCount];
        Arrays.setAll(rowsOf, vertex -> new IntArrayList(0));
        for (int row = 0; row < rows.length; row++) {
            for (int vertex : members[row]) {
                rowsOf[vertex].add(row);
            }
        }
    }

    private static TallyRow[] rowsOf(Units units) {
        Graph graph = units.graph;
        List<TallyRow> all = new ArrayList<>(List.of(graph.dimensions.tallies));
        // Links keeps this rule, with a limit for each channel.
        all.removeIf(row -> row.rule() == Rule.RACK_LINK);
        for (Dimension shared : graph.dimensions.resources) {
            if (shared.scope == Dimension.Scope.GROUP) {
                all.add(asTally(graph, shared));
            }
        }
        return all.toArray(new TallyRow[0]);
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

    /** Whether a user's function has a weight, and so a part in the objective that is no job's. */
    public boolean weighsFunctions() {
        return Arrays.stream(functions).anyMatch(row -> weights[row] > 0);
    }

    public boolean isEmpty() {
        return rows.length == 0;
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public void clear() {
        Arrays.stream(tallies).forEach(Tally::clear);
        Arrays.setAll(weights, row -> rows[row].weightIn(assignment.rows.weights.perSum));

        Arrays.fill(values, 0);
        Arrays.fill(ofJob, 0);
        objective = 0;
        IntStream.range(0, rows.length).forEach(this::read);
    }

    @Override
    public void update(int unit, int node, int sign) {
        double before = objective;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            IntArrayList concerned = rowsOf[units.member[at]];
            for (int k = 0; k < concerned.size(); k++) {
                int row = concerned.getInt(k);
                tallies[row].update(units.member[at], node, sign);
                if (!rows[row].opaque()) {
                    read(row);
                }
            }
            assignment.steps += 4L * concerned.size();
        }
        ofJob[units.job(unit)] += objective - before;
    }

    /** Brings the users' functions up to date. They are slow, so no estimate asks them. */
    void readFunctions() {
        for (int row : functions) {
            read(row);
            assignment.steps += (long) STEPS_PER_VERTEX_OF_A_FUNCTION * rowsOf.length;
        }
    }

    /** Their part in a figure. */
    double partOf(Figure figure) {
        double sum = 0;
        for (int row = 0; row < rows.length; row++) {
            sum += rows[row].figures().contains(figure) ? rows[row].weight() * values[row] : 0;
        }
        return sum;
    }

    /** The node of a random vertex that shares a declared rule or cost with a unit, or {@link Assignment#NOWHERE}. */
    public int nodeOfPeer(int unit, Rng rng) {
        IntArrayList concerned = rowsOf[units.member[units.firstMember[unit] + rng.below(units.length(unit))]];
        int row = concerned.isEmpty() ? -1 : concerned.getInt(rng.below(concerned.size()));
        return row < 0 || rows[row].opaque() ? Assignment.NOWHERE : assignment.nodeOf[rng.pick(members[row])];
    }

    @Override
    public int offender(int row, Rng rng) {
        Tally tally = tallies[row];

        int vertex = 0;
        boolean relieves = false;
        for (int tried = 0; tried < VERTICES_TRIED && !relieves && members[row].length > 0; tried++) {
            vertex = rng.pick(members[row]);
            tally.update(vertex, assignment.nodeOf[vertex], -1);
            // A function says nothing of a placement without the vertex, so it is tried on another node.
            int other = rows[row].opaque() ? rng.below(units.graph.nodes.count) : Assignment.NOWHERE;
            if (other != Assignment.NOWHERE) {
                tally.update(vertex, other, 1);
                assignment.steps += (long) STEPS_PER_VERTEX_OF_A_FUNCTION * rowsOf.length;
            }
            relieves = tally.value() < values[row];
            if (other != Assignment.NOWHERE) {
                tally.update(vertex, other, -1);
            }
            tally.update(vertex, assignment.nodeOf[vertex], 1);
            assignment.steps += 10;
        }
        return vertex;
    }

    private void read(int row) {
        double value = tallies[row].value();
        objective += weights[row] * (value - values[row]);
        values[row] = value;
        if (rows[row].rule() != null) {
            limits.set(row, PER_UNIT * value);
        }
    }
}
