package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;
import java.util.Arrays;

/** How far some vertices are from using at most so many nodes. */
public final class DistinctNodesTally implements Tally {
    private final int limit;
    private final boolean inVertices;
    private final int[] onNode;

    /** By a count above 0: the nodes that hold so many. */
    private final int[] nodesHolding;

    private int distinct;

    /**
     * Starts with nothing placed.
     *
     * @param inVertices whether the value is the fewest vertices that would have to move, and not the nodes too many.
     *     That falls with each step towards the limit.
     */
    public DistinctNodesTally(int nodeCount, int vertexCount, int limit, boolean inVertices) {
        this.limit = limit;
        this.inVertices = inVertices;
        onNode = new int[nodeCount];
        nodesHolding = new int[vertexCount + 1];
    }

    @Override
    public void update(int vertex, int node, int sign) {
        int before = onNode[node];
        onNode[node] += sign;
        nodesHolding[before]--;
        nodesHolding[before + sign]++;
        distinct += Integer.signum(before + sign) - Integer.signum(before);
    }

    @Override
    public double value() {
        int tooMany = Math.max(0, distinct - limit);
        if (!inVertices) {
            return tooMany;
        }
        int vertices = 0;
        for (int count = 1; tooMany > 0; count++) {
            int nodes = Math.min(tooMany, nodesHolding[count]);
            vertices += nodes * count;
            tooMany -= nodes;
        }
        return vertices;
    }

    @Override
    public void clear() {
        Arrays.fill(onNode, 0);
        Arrays.fill(nodesHolding, 0);
        distinct = 0;
    }
}
