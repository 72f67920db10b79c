package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.model.Application;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.List;

/** Turns the vertices that cannot move into eligibility rules, for an algorithm that knows no budget. */
final class Pinning {
    private Pinning() {}

    /** The problem with each operator whose instances all have a home confined to those homes. It is numbered alike. */
    static Problem of(Graph graph, int[] home) {
        return graph.problem.toBuilder()
                .applications(graph.problem.applications().stream()
                        .map(application -> application.toBuilder()
                                .operators(application.operators().stream()
                                        .map(operator -> pinned(graph, home, application, operator))
                                        .toList())
                                .build())
                        .toList())
                .build();
    }

    private static Operator pinned(Graph graph, int[] home, Application application, Operator operator) {
        int first = graph.operators.firstVertex[graph.operators.find(application.id(), operator.id())];
        int[] homes = Arrays.stream(home, first, first + operator.parallelism())
                .distinct()
                .toArray();
        if (Arrays.stream(homes).anyMatch(node -> node == Loads.NOWHERE)) {
            return operator;
        }
        List<String> ids = Arrays.stream(homes).mapToObj(graph.nodes::id).toList();
        return operator.toBuilder().nodes(ids).build();
    }
}
