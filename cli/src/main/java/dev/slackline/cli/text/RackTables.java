package dev.slackline.cli.text;

import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.model.Node;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** A result summed over racks and over resources. A table is empty where the problem has no such thing. */
public final class RackTables {
    private static final String NO_RACK = "(none)";

    private final Problem problem;
    private final Result result;
    private final Map<String, Node> nodes = new HashMap<>();

    public RackTables(Problem problem, Result result) {
        this.problem = problem;
        this.result = result;
        problem.cluster().members().forEach(node -> nodes.put(node.id(), node));
    }

    static boolean hasRacks(Problem problem) {
        return problem.cluster().nodes().stream().map(Node::rack).distinct().count() > 1;
    }

    static String rackOf(Node node) {
        return node.rack().orElse(NO_RACK);
    }

    private Node declared(String id) {
        return Objects.requireNonNull(nodes.get(id));
    }

    public Table racks() {
        Table table = new Table("lrrrr", "rack", "nodes on", "instances", "cores in use", "fullest node");
        if (!hasRacks(problem)) {
            return table;
        }
        Map<String, Long> members = nodes.values().stream()
                .collect(Collectors.groupingBy(RackTables::rackOf, TreeMap::new, Collectors.counting()));
        Map<String, Long> instances = result.placement().assignments().values().stream()
                .collect(Collectors.groupingBy(node -> rackOf(declared(node)), Collectors.counting()));
        Map<String, List<NodeResult>> nodesOn =
                result.nodes().stream().collect(Collectors.groupingBy(node -> rackOf(declared(node.id()))));
        members.forEach((rack, count) -> {
            List<NodeResult> on = nodesOn.getOrDefault(rack, List.of());
            table.add(
                    rack,
                    Units.number(on.size()) + " of " + Units.number((double) count),
                    Units.number((double) instances.getOrDefault(rack, 0L)),
                    Units.number(on.stream().mapToDouble(NodeResult::load).sum()),
                    Units.percent(on.stream()
                            .mapToDouble(NodeResult::utilization)
                            .max()
                            .orElse(0)));
        });
        return table;
    }

    public Table resources() {
        Table table = new Table("lrrrl", "resource", "used", "on the nodes in use", "fullest node", "");
        Map<String, List<NodeResult>> users = new TreeMap<>();
        for (NodeResult node : result.nodes()) {
            node.resources().forEach((resource, used) -> {
                if (used > 0) {
                    users.computeIfAbsent(resource, unused -> new ArrayList<>()).add(node);
                }
            });
        }
        users.forEach((resource, using) -> {
            ToDoubleFunction<NodeResult> used = node -> node.resources().getOrDefault(resource, 0.0);
            ToDoubleFunction<NodeResult> offered =
                    node -> declared(node.id()).resources().getOrDefault(resource, 0.0);
            ToDoubleFunction<NodeResult> share = node -> used.applyAsDouble(node) / offered.applyAsDouble(node);
            NodeResult fullest = Collections.max(using, Comparator.comparingDouble(share));
            table.add(
                    resource,
                    Units.number(using.stream().mapToDouble(used).sum()),
                    Units.number(result.nodes().stream().mapToDouble(offered).sum()),
                    Units.percent(share.applyAsDouble(fullest)),
                    fullest.id());
        });
        return table;
    }
}
