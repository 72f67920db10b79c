package dev.slackline.internal.search.colony;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.search.Strategy.Method;
import dev.slackline.internal.search.exclusive.TaskForagers;
import dev.slackline.internal.search.lns.Aim;
import dev.slackline.internal.search.lns.Fleet;
import dev.slackline.internal.search.multilevel.MultilevelSearch;
import dev.slackline.internal.search.pipelined.CutAnnealer;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Rng;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One bee's foragers, each made when first needed. */
final class Foragers {

    private final Graph graph;
    private final Goal goal;
    private final @Nullable Fleet fleet;
    private final Rng rng;
    private final int bee;
    private @Nullable Forager byJob;
    private @Nullable Forager multilevel;
    private @Nullable Forager onSurrogate;
    private @Nullable Forager onExactPrices;
    private int annealings;

    Foragers(Graph graph, Goal goal, @Nullable Fleet fleet, Rng rng, int bee) {
        this.graph = graph;
        this.goal = goal;
        this.fleet = fleet;
        this.rng = rng;
        this.bee = bee;
    }

    Forager of(Method method, Solution source) {
        return switch (method) {
            case LNS -> byJob();
            case MULTILEVEL -> multilevel();
            case ANNEALING -> annealer(source);
        };
    }

    private Forager byJob() {
        if (byJob == null) {
            byJob = Objects.requireNonNull(fleet).forager(bee, Aim.first(goal));
        }
        return byJob;
    }

    private Forager multilevel() {
        if (multilevel == null) {
            multilevel = new MultilevelSearch(graph, goal, rng);
        }
        return multilevel;
    }

    private Forager annealer(Solution source) {
        boolean exactTurn = !CutAnnealer.sees(graph, goal)
                || ((bee + annealings++) % 2 == 1 && new Strategy(graph, goal).isSmall());
        if (graph.exclusive ? TaskForagers.suit(graph, goal, source) : !exactTurn) {
            if (onSurrogate == null) {
                onSurrogate = graph.exclusive
                        ? TaskForagers.create(graph, rng)
                        : new CutAnnealer(graph, goal, Migrations.none(graph), rng);
            }
            return onSurrogate;
        }
        if (onExactPrices == null) {
            onExactPrices = new AnnealingForager(graph, goal, rng);
        }
        return onExactPrices;
    }
}
