package dev.slackline;

import java.util.List;

/** What the move of one instance to another node would give. Immutable and thread-safe. */
public final class Alternative {
    private final String node;
    private final Figures figures;
    private final List<String> forbiddenBy;

    Alternative(String node, Figures figures, List<String> forbiddenBy) {
        this.node = node;
        this.figures = figures;
        this.forbiddenBy = forbiddenBy;
    }

    /** The id of the node. */
    public String node() {
        return node;
    }

    /** The figures after the move. */
    public Figures figures() {
        return figures;
    }

    /** The rules that the move would break, or break further, gravest first; empty if it is allowed. */
    public List<String> forbiddenBy() {
        return forbiddenBy;
    }
}
