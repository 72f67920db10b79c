package dev.slackline.internal.state;

import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.util.EquivalenceClasses;

/** Sorts nodes into kinds, numbered from 0, on which every vertex runs equally fast in their present states. */
public final class SpeedClasses {
    /** By node. */
    public final int[] of;

    private final Loads loads;

    private int[] examples = {};

    public SpeedClasses(Loads loads) {
        this.loads = loads;
        of = new int[loads.graph.nodes.count];
        update();
    }

    /** Takes in the nodes' present states. */
    public void update() {
        Nodes nodes = loads.graph.nodes;
        EquivalenceClasses kinds = new EquivalenceClasses(of.length)
                .refine(node ->
                        loads.graph.hasCosts() ? node : nodes.speed[node] * nodes.frequency[node][loads.stateOf[node]]);
        System.arraycopy(kinds.classOf, 0, of, 0, of.length);
        examples = kinds.examples();
    }

    public int count() {
        return examples.length;
    }

    /** One node of a kind. */
    public int example(int kind) {
        return examples[kind];
    }
}
