package dev.slackline.spi;

import dev.slackline.model.Node;
import java.util.Optional;
import java.util.function.Function;

/** Divides the nodes into places, such as racks, over which a measure sums. Immutable and thread-safe. */
public final class Scope {
    /** Each node is a place. */
    public static final Scope NODE = new Scope("node", node -> Optional.of(node.id()));

    /** Each rack is a place, and so are all nodes without one. */
    public static final Scope RACK = new Scope(
            "rack", node -> Optional.of(node.rack().map(rack -> "rack " + rack).orElse("no rack")));

    private final String text;
    private final Function<Node, Optional<String>> place;

    private Scope(String text, Function<Node, Optional<String>> place) {
        this.text = text;
        this.place = place;
    }

    /** The nodes with a label are one place, and the others are in none. */
    public static Scope labelled(String label) {
        Optional<String> place = Optional.of(label);
        return new Scope("label:" + label, node -> node.labels().contains(label) ? place : Optional.empty());
    }

    /** Each label with a prefix, such as {@code region=}, is a place. A node is in that of its first such label, or in none. */
    public static Scope byLabelPrefix(String prefix) {
        return new Scope(
                "labelPrefix:" + prefix,
                node -> node.labels().stream()
                        .filter(label -> label.startsWith(prefix))
                        .findFirst());
    }

    /** A name that the single nodes of one place share; absent if the node is in none. */
    public Optional<String> placeOf(Node node) {
        return place.apply(node);
    }

    /** Returns its spelling in a problem file: {@code node}, {@code rack}, {@code label:LABEL} or {@code labelPrefix:PREFIX}. */
    @Override
    public String toString() {
        return text;
    }
}
