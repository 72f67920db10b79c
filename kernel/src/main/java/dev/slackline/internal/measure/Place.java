package dev.slackline.internal.measure;

import dev.slackline.model.Node;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One place of a scope, and some of the vertices that it holds.
 *
 * @param node the first of its nodes that holds one of them
 */
public record Place(Scope scope, int node, IntList vertices) {

    /** The places that hold a selected vertex, by name. The nodes that are in no place are under the empty name. */
    static Map<Optional<String>, Place> holding(PlacementView placement, Scope scope, Selection selection) {
        boolean[] selected = new boolean[placement.vertexCount()];
        for (int vertex : placement.vertices(selection)) {
            selected[vertex] = true;
        }
        Map<Optional<String>, Place> places = new LinkedHashMap<>();
        for (int node = 0; node < placement.nodeCount(); node++) {
            int first = node;
            Place place = null;
            for (int vertex : placement.residents(node)) {
                if (selected[vertex]) {
                    place = place != null
                            ? place
                            : places.computeIfAbsent(
                                    scope.placeOf(placement.node(node)),
                                    name -> new Place(scope, first, new IntArrayList()));
                    place.vertices.add(vertex);
                }
            }
        }
        return places;
    }

    /** The words that name a node's place in a message. */
    public static String name(Scope scope, Node node) {
        if (scope.equals(Scope.NODE)) {
            return node.toString();
        }
        if (scope.equals(Scope.RACK)) {
            return node.rack().map(rack -> "rack \"" + rack + '"').orElse("the nodes without a rack");
        }
        return scope.placeOf(node)
                .map(label -> "the nodes labelled \"" + label + '"')
                .orElse("the nodes without such a label");
    }
}
