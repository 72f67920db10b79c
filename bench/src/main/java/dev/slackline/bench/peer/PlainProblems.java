package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.InvalidInputException;
import java.util.Arrays;

/** The problems that the solvers' models cover: the papers' path sums, under the limits on threads, cores and bandwidth. */
final class PlainProblems {
    private PlainProblems() {}

    static void require(Graph graph) {
        refuseIf(graph.exclusive, "exclusive timing");
        refuseIf(graph.contention, "contention");
        refuseIf(!graph.network.uniform, "links, or nodes of different bandwidths");
        refuseIf(
                graph.feedback.count > 0 || Arrays.stream(graph.bundles).anyMatch(bundle -> bundle.feedback),
                "feedback");
        refuseIf(Arrays.stream(graph.rules.demands).anyMatch(demands -> demands.length > 0), "demands");
        for (int operator = 0; operator < graph.operators.count; operator++) {
            refuseIf(
                    graph.rules.counted[operator] || graph.rules.eligibleNodes[operator].length < graph.nodes.count,
                    "rules on where an operator may run");
        }
        for (int application = 0; application < graph.applicationCount; application++) {
            refuseIf(
                    Double.isFinite(graph.maxLatency[application]) || graph.minThroughput[application] > 0,
                    "service levels");
        }
    }

    private static void refuseIf(boolean present, String feature) {
        if (present) {
            throw new InvalidInputException("benchmark", "the models for Timefold and CP-SAT do not cover " + feature);
        }
    }
}
