package dev.slackline.spi;

import dev.slackline.model.Node;
import java.util.Optional;
import java.util.function.Function;

/** Divides the nodes into places, such as racks, over which a measure sums. Immutable and thread-safe. */
public final class Scope {
    /** Each node is a place. */
    public static final Scope NODE = new Scope(node -> Optional.of(node.id()));

    /** Each rack is a place, and so are all nodes without one. */
    public static final Scope RACK = new Scope(
            node -> Optional.of(node.rack().map(rack -> "rack " + rack).orElse("no rack")));

    private final Function<Node, Optional<String>> place;

    private Scope(Function<Node, Optional<String>> place) {
        this.place = place;
    }

    /** The nodes with a label are one place, and the others are in none. */
    public static Scope labelled(String label) {
        Optional<String> place = Optional.of(label);
        return new Scope(node -> node.labels().contains(label) ? place : Optional.empty());
    }

    /** A name that the single nodes of one place share; absent if the node is in none. */
    public Optional<String> placeOf(Node node) {
        return place.apply(node);
    }
}
