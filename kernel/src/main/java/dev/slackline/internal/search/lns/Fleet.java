package dev.slackline.internal.search.lns;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.Parameters;
import dev.slackline.internal.search.problem.StrainLimit;
import dev.slackline.internal.search.problem.Units;
import dev.slackline.internal.search.problem.Weights;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * The way into the large neighbourhood search: one problem as lanes, and an {@link Lns} for each bee, made when first needed.
 * Different threads may work with different bees at once.
 */
public final class Fleet {
    /** Keeps these random streams apart from the bees' own. */
    private static final int FIRST_STREAM = 1 << 20;

    /** For a first placement: a few times what its construction takes. */
    private static final long REPAIR_STEPS_PER_VERTEX = 400;

    /** After the deadline, for a first placement that is nearly feasible, so that a few late jobs do not spoil the answer. */
    private static final long LATE_REPAIR_STEPS_PER_VERTEX = 100;

    /** A placement is nearly feasible if it breaks at most one limit for so many vertices. */
    private static final int VERTICES_PER_BROKEN_LIMIT = 100;

    final Graph graph;
    final Units units;

    private final Goal goal;
    private final long seed;
    private final Parameters parameters;

    /** For the first figure, with every node at full speed. */
    private final NodeRows rows;

    private final @Nullable Lns[] searches;

    /** Takes a graph that the {@link Strategy} admits, and in a re-placement its migrations. */
    public Fleet(Graph graph, Goal goal, long seed, int bees, Parameters parameters, @Nullable Migrations migrations) {
        this.graph = graph;
        this.goal = goal;
        this.seed = seed;
        this.parameters = parameters;
        units = new Units(graph, migrations);
        rows = new NodeRows(units, new Weights(units, goal.figures, 1), new int[graph.nodes.count]);
        searches = new Lns[bees];
    }

    public int bees() {
        return searches.length;
    }

    /** A first placement, made in a bee's search, with a short repair if it breaks a limit. */
    public Solution construct(int bee, Construction how, Deadline deadline) {
        Lns search = searchOf(bee);
        search.territory.takeAll();
        NodeRows ofWay = switch (how) {
            case BY_SIZE -> rows.inCheapestStates();
            case PACKED -> new NodeRows(units, new Weights(units, goal.figures), rows.stateOf);
            case BY_DENSITY, BEST_FIT -> rows;
        };
        new FirstPlacement(search.state, how, search.rng).build(ofWay, deadline);
        search.resume();
        search.best.restart();
        int[] nodeOf = search.repairFor(WorkSlice.ofSteps(deadline, REPAIR_STEPS_PER_VERTEX * graph.vertexCount));
        int broken = search.state.brokenLimits();
        if (broken > 0 && broken <= graph.vertexCount / VERTICES_PER_BROKEN_LIMIT && deadline.wasSeenToPass()) {
            nodeOf = search.repairFor(
                    WorkSlice.ofSteps(Deadline.never(), LATE_REPAIR_STEPS_PER_VERTEX * graph.vertexCount));
        }
        return search.best.score(nodeOf);
    }

    /** The least violating placement, within any budget, that a slice finds, whatever its figures. */
    public Solution repair(Solution source, boolean forcedOnly, WorkSlice slice) {
        Lns search = searchOf(0);
        NodeRows plain = new NodeRows(units, new Weights(units, goal.figures), source.stateOf);
        search.start(Aim.of(goal, 0, forcedOnly), plain, source.nodeOf);
        return search.best.score(search.repairFor(slice));
    }

    /** As the other {@code repair}, with work in proportion to the problem. */
    public Solution repair(Solution source, boolean forcedOnly, Deadline deadline) {
        // Where the forced moves alone can repair, they soon do.
        long steps = (forcedOnly ? REPAIR_STEPS_PER_VERTEX / 2 : 2 * REPAIR_STEPS_PER_VERTEX) * graph.vertexCount;
        return repair(source, forcedOnly, WorkSlice.ofSteps(deadline, steps));
    }

    /** A forager that searches the whole problem for an aim. */
    public Forager forager(int bee, Aim aim) {
        return aim.figure() == Figure.THROUGHPUT ? new StrainForager(this, bee, aim) : new LnsForager(this, bee, aim);
    }

    boolean oscillates(Aim aim) {
        return aim.rank() == 0 && new Strategy(graph, goal).oscillates();
    }

    /** Keeps the source's DVFS states if the objective depends on them. */
    NodeRows rowsFor(Aim aim, Solution source, StrainLimit strain) {
        Weights weights = aim.rank() == 0 ? rows.weights : new Weights(units, goal.figures, aim.importance());
        boolean keepsStates = graph.nodes.scalable && (weights.chargesNodes || units.migrations != null);
        return aim.rank() == 0 && !keepsStates && strain.equals(StrainLimit.NONE)
                ? rows
                : new NodeRows(units, weights, keepsStates ? source.stateOf : rows.stateOf, strain);
    }

    Lns searchOf(int bee) {
        Lns search = searches[bee];
        if (search == null) {
            search = new Lns(graph, units, rows, parameters, new Rng(seed, FIRST_STREAM + bee));
            searches[bee] = search;
        }
        return search;
    }
}
