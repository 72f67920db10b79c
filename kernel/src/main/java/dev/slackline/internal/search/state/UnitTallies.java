package dev.slackline.internal.search.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The tallies of a placement under search, each a limit, a part of the objective, or both. Those that are listed by node are
 * the {@link PlaceLoads}'. A unit costs only the rows that concern it.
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

    /** The rows that it keeps, and those of them that are functions. */
    private final int[] kept;

    private final int[] functions;

    /** By row: the most that the move of one vertex is expected to gain in the objective. */
    private final double[] mostGains;

    /** By row: the vertices that it concerns. And the converse. */
    private final int[][] members;

    private final int[][] rowsOf;

    UnitTallies(Assignment assignment) {
        this.assignment = assignment;
        units = assignment.units;
        rows = units.graph.dimensions.tallies;
        // Links keeps the rule on the links between racks, with a limit for each channel.
        kept = IntStream.range(0, rows.length)
                .filter(row -> rows[row].byNode() == null && rows[row].rule() != Rule.RACK_LINK)
                .toArray();
        tallies = new Tally[rows.length];
        Arrays.stream(kept).forEach(row -> tallies[row] = rows[row].factory().get());
        weights = new double[rows.length];
        values = new double[rows.length];
        ofJob = new double[units.graph.applicationCount];
        limits = new Limits(rows.length, PER_UNIT * PER_UNIT);
        mostGains = new double[rows.length];
        functions = Arrays.stream(kept).filter(row -> rows[row].opaque()).toArray();
        members = units.graph.dimensions.tallyIndex.members;
        rowsOf = Arrays.stream(units.graph.dimensions.tallyIndex.byVertex)
                .map(all -> Arrays.stream(all)
                        .filter(row -> rows[row].rule() != Rule.RACK_LINK)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** Whether a user's function has a weight, and so a part in the objective that is no job's. */
    public boolean weighsFunctions() {
        return Arrays.stream(functions).anyMatch(row -> weights[row] > 0);
    }

    public boolean isEmpty() {
        return kept.length == 0;
    }

    @Override
    public Limits limits() {
        return limits;
    }

    @Override
    public void clear() {
        Arrays.stream(kept).forEach(row -> tallies[row].clear());
        Arrays.setAll(weights, row -> rows[row].weightIn(assignment.rows.weights.perSum));

        Arrays.setAll(mostGains, row -> weights[row] * rows[row].mostFall());
        Arrays.fill(values, 0);
        Arrays.fill(ofJob, 0);
        objective = 0;
        Arrays.stream(kept).forEach(this::read);
    }

    @Override
    public void update(int unit, int node, int sign) {
        double before = objective;
        for (int at = units.firstMember[unit]; at < units.firstMember[unit + 1]; at++) {
            int[] concerned = rowsOf[units.member[at]];
            for (int row : concerned) {
                tallies[row].update(units.member[at], node, sign);
                if (!rows[row].opaque()) {
                    read(row);
                }
            }
            assignment.steps += 4L * concerned.length;
        }
        ofJob[units.job(unit)] += objective - before;
    }

    /** The most that a unit's move is expected to lower the cost by. Users' functions are not asked. */
    public double mostGain(int unit) {
        double gain = 0;
        for (int at = units.firstMember[unit]; kept.length > 0 && at < units.firstMember[unit + 1]; at++) {
            for (int row : rowsOf[units.member[at]]) {
                gain += values[row] > 0 ? mostGains[row] + limits.penalty(row) : 0;
            }
        }
        return gain;
    }

    /** Brings the users' functions up to date. They are slow, so no estimate asks them. */
    void readFunctions() {
        for (int row : functions) {
            read(row);
            assignment.steps += (long) STEPS_PER_VERTEX_OF_A_FUNCTION * rowsOf.length;
        }
    }

    /** By how much the rules that are functions are now broken. */
    public double excessOfFunctions() {
        double excess = 0;
        for (int row : functions) {
            if (rows[row].rule() != null) {
                read(row);
                excess += values[row];
            }
        }
        return excess;
    }

    /** Their part in a figure. */
    double partOf(Figure figure) {
        double sum = 0;
        for (int row : kept) {
            sum += rows[row].figures().contains(figure) ? rows[row].weight() * values[row] : 0;
        }
        return sum;
    }

    /** The node of a random vertex that shares a declared rule or cost with a unit, or {@link Assignment#NOWHERE}. */
    public int nodeOfPeer(int unit, Rng rng) {
        int[] concerned = rowsOf[units.member[units.firstMember[unit] + rng.below(units.length(unit))]];
        int row = concerned.length == 0 ? -1 : rng.pick(concerned);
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
