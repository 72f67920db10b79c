package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Graph;
import java.util.Arrays;
import java.util.List;

/** What an answer must bear the loss of. */
public enum Loss {
    NOTHING,
    NODE,
    RACK;

    /** The nodes of each loss that stands for others: each rack, or one node of each kind. */
    List<int[]> cases(Graph graph) {
        return this == NOTHING
                ? List.of()
                : Arrays.stream(Catalogue.kinds(graph, this == RACK))
                        .map(nodes -> this == RACK ? nodes : new int[] {nodes[0]})
                        .toList();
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
