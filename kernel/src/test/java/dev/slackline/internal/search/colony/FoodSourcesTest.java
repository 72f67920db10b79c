package dev.slackline.internal.search.colony;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;

class FoodSourcesTest {
    /** Two operators that must be apart, on two near nodes and a far one. */
    private final Graph graph = Terms.compile(Problem.builder()
            .application(
                    "job",
                    job -> job.operator("a", op -> op.work(1)).operator("b", op -> op.work(1)).stream("a", "b")
                            .apart(List.of("a", "b")))
            .cluster(cluster -> cluster.latency(0.1)
                    .crossRackLatency(10)
                    .nodes("near", 2, node -> node.rack("here"))
                    .node("far", node -> node.rack("there")))
            .build());

    private final Solution together = on(0, 0);
    private final Solution near = on(0, 1);
    private final Solution far = on(0, 2);

    @Test
    void aFarLowerSeedThatBreaksARuleIsKeptUntilTheBestCatchesUp() {
        FoodSources sources = sourcesOf(far, together);

        sources.replaceLaggards(far);

        assertSame(together, sources.placement(0));
        assertSame(far, sources.placement(1));
        assertTrue(sources.hasProspect(far.score));
        assertFalse(sources.hasProspect(near.score));
    }

    @Test
    void aSlightlyLowerOneGivesWayAtOnce() {
        FoodSources sources = sourcesOf(near, together);

        sources.replaceLaggards(near);

        assertSame(near, sources.placement(0));
        assertSame(near, sources.placement(1));
    }

    private FoodSources sourcesOf(Solution... seeds) {
        FoodSources sources = new FoodSources(new Goal(Objective.LATENCY, graph), List.of(seeds), 2, 4);
        sources.chooseProspect(List.of(seeds));
        return sources;
    }

    private Solution on(int... nodeOf) {
        return Solution.of(graph, nodeOf, graph.vertices);
    }
}
