package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.model.InvalidInputException;
import java.util.List;

/** Refuses the problems that a peer's model would get wrong. */
record Coverage(String peer, Graph graph) {
    Coverage onlyRules(Rule... covered) {
        without(graph.exclusive, "exclusive timing");
        without(graph.dimensions.cpu.remote, "work for remote tuples");
        for (Rule rule : graph.dimensions.applicable) {
            boolean idle = rule == Rule.BANDWIDTH && graph.allBytes() == 0;
            without(!idle && !List.of(covered).contains(rule), "the rule " + rule);
        }
        return this;
    }

    Coverage without(boolean present, String feature) {
        if (present) {
            throw new InvalidInputException("benchmark", "the model for " + peer + " does not cover " + feature);
        }
        return this;
    }
}
