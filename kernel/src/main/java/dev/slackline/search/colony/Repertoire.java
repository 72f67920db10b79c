package dev.slackline.search.colony;

import dev.slackline.eval.Figure;
import dev.slackline.eval.Goal;
import dev.slackline.eval.Rule;
import dev.slackline.eval.Solution;
import dev.slackline.graph.Graph;
import dev.slackline.model.Objective;
import dev.slackline.search.Dice;
import dev.slackline.search.Forager;
import dev.slackline.search.exclusive.TaskForagers;
import dev.slackline.search.pipelined.CutAnnealer;
import org.jspecify.annotations.Nullable;

/** One bee's foragers, each made when first needed, and the choice among them. */
final class Repertoire {
    /** Bees beyond this many vertices in all would cost more memory than their work is worth. */
    private static final int MOST_VERTICES_IN_FLIGHT = 2_000_000;

    /** Up to this size exact prices are cheap enough for every other flight in pipelined timing. */
    private static final int MOST_VERTICES_TO_WANDER = 100;

    private final Graph graph;
    private final Goal goal;
    private final Dice dice;
    private final int bee;
    private @Nullable Forager wanderer;
    private @Nullable Forager specialist;
    private @Nullable Forager shortener;
    private int flights;

    Repertoire(Graph graph, Goal goal, Dice dice, int bee) {
        this.graph = graph;
        this.goal = goal;
        this.dice = dice;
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
                shortener = new CutAnnealer(graph, new Goal(Objective.LATENCY, graph), dice);
            }
            return shortener;
        }
        boolean wandersTurn = oddTurn && graph.vertexCount <= MOST_VERTICES_TO_WANDER;
        if (graph.exclusive ? TaskForagers.suit(graph, goal, source) : !wandersTurn) {
            if (specialist == null) {
                specialist = graph.exclusive ? TaskForagers.create(graph, dice) : new CutAnnealer(graph, goal, dice);
            }
            return specialist;
        }
        if (wanderer == null) {
            wanderer = new Wanderer(graph, goal, dice);
        }
        return wanderer;
    }
}
