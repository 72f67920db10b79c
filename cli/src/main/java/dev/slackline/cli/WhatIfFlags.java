package dev.slackline.cli;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Changes to a problem that a question needs, in place of an edited file. */
final class WhatIfFlags {
    @Option(names = "--load", paramLabel = "F", description = "Multiply every rate by this factor.")
    double load = 1;

    @Option(
            names = "--drain",
            paramLabel = "NODE_OR_RACK",
            description = "Mark a node, a counted group or a rack as draining. May be repeated.")
    List<String> drained = new ArrayList<>();

    Problem appliedTo(Problem problem) {
        if (!(load > 0 && Double.isFinite(load))) {
            throw new InvalidInputException("--load", "it must be finite and above 0, but is " + load);
        }
        Problem loaded = load == 1 ? problem : problem.withRatesTimes(load);
        return drained.isEmpty() ? loaded : drain(loaded);
    }

    private Problem drain(Problem problem) {
        Map<String, Consumer<Node.Builder>> changes = new LinkedHashMap<>();
        Consumer<String> drain = id -> changes.put(id, node -> node.draining(true));
        Set<String> known = new LinkedHashSet<>();
        for (Node entry : problem.cluster().nodes()) {
            entry.rack().ifPresent(known::add);
            entry.rack().filter(drained::contains).ifPresent(rack -> drain.accept(entry.id()));
            List<String> ids = Stream.concat(Stream.of(entry), entry.members().stream())
                    .map(Node::id)
                    .toList();
            known.addAll(ids);
            ids.stream().filter(drained::contains).forEach(drain);
        }
        for (String name : drained) {
            if (!known.contains(name)) {
                throw InvalidInputException.unknown("--drain", "node or rack", name, known);
            }
        }
        return problem.withNodes(changes);
    }
}
