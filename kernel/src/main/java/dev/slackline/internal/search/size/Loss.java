package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.measure.HeldDuringMoves;
import java.util.Arrays;
import java.util.List;

/** What an answer must bear the loss of. */
public enum Loss {
    NOTHING,
    NODE,
    RACK;

    /** The nodes of each loss that stands for others: each rack, or one node of each kind. */
    List<int[]> cases(Graph graph) {
        return kinds(graph).stream()
                .map(nodes -> this == RACK ? nodes : new int[] {nodes[0]})
                .toList();
    }

    /** The racks, or the sets of nodes of which any one's loss is like another's. None is where a rule minds what has moved. */
    List<int[]> kinds(Graph graph) {
        List<int[]> kinds = this == NOTHING ? List.of() : List.of(Catalogue.kinds(graph, this == RACK));
        return this == NODE
                        && graph.problem.rules().stream().anyMatch(rule -> rule.measure() instanceof HeldDuringMoves)
                ? kinds.stream()
                        .flatMapToInt(Arrays::stream)
                        .mapToObj(node -> new int[] {node})
                        .toList()
                : kinds;
    }

    /** The id of the node, or of its rack. */
    String id(Graph graph, int node) {
        return this == RACK ? graph.nodes.declaration[node].rack().orElse("") : graph.nodes.id(node);
    }

    String describe(Graph graph, int node) {
        return id(graph, node).isEmpty()
                ? "the loss of the nodes without a rack"
                : "the loss of " + (this == RACK ? "rack" : "node") + " \"" + id(graph, node) + '"';
    }
}
