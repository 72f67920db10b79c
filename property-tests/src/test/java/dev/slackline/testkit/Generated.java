package dev.slackline.testkit;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Objective;
import dev.slackline.model.Problem;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Provide;

/** The inputs that the properties share. */
interface Generated {
    @Provide
    default Arbitrary<Problem> tiny() {
        return Problems.tiny();
    }

    @Provide
    default Arbitrary<Problem> small() {
        return Problems.small();
    }

    @Provide
    default Arbitrary<Problem> wide() {
        return Problems.wide();
    }

    @Provide
    default Arbitrary<Problem> any() {
        return Arbitraries.oneOf(tiny(), small(), wide());
    }

    @Provide
    default Arbitrary<Objective> objectives() {
        return Problems.objectives();
    }

    /** Names every built-in figure, so that a score keeps them all. */
    static Objective allFigures() {
        return Objective.parse(String.join(",", Outcome.FIGURES));
    }

    /** A node for each vertex, whatever limits that breaks. */
    static int[] randomNodes(Graph graph, long seed) {
        return new Random(seed).ints(graph.vertexCount, 0, graph.nodes.count).toArray();
    }
}
