package dev.slackline.internal.graph;

import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import java.util.Arrays;
import java.util.BitSet;

/** The instances that run on cordoned nodes. Each may stay on its own, and no other may arrive there. */
public final class Cordons {
    public static final int NONE = -1;

    /** Whether any instance runs on one. If none does, eligibility is the same for all instances of an operator. */
    public final boolean occupied;

    private final Operators operators;
    private final Nodes nodes;
    private final BitSet occupiedNodes = new BitSet();

    /** By vertex. Empty if no node is cordoned. */
    private final int[] nodeOf;

    Cordons(Operators operators, Nodes nodes, Placement running) {
        this.operators = operators;
        this.nodes = nodes;
        boolean any = Arrays.stream(nodes.declaration).anyMatch(Node::cordoned);
        nodeOf = new int[any ? operators.firstVertex[operators.count] : 0];
        Arrays.fill(nodeOf, NONE);
        if (any) {
            running.assignments().forEach((instance, id) -> note(operators.find(instance), nodes.find(id)));
        }
        occupied = !occupiedNodes.isEmpty();
    }

    private void note(int vertex, int node) {
        if (vertex >= 0 && node >= 0 && nodes.declaration[node].cordoned()) {
            nodeOf[vertex] = node;
            occupiedNodes.set(node);
        }
    }

    /** The cordoned node on which a vertex runs, or {@link #NONE}. */
    public int nodeOf(int vertex) {
        return occupied ? nodeOf[vertex] : NONE;
    }

    /** Whether a node is cordoned and some instance runs there. */
    public boolean isOccupied(int node) {
        return occupied && occupiedNodes.get(node);
    }

    /** Whether a node is reserved for the other instances that run there. */
    boolean excludes(int vertex, int node) {
        return isOccupied(node) && nodeOf[vertex] != node;
    }

    /** The cordoned nodes on which an operator has instances. */
    BitSet nodesOf(int operator) {
        BitSet held = new BitSet();
        if (occupied) {
            operators
                    .instances(operator)
                    .map(this::nodeOf)
                    .filter(node -> node != NONE)
                    .forEach(held::set);
        }
        return held;
    }
}
