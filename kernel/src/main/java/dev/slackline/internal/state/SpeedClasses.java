package dev.slackline.internal.state;

import dev.slackline.internal.graph.Nodes;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Sorts nodes into kinds, numbered from 0, on which every vertex runs equally fast in their present states. */
public final class SpeedClasses {
    /** By node. */
    public final int[] of;

    private final Loads loads;
    private final boolean ownCosts;
    private final IntArrayList examples = new IntArrayList();

    public SpeedClasses(Loads loads) {
        this.loads = loads;
        of = new int[loads.graph.nodes.count];
        ownCosts = Arrays.stream(loads.graph.operators.declaration)
                .anyMatch(operator -> !operator.costs().isEmpty());
        update();
    }

    /** Takes in the nodes' present states. */
    public void update() {
        Nodes nodes = loads.graph.nodes;
        Map<Double, Integer> kindOfSpeed = new HashMap<>();
        examples.clear();
        for (int node = 0; node < of.length; node++) {
            double speed = nodes.speed[node] * nodes.frequency[node][loads.stateOf[node]];
            Integer known = ownCosts ? null : kindOfSpeed.putIfAbsent(speed, examples.size());
            of[node] = known == null ? examples.size() : known;
            if (known == null) {
                examples.add(node);
            }
        }
    }

    public int count() {
        return examples.size();
    }

    /** One node of a kind. */
    public int example(int kind) {
        return examples.getInt(kind);
    }
}
