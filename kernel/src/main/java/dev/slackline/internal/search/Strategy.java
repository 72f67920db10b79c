package dev.slackline.internal.search;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.MigrationBudget;
import dev.slackline.internal.tally.Migrations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Every threshold by which a method is chosen for a problem. Among the methods that it admits, the colony shares the time by
 * what each earns.
 */
public final class Strategy {
    /** What the bees do during one phase of the search. */
    public enum Method {
        /** Ruin and recreate by job, lane and node. */
        LNS,
        MULTILEVEL,
        /** The annealers of the problem's timing, which move single vertices and serve every problem. */
        ANNEALING
    }

    /** The large neighbourhood search keeps dense rows by vertex and by node. */
    private static final long MOST_CELLS = 20_000_000;

    /** A wide fleet is not small, and has several jobs and a mean parallelism above this. */
    private static final long WIDE_PARALLELISM = 2;

    /** A thread's part needs about so many jobs and nodes for most moves to find what they need in it. */
    private static final int LEAST_PER_PART = 10;

    /** Up to this size, an annealer can afford to apply, score and undo each move. */
    private static final int SMALL = 100;

    /** About forty sweeps. A shorter cooling ends above a constructed placement. */
    private static final double LEAST_ANNEALING_STEPS_PER_VERTEX = 3_000;

    /** For each vertex and edge. */
    private static final double PARTITIONING_STEPS = 600;

    /** Trying every vertex on every node takes seconds beyond this. */
    private static final long MOST_PAIRS = 100_000_000;

    private static final long MOST_PAIRS_TO_REPAIR = 100_000;

    /** Re-Stream's later steps take far more than linear time. */
    private static final int MOST_VERTICES_FOR_RE_STREAM = 1000;

    private final Graph graph;
    private final Goal goal;

    public Strategy(Graph graph, Goal goal) {
        this.graph = graph;
        this.goal = goal;
    }

    /** Whether the large neighbourhood search can take the problem at all. */
    public boolean admitsLns() {
        return !graph.exclusive
                && graph.vertexCount > 0
                && (long) (graph.vertexCount + graph.nodes.count) * graph.dimensions.onNodes.length <= MOST_CELLS;
    }

    /** Whether it has something to work with: jobs, lanes, or a first figure that is no latency. */
    public boolean startsWithLns() {
        return admitsLns()
                && (graph.applicationCount > 1
                        || graph.vertexCount > graph.operators.count
                        || !goal.first().isLatency());
    }

    /** On a wide fleet the annealers never win, and neither do they beside an oscillation. */
    public boolean isWideFleet() {
        return oscillates()
                || (admitsLns()
                        && graph.applicationCount > 1
                        && graph.vertexCount > Math.max(SMALL, WIDE_PARALLELISM * graph.operators.count));
    }

    /** Whether the first figure is a user's own, and nothing ties the instances of a job together, so that each can move alone. */
    public boolean oscillates() {
        Figure first = goal.first();
        return admitsLns()
                && !isSmall()
                && first.kind == Figure.Kind.SUM
                && first.index >= Figure.BUILT_IN_SUMS
                && Arrays.stream(graph.maxLatency).noneMatch(Double::isFinite);
    }

    /** Whether the greedy repairs, which try each vertex on every node, would take much longer than that of the search. */
    public boolean repairsByLnsAlone() {
        return isWideFleet()
                && !graph.nodes.scalable
                && (long) graph.vertexCount * graph.nodes.count > MOST_PAIRS_TO_REPAIR;
    }

    /** Moves that level the nodes relieve the overloaded ones too, so they may be a better use of a budget than a repair first. */
    public boolean levelsAsRepair() {
        return admitsLns() && goal.first().kind == Figure.Kind.IMBALANCE;
    }

    public boolean isSmall() {
        return graph.vertexCount <= SMALL;
    }

    /** Those that suit the problem, the most likely first. */
    public List<Method> methods() {
        boolean racks = MultilevelSearch.cutsRacks(graph, goal);
        boolean multilevel = MultilevelSearch.suits(graph, goal) && (!racks || hasLargeJob() || !admitsLns());
        boolean leads = multilevel && (racks || MultilevelSearch.seesAllLimits(graph) || partitionsAfresh());
        List<Method> methods = new ArrayList<>(leads ? List.of(Method.MULTILEVEL) : List.of());
        if (startsWithLns()) {
            methods.add(Method.LNS);
        }
        if (!isWideFleet()) {
            methods.addAll(multilevel && !leads ? List.of(Method.MULTILEVEL) : List.of());
            methods.add(Method.ANNEALING);
        }
        return methods;
    }

    /** Whether the partitioner will start from scratch and win, so that any feasible first placement will do. */
    public boolean partitionsAfresh() {
        return MultilevelSearch.suits(graph, goal) && goal.first() != Figure.COST && hasLargeJob() && !isWideFleet();
    }

    /** Whether a job has more than a rack's share of the vertices. Single moves take long to find a good cut of it. */
    private boolean hasLargeJob() {
        int largest = IntStream.range(0, graph.applicationCount)
                .map(job -> graph.firstVertexOf[job + 1] - graph.firstVertexOf[job])
                .max()
                .orElse(0);
        return largest > SMALL && largest >= graph.vertexCount / graph.network.rackCount;
    }

    /** Into how many parts the problem is worth cutting for so many threads; 1 if it is not. */
    public int parts(int bees) {
        int most = Math.min(graph.applicationCount, graph.nodes.count) / LEAST_PER_PART;
        return oscillates() ? 1 : Math.max(1, Math.min(bees, most));
    }

    /** The least work in which an annealer can cool. Scoring a move by applying it takes time linear in the graph. */
    public double stepsToAnneal() {
        double slowness = CutAnnealer.sees(graph, goal) ? 1 : Math.max(1, graph.vertexCount / 20.0);
        return slowness * LEAST_ANNEALING_STEPS_PER_VERTEX * graph.vertexCount;
    }

    /** About the work before the partitioner's first find. */
    public double stepsToPartition() {
        return PARTITIONING_STEPS * (graph.vertexCount + graph.edges.count + graph.feedback.count);
    }

    /** Whether the list schedulers, which try every vertex on every node, end in reasonable time. */
    public boolean admitsListSchedulers() {
        return (long) graph.vertexCount * graph.nodes.count <= MOST_PAIRS;
    }

    public boolean admitsAllOfReStream() {
        return graph.vertexCount <= MOST_VERTICES_FOR_RE_STREAM;
    }

    /**
     * Whether a re-placement anneals on smoothed paths too, as ruins gain little on large jobs. On a wide fleet that wins only from a
     * scattered start, and is worth no time of the large neighbourhood search's.
     */
    public boolean replansOnSmoothedPaths(boolean hasSpareThread) {
        return !graph.exclusive
                && !isSmall()
                && !oscillates()
                && CutAnnealer.sees(graph, goal)
                && (hasSpareThread || !isWideFleet());
    }

    /** Whether a budget can pay for any placement. A part of one that ignores what runs is seldom as good as a search within the budget. */
    public boolean admitsFreshPlacement(Migrations migrations, int nodesUsed) {
        int[] running = Arrays.stream(graph.vertices)
                .filter(vertex -> migrations.home[vertex] >= 0)
                .toArray();
        double state = Arrays.stream(running)
                .mapToDouble(vertex -> graph.declaration(vertex).instanceState())
                .sum();
        MigrationBudget budget = migrations.budget;
        return isSmall()
                || (!oscillates()
                        && budget.moves() >= running.length
                        && budget.bytes() >= state
                        && budget.applications() >= graph.applicationCount
                        && budget.nodes() >= nodesUsed);
    }
}
