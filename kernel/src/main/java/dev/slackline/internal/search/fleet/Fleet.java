package dev.slackline.internal.search.fleet;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.fleet.problem.FigureWeights;
import dev.slackline.internal.search.fleet.problem.NodeRows;
import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.StrainLimit;
import dev.slackline.internal.search.fleet.problem.Units;
import dev.slackline.internal.search.fleet.start.Construction;
import dev.slackline.internal.search.fleet.start.FleetConstruction;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import org.jspecify.annotations.Nullable;

/**
 * The way into this package: one problem as lanes, and a search for each bee, made when first needed. Different threads may
 * work with different bees at once.
 */
public final class Fleet {
    /** The searches keep dense rows by vertex and by node. */
    private static final long MOST_CELLS = 20_000_000;

    /** A wide fleet has more vertices than this, and a mean parallelism above this. */
    private static final int WIDE_VERTICES = 200;

    private static final long WIDE_PARALLELISM = 3;

    /** Keeps these random streams apart from the bees' own. */
    private static final int FIRST_STREAM = 1 << 20;

    /** A move that gains nothing should seldom outlive its trial. */
    private static final double TEMPERATURE_PER_PRICE = 0.1;

    private final Graph graph;
    private final Goal goal;
    private final long seed;
    private final Parameters parameters;
    private final Units units;
    private final NodeRows rows;
    private final @Nullable FleetSearch[] searches;

    /** Takes a graph that it {@link #suits}. */
    public Fleet(Graph graph, Goal goal, long seed, int bees, Parameters parameters) {
        this(graph, goal, seed, bees, parameters, null);
    }

    /** For {@link #migrate}. */
    public Fleet(Goal goal, Migrations migrations, long seed) {
        this(migrations.graph, goal, seed, 1, Parameters.DEFAULT, migrations);
    }

    private Fleet(Graph graph, Goal goal, long seed, int bees, Parameters parameters, @Nullable Migrations migrations) {
        this.graph = graph;
        this.goal = goal;
        this.seed = seed;
        this.parameters = parameters;
        units = new Units(graph, migrations);
        rows = new NodeRows(units, new FigureWeights(units, goal, goal.named), new int[graph.nodes.count]);
        searches = new FleetSearch[bees];
    }

    public static boolean suits(Graph graph) {
        return !graph.exclusive
                && graph.vertexCount > 0
                && (long) (graph.vertexCount + graph.nodes.count) * graph.dimensions.onNodes.length <= MOST_CELLS;
    }

    /** Whether there are jobs or lanes to move: several applications, or an operator with several instances. */
    public static boolean hasJobsOrLanes(Graph graph) {
        return graph.applicationCount > 1 || graph.vertexCount > graph.operators.count;
    }

    /** Whether to leave out the methods that move single vertices: there are several wide jobs, and this search prices the first figure exactly. */
    public static boolean outdoesVertexMoves(Graph graph, Goal goal) {
        boolean seen = goal.first() != Figure.MEAN_LATENCY && !(goal.first() == Figure.POWER && graph.nodes.scalable);
        return seen
                && graph.applicationCount > 1
                && graph.vertexCount > Math.max(WIDE_VERTICES, WIDE_PARALLELISM * graph.operators.count);
    }

    /** A first placement, made in a bee's search, with a short repair if it breaks a limit. */
    public Solution construct(int bee, Construction how, Deadline deadline) {
        FleetSearch search = searchOf(bee);
        search.territory.takeAll();
        NodeRows ofWay = switch (how) {
            case BY_SIZE -> rows.inCheapestStates();
            case PACKED -> new NodeRows(units, new FigureWeights(units, goal, 0), rows.stateOf);
            case BY_DENSITY, SNUGGEST_NODES -> rows;
        };
        new FleetConstruction(search.state, search.territory, how, search.rng).build(ofWay, deadline);
        return search.best.score(search.repairConstruction(deadline));
    }

    public int bees() {
        return searches.length;
    }

    /** A forager that searches the whole problem. */
    public Forager forager(int bee) {
        return goal.first() == Figure.THROUGHPUT ? new StrainForager(this, bee) : new FleetForager(this, bee);
    }

    /** Into how many parts the problem is worth cutting for so many bees; 1 if it is not. */
    public int parts() {
        return goal.first() == Figure.THROUGHPUT ? 1 : Math.min(searches.length, FleetTeam.mostParts(graph));
    }

    /** Lowers the figures that break the ties of the first, from a feasible placement. */
    public Solution breakTies(Solution solution, WorkSlice slice) {
        FleetSearch search = searchOf(0);
        FigureWeights weights = new FigureWeights(units, goal, Math.max(2, goal.named));
        StrainLimit limit =
                goal.first() == Figure.THROUGHPUT ? new StrainLimit(solution.score.strain, false) : StrainLimit.NONE;
        search.start(new NodeRows(units, weights, solution.stateOf, limit), solution.nodeOf);
        search.keepNodes();
        search.work(slice);
        return search.best.score(search.best.nodes());
    }

    /**
     * Improves or repairs a placement within the budget of the migrations.
     *
     * @param price of a move, as a multiple of what a mean vertex adds to the first figure
     */
    public Solution migrate(Solution solution, double price, WorkSlice slice) {
        FleetSearch search = searchOf(0);
        double perMove = price * rows.weights.nodesFilled / graph.vertexCount;
        search.state.sideRules.tallies.priceOfMove = perMove;
        search.start(new NodeRows(units, rows.weights, solution.stateOf), solution.nodeOf);
        search.holdTemperature(perMove * TEMPERATURE_PER_PRICE);
        search.work(slice);
        return search.best.score(search.best.nodes());
    }

    Graph graph() {
        return graph;
    }

    /** A placement's DVFS states are kept where they may be what the first figure gains by. */
    NodeRows rowsFor(Solution source) {
        return graph.nodes.scalable && rows.weights.chargesNodes
                ? new NodeRows(units, rows.weights, source.stateOf)
                : rows;
    }

    NodeRows rowsWithin(StrainLimit limit) {
        return new NodeRows(units, rows.weights, rows.stateOf, limit);
    }

    FleetSearch searchOf(int bee) {
        FleetSearch search = searches[bee];
        if (search == null) {
            search = new FleetSearch(graph, units, rows, parameters, new Rng(seed, FIRST_STREAM + bee));
            searches[bee] = search;
        }
        return search;
    }
}
