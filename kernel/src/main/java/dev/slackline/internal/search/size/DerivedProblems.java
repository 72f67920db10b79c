package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.ToIntBiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Problems that differ from a given one in their parallelism or their nodes. Operators keep their numbers. */
public final class DerivedProblems {
    private DerivedProblems() {}

    /** Takes the parallelism of each operator of a graph. Each keeps its range, even one that has only a least. */
    static Problem withParallelism(Graph graph, IntUnaryOperator parallelism) {
        return withParallelism(
                graph.problem,
                (application, operator) ->
                        parallelism.applyAsInt(graph.operators.find(application.id(), operator.id())));
    }

    /** Each operator keeps its range, and the demands for slots follow the new widths. */
    public static Problem withParallelism(Problem problem, ToIntBiFunction<Application, Operator> parallelism) {
        return SlotGroups.withDemands(withOperators(
                problem,
                (application, operator) -> withParallelism(operator, parallelism.applyAsInt(application, operator))));
    }

    /** Each operator that has a range and runs takes the parallelism that it runs at. */
    public static Problem asRunning(Problem problem, ToIntBiFunction<Application, Operator> running) {
        return withParallelism(
                problem,
                (application, operator) -> operator.minParallelism() < operator.maxParallelism()
                        ? running.applyAsInt(application, operator)
                        : operator.parallelism());
    }

    static Operator withParallelism(Operator operator, int chosen) {
        return chosen == operator.parallelism()
                ? operator
                : operator.toBuilder()
                        .minParallelism(operator.minParallelism())
                        .maxParallelism(operator.maxParallelism())
                        .parallelism(chosen)
                        .build();
    }

    /** Some operators keep only their tuples, and ask nothing of a node. */
    static Problem withoutNeeds(Graph graph, IntPredicate stripped) {
        return withOperators(
                graph.problem,
                (application, operator) -> stripped.test(graph.operators.find(application.id(), operator.id()))
                        ? Operator.builder(operator.id())
                                .parallelism(operator.parallelism())
                                .rate(operator.rate())
                                .selectivity(operator.selectivity())
                                .build()
                        : operator);
    }

    /** Compiles a problem with the terms and the running placement of the graph that it is derived from. */
    static Graph compile(Graph original, Problem derived) {
        return new Graph(derived, original.terms, original.running);
    }

    /** Takes nodes in ascending order. */
    static Graph draining(Graph graph, int[] lost, Placement running) {
        Node[] nodes = graph.nodes.declaration;
        return new Graph(
                withNodes(
                        graph,
                        node -> Arrays.binarySearch(lost, node) < 0
                                ? nodes[node]
                                : nodes[node].toBuilder().draining(true).build()),
                graph.terms,
                running);
    }

    /** Replaces the cluster's nodes by its single ones, each changed by its number, or left out for null. */
    static Problem withNodes(Graph graph, IntFunction<@Nullable Node> change) {
        List<Node> nodes = IntStream.range(0, graph.nodes.count)
                .mapToObj(change)
                .filter(Objects::nonNull)
                .toList();
        Set<String> ids = nodes.stream().map(Node::id).collect(Collectors.toSet());
        Set<String> racks = nodes.stream().flatMap(node -> node.rack().stream()).collect(Collectors.toSet());
        Cluster cluster = graph.problem.cluster();
        Cluster kept = cluster.toBuilder()
                .nodes(nodes)
                .links(between(cluster.links(), ids))
                .rackLinks(between(cluster.rackLinks(), racks))
                .build();
        List<Application> applications =
                applications(graph.problem, (application, operator) -> onlyOn(ids, graph, operator));
        return graph.problem.toBuilder()
                .applications(applications)
                .cluster(kept)
                .build();
    }

    private static List<Link> between(List<Link> links, Set<String> ends) {
        return links.stream()
                .filter(link -> ends.contains(link.from()) && ends.contains(link.to()))
                .toList();
    }

    /** Names single nodes in place of counted groups, and only those that are left. */
    private static Operator onlyOn(Set<String> ids, Graph graph, Operator operator) {
        if (operator.costs().isEmpty() && operator.nodes().isEmpty()) {
            return operator;
        }
        Function<String, List<String>> members = id -> Arrays.stream(graph.nodes.resolve(id))
                .mapToObj(graph.nodes::id)
                .filter(ids::contains)
                .toList();
        Map<String, Double> costs = new LinkedHashMap<>();
        operator.costs()
                .forEach((id, seconds) -> members.apply(id)
                        .forEach(member -> costs.put(member, operator.costs().getOrDefault(member, seconds))));
        Operator.Builder builder = operator.toBuilder().costs(costs);
        operator.nodes()
                .ifPresent(allowed -> builder.nodes(allowed.stream()
                        .map(members)
                        .flatMap(List::stream)
                        .distinct()
                        .toList()));
        if (operator.hasOnlyCosts() && costs.isEmpty()) {
            builder.nodes(List.of());
        }
        return builder.build();
    }

    static Problem withOperators(Problem problem, BiFunction<Application, Operator, Operator> change) {
        return problem.toBuilder().applications(applications(problem, change)).build();
    }

    private static List<Application> applications(Problem problem, BiFunction<Application, Operator, Operator> change) {
        return problem.applications().stream()
                .map(application -> {
                    List<Operator> operators = application.operators().stream()
                            .map(operator -> change.apply(application, operator))
                            .toList();
                    return operators.equals(application.operators())
                            ? application
                            : application.toBuilder().operators(operators).build();
                })
                .toList();
    }
}
