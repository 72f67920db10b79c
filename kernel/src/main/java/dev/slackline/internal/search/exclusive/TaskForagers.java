package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.search.Forager;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.util.Rng;

/** The entry point of the search for the least latency in exclusive timing. */
public final class TaskForagers {
    /** These foragers spell bundles out, which beyond so many edges would take too much memory. */
    private static final long MOST_BUNDLED_EDGES = 250_000;

    private TaskForagers() {}

    /** Whether these foragers can work on a source. They keep the limits, but repair none other than {@code maxLatency}. */
    public static boolean suit(Graph graph, Goal goal, Solution source) {
        if (!graph.exclusive || goal.first() != Figure.LATENCY) {
            return false;
        }
        long bundled = 0;
        for (Bundle bundle : graph.bundles) {
            long receivers = bundle.feedback ? 0 : bundle.endReceiver - bundle.firstReceiver;
            bundled += receivers * (bundle.endSender - bundle.firstSender);
        }
        return bundled <= MOST_BUNDLED_EDGES
                && source.score.totalExcess() == source.score.excess[Rule.MAX_LATENCY.rank];
    }

    public static Forager create(Graph graph, Rng rng) {
        return new TwoPhaseSearch(graph, rng);
    }
}
