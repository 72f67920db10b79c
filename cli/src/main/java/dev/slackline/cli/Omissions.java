package dev.slackline.cli;

import dev.slackline.cli.text.Units;
import dev.slackline.model.Application;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Warnings about what a problem leaves out: valid input, but a slip would look just the same. */
final class Omissions {
    private static final int MOST_NAMED = 10;

    private Omissions() {}

    /** The nodes that are free in a named figure only because they lack a field that others have. */
    static List<String> ofNodes(Problem problem, Objective objective) {
        List<String> warnings = new ArrayList<>();
        if (objective.figures().contains("cost")) {
            nodesWithout(problem, Node::hasPrice)
                    .ifPresent(ids -> warnings.add("nodes without a pricePerHour count as free, while others have one: "
                            + ids + "; give each its price, or 0 if it is free"));
        }
        if (objective.figures().contains("power")) {
            nodesWithout(problem, node -> node.maxPower() > 0)
                    .ifPresent(ids -> warnings.add("nodes without a maxPower draw no power, while others do: " + ids));
        }
        return warnings;
    }

    private static Optional<String> nodesWithout(Problem problem, Predicate<Node> hasField) {
        List<Node> nodes = problem.cluster().nodes();
        List<String> lacking = nodes.stream()
                .filter(node -> !node.draining() && !hasField.test(node))
                .map(node -> '"' + node.id() + '"')
                .toList();
        return lacking.isEmpty() || nodes.stream().noneMatch(hasField) ? Optional.empty() : Optional.of(some(lacking));
    }

    /** The instances and the nodes of a running placement that the problem lacks. */
    static List<String> ofRunning(Problem problem, Placement running) {
        Map<List<String>, Integer> parallelism = new HashMap<>();
        for (Application application : problem.applications()) {
            application
                    .operators()
                    .forEach(each -> parallelism.put(List.of(application.id(), each.id()), each.parallelism()));
        }
        Set<String> nodes =
                problem.cluster().members().stream().map(Node::id).collect(Collectors.toCollection(LinkedHashSet::new));
        List<Instance> unknown = new ArrayList<>();
        Map<String, List<Instance>> byUnknownNode = new LinkedHashMap<>();
        running.assignments().forEach((instance, node) -> {
            if (instance.index() >= parallelism.getOrDefault(List.of(instance.application(), instance.operator()), 0)) {
                unknown.add(instance);
            } else if (!nodes.contains(node)) {
                byUnknownNode.computeIfAbsent(node, unused -> new ArrayList<>()).add(instance);
            }
        });

        List<String> warnings = new ArrayList<>();
        if (!unknown.isEmpty()) {
            warnings.add("the problem lacks " + unknown.size() + " of its "
                    + running.assignments().size() + " instances, such as " + unknown.get(0) + "; they are left out");
        }
        if (!byUnknownNode.isEmpty()) {
            int moves = byUnknownNode.values().stream().mapToInt(List::size).sum();
            warnings.add("the problem lacks " + byUnknownNode.size() + " of its nodes, which forces "
                    + Units.count(moves, "move") + " outside any budget");
        }
        byUnknownNode.entrySet().stream()
                .limit(MOST_NAMED)
                .forEach(held -> warnings.add(InvalidInputException.unknown(
                                some(held.getValue()) + " must move", "node", held.getKey(), nodes)
                        .getMessage()));
        return warnings;
    }

    private static String some(List<?> items) {
        return items.stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (items.size() > MOST_NAMED ? " and " + Units.number(items.size() - MOST_NAMED) + " more" : "");
    }
}
