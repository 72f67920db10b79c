package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A whole placement with its score. Nobody changes one once it is made, so threads may share it. */
public final class Solution {
    public final int[] nodeOf;

    /** The DVFS state of each node. */
    public final int[] stateOf;

    /** All vertices in a topological order. In exclusive timing each node runs its own in this order. */
    public final int[] order;

    public final Score score;

    Solution(int[] nodeOf, int[] stateOf, int[] order, Score score) {
        this.nodeOf = nodeOf;
        this.stateOf = stateOf;
        this.order = order;
        this.score = score;
    }

    /** Takes two nodes that are interchangeable, so that the score stays. */
    public Solution withTwinsExchanged(int a, int b) {
        IntUnaryOperator twin = node -> node == a ? b : node == b ? a : node;
        int[] states = IntStream.range(0, stateOf.length)
                .map(node -> stateOf[twin.applyAsInt(node)])
                .toArray();
        return new Solution(Arrays.stream(nodeOf).map(twin).toArray(), states, order, score);
    }

    /** Scores a placement with every node at full speed. A search keeps its own {@link Evaluation} instead. */
    public static Solution of(Graph graph, int[] nodeOf, int[] order) {
        return new Evaluation(graph)
                .reset(nodeOf, new int[graph.nodes.count], order)
                .solution();
    }
}
