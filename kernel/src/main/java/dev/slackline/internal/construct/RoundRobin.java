package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Solution;
import java.util.stream.IntStream;

/** Assigns the instances to the nodes in turn, in the order of their declaration. Like Storm's default, it ignores limits. */
public final class RoundRobin {
    private RoundRobin() {}

    public static Solution place(Graph graph) {
        // A draining node counts as gone.
        int[] present = IntStream.range(0, graph.nodes.count)
                .filter(node -> !graph.nodes.declaration[node].draining())
                .toArray();
        int[] declared = new int[graph.operators.count];
        for (int operator = 0; operator < declared.length; operator++) {
            declared[graph.operators.declaredIndex[operator]] = operator;
        }
        int[] nodeOf = new int[graph.vertexCount];
        int turn = 0;
        for (int operator : declared) {
            for (int vertex = graph.operators.firstVertex[operator];
                    vertex < graph.operators.firstVertex[operator + 1];
                    vertex++) {
                nodeOf[vertex] = present.length == 0 ? turn % graph.nodes.count : present[turn % present.length];
                turn++;
            }
        }
        return Solution.of(graph, nodeOf, graph.vertices);
    }
}
