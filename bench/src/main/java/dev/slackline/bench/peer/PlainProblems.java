package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;
import java.util.List;

/** The problems that the solvers' models cover: the papers' path sums, under the limits on threads, cores and bandwidth. */
final class PlainProblems {
    private static final List<Rule> COVERED = List.of(Rule.THREAD, Rule.CPU, Rule.BANDWIDTH);

    private PlainProblems() {}

    static void require(Graph graph) {
        refuseIf(graph.exclusive, "exclusive timing");
        refuseIf(graph.contention, "contention");
        refuseIf(!graph.network.uniform, "links, or nodes of different bandwidths");
        refuseIf(
                graph.feedback.count > 0 || Arrays.stream(graph.bundles).anyMatch(bundle -> bundle.feedback),
                "feedback");
        refuseIf(graph.dimensions.cpu.remote, "work for remote tuples");
        for (Rule rule : graph.dimensions.applicable) {
            refuseIf(!COVERED.contains(rule), "the rule " + rule);
        }
    }

    private static void refuseIf(boolean present, String feature) {
        if (present) {
            throw new InvalidInputException("benchmark", "the models for Timefold and CP-SAT do not cover " + feature);
        }
    }
}
