package dev.slackline;

import java.util.List;
import java.util.function.Supplier;

/** What the move of one instance to another node would give. Immutable and thread-safe. */
public final class Alternative {
    private final String node;
    private final int count;
    private final Figures figures;
    private final List<String> forbiddenBy;

    /** Worded on demand, since few of many alternatives are ever shown. */
    private final Supplier<List<Obstacle>> obstacles;

    Alternative(String node, int count, Figures figures, List<String> forbiddenBy, Supplier<List<Obstacle>> obstacles) {
        this.node = node;
        this.count = count;
        this.figures = figures;
        this.forbiddenBy = forbiddenBy;
        this.obstacles = obstacles;
    }

    /** The id of the node. */
    public String node() {
        return node;
    }

    /** How many nodes it stands for: 1, except in {@link Explanation#distinctAlternatives}. */
    public int count() {
        return count;
    }

    /** Every limit that the move would break, or break further, gravest first; empty if it is allowed. */
    public List<Obstacle> obstacles() {
        return obstacles.get();
    }

    /** The figures after the move. */
    public Figures figures() {
        return figures;
    }

    /** The rules of its {@link #obstacles()}, each once. */
    public List<String> forbiddenBy() {
        return forbiddenBy;
    }
}
