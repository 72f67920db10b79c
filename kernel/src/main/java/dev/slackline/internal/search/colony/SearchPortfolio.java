package dev.slackline.internal.search.colony;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.exclusive.TaskForagers;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Rng;
import dev.slackline.model.Objective;
import org.jspecify.annotations.Nullable;

/** One bee's foragers, each made when first needed, and the choice among them. */
final class SearchPortfolio {
    /** Bees beyond this many vertices in all would cost more memory than their work is worth. */
    private static final int MOST_VERTICES_IN_FLIGHT = 2_000_000;

    /** Up to this size exact prices are cheap enough for every other flight in pipelined timing. */
    private static final int MOST_VERTICES_TO_WANDER = 100;

    private final Graph graph;
    private final Goal goal;
    private final Rng rng;
    private final int bee;
    private @Nullable Forager wanderer;
    private @Nullable Forager specialist;
    private @Nullable Forager shortener;
    private @Nullable Forager multilevel;
    private int flights;

    SearchPortfolio(Graph graph, Goal goal, Rng rng, int bee) {
        this.graph = graph;
        this.goal = goal;
        this.rng = rng;
        this.bee = bee;
    }

    static int beesThatFit(Graph graph) {
        return Math.max(1, MOST_VERTICES_IN_FLIGHT / Math.max(1, graph.vertexCount));
    }

    Forager foragerFor(Solution source) {
        boolean oddTurn = (bee + flights++) % 2 == 1;
        if (!graph.exclusive
                && !oddTurn
                && goal.first() != Figure.LATENCY
                && source.score.excess[Rule.MAX_LATENCY.rank] > 0) {
            // A tight promise is kept sooner by a search for latency alone, whose finds the other flights then refine.
            if (shortener == null) {
                shortener = new CutAnnealer(graph, new Goal(Objective.LATENCY, graph), rng);
            }
            return shortener;
        }
        if (MultilevelSearch.suits(graph, goal)
                && (graph.vertexCount > MOST_VERTICES_TO_WANDER ? flights % 4 != 0 : flights % 3 == 0)) {
            if (multilevel == null) {
                multilevel = new MultilevelSearch(graph, goal, rng);
            }
            return multilevel;
        }
        boolean wandersTurn = oddTurn && graph.vertexCount <= MOST_VERTICES_TO_WANDER;
        if (graph.exclusive ? TaskForagers.suit(graph, goal, source) : !wandersTurn) {
            if (specialist == null) {
                specialist = graph.exclusive ? TaskForagers.create(graph, rng) : new CutAnnealer(graph, goal, rng);
            }
            return specialist;
        }
        if (wanderer == null) {
            wanderer = new AnnealingForager(graph, goal, rng);
        }
        return wanderer;
    }
}
