package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.EquivalenceClasses;
import dev.slackline.model.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The nodes and the instances that are alike under one placement, so that one price and one list of obstacles serve them all. Nodes
 * are alike if they are interchangeable and hold interchangeable instances; instances, if they are interchangeable and their nodes
 * are alike.
 */
final class Likeness {
    /** By class: the ids of its nodes, in the cluster's order. */
    final List<List<String>> nodes;

    final int[] classOfNode;
    final int[] classOfVertex;

    Likeness(Loads loads) {
        Graph graph = loads.graph;
        int[] runOf = new int[graph.vertexCount];
        int start = 0;
        for (int end : Symmetry.runsOfVertices(graph)) {
            Arrays.fill(runOf, start, end, start);
            start = end;
        }
        int[] kinds = Symmetry.nodeKinds(graph);
        EquivalenceClasses classes = new EquivalenceClasses(graph.nodes.count)
                .refine(node -> List.of(kinds[node], loads.stateOf[node]))
                .refine(node -> IntStream.range(0, loads.residents.count(node))
                        .mapToObj(k -> runOf[loads.residents.at(node, k)])
                        .sorted()
                        .toList());
        // Two nodes can be ineligible for different reasons.
        Set<List<Object>> conditions = new HashSet<>();
        IntStream.range(0, graph.operators.count)
                .filter(operator -> conditions.add(conditionsOf(graph.operators.declaration[operator])))
                .forEach(operator -> classes.refine(node -> graph.rules.isEligible(operator, node)
                        ? List.of()
                        : Obstacles.whyIneligible(graph, operator, node)));
        classOfNode = classes.classOf;
        classOfVertex = new EquivalenceClasses(graph.vertexCount)
                .refine(vertex -> List.of(runOf[vertex], classOfNode[loads.nodeOf[vertex]]))
                .classOf;
        List<List<String>> members = new ArrayList<>();
        IntStream.range(0, classes.count()).forEach(unused -> members.add(new ArrayList<>()));
        for (int node = 0; node < graph.nodes.count; node++) {
            members.get(classOfNode[node]).add(graph.nodes.id(node));
        }
        nodes = members.stream().map(List::copyOf).toList();
    }

    private static List<Object> conditionsOf(Operator operator) {
        return List.of(
                operator.nodes(),
                operator.requires(),
                operator.hasOnlyCosts() ? operator.costs().keySet() : Set.of());
    }
}
