package dev.slackline.search.pipelined;

import dev.slackline.eval.Loads;
import dev.slackline.graph.Nodes;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Sorts nodes into kinds on which every vertex runs equally fast. A kind's number is that of its first node. */
final class Kinds {
    final int[] of;

    private final Loads loads;
    private final boolean ownCosts;

    Kinds(Loads loads) {
        this.loads = loads;
        of = new int[loads.graph.nodes.count];
        ownCosts = Arrays.stream(loads.graph.operators.declaration)
                .anyMatch(operator -> !operator.costs().isEmpty());
    }

    /** Takes in the nodes' present states. */
    void update() {
        Nodes nodes = loads.graph.nodes;
        Map<Double, Integer> firstOfSpeed = new HashMap<>();
        for (int node = 0; node < of.length; node++) {
            Integer first =
                    firstOfSpeed.putIfAbsent(nodes.speed[node] * nodes.frequency[node][loads.stateOf[node]], node);
            of[node] = first == null || ownCosts ? node : first;
        }
    }
}
