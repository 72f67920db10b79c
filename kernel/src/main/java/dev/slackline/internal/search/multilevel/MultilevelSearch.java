package dev.slackline.internal.search.multilevel;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Rng;
import dev.slackline.internal.util.WorkSlice;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Lowers traffic by multilevel partitioning. A run starts from the better of the food source and this forager's own best
 * find, and combines it with the other; a scout's run partitions the graph from scratch.
 *
 * <p>It sees eligibility, threads, capacities and the rules that count instances. It does not see bandwidth or service
 * levels, so a find may break those; each is scored exactly.
 */
public final class MultilevelSearch implements Forager {
    /** Scoring a placement takes about so many steps for each vertex and edge. */
    private static final int STEPS_TO_SCORE = 15;

    private final Graph graph;
    private final Goal goal;
    private final Rng rng;
    private @Nullable Partitioner partitioner;
    private @Nullable Evaluation evaluation;
    private @Nullable Solution best;
    private @Nullable Solution departure;
    private boolean scouting;
    private boolean done = true;

    public MultilevelSearch(Graph graph, Goal goal, Rng rng) {
        this.graph = graph;
        this.goal = goal;
        this.rng = rng;
    }

    /** Whether traffic decides first, and there is some that a placement can change. */
    public static boolean suits(Graph graph, Goal goal) {
        return goal.first() == Figure.TRAFFIC
                && !graph.exclusive
                && graph.flows
                && graph.nodes.count > 1
                && graph.edges.count + graph.feedback.count + graph.bundles.length > 0;
    }

    /** Whether the graph has no limit that this search is blind to. */
    public static boolean seesAllLimits(Graph graph) {
        return graph.dimensions.links.length + graph.dimensions.tallies.length == 0
                && Arrays.stream(graph.dimensions.onNodes).noneMatch(row -> row.remote && row.limited)
                && Arrays.stream(graph.maxLatency).noneMatch(Double::isFinite)
                && Arrays.stream(graph.minThroughput).allMatch(least -> least == 0);
    }

    @Override
    public void begin(Solution source, boolean asScout) {
        departure = source;
        scouting = asScout;
        done = false;
    }

    @Override
    public @Nullable Solution work(WorkSlice slice) {
        if (done) {
            return null;
        }
        if (partitioner == null) {
            partitioner = new Partitioner(graph, rng);
        }
        if (departure != null) {
            begin(partitioner, departure);
            departure = null;
        }
        boolean ended = partitioner.advance(slice);
        if (!ended && (slice.budgetSpent() < 1 || slice.isCutShort() || !partitioner.hasEndedAnAttempt())) {
            return null;
        }
        done = true;
        slice.goesOn((long) STEPS_TO_SCORE * (graph.vertexCount + graph.edges.count + graph.feedback.count));
        Solution find = score(partitioner);
        if (best == null || goal.compare(find.score, best.score) <= 0) {
            best = find;
        }
        return find;
    }

    @Override
    public boolean isDone() {
        return done;
    }

    private void begin(Partitioner run, Solution source) {
        Solution own = best == null ? source : best;
        if (goal.compare(own.score, source.score) < 0) {
            run.begin(own.nodeOf, source.nodeOf, scouting);
        } else {
            run.begin(source.nodeOf, own.nodeOf, scouting);
        }
    }

    private Solution score(Partitioner run) {
        if (evaluation == null) {
            evaluation = new Evaluation(graph);
        }
        int[] nodeOf = new int[graph.vertexCount];
        run.copyTo(nodeOf);
        return evaluation
                .reset(nodeOf, new int[graph.nodes.count], graph.vertices)
                .solution();
    }
}
