package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;

/** Assigns the instances to the nodes in turn, in the order of their declaration. Like Storm's default, it ignores limits, but it skips draining and cordoned nodes. */
public final class RoundRobin {
    private RoundRobin() {}

    public static Solution place(Graph graph) {
        NextFit nodes = new NextFit(graph);
        int[] declared = new int[graph.operators.count];
        for (int operator = 0; operator < declared.length; operator++) {
            declared[graph.operators.declaredIndex[operator]] = operator;
        }
        int[] nodeOf = new int[graph.vertexCount];

        for (int operator : declared) {
            for (int vertex = graph.operators.firstVertex[operator];
                    vertex < graph.operators.firstVertex[operator + 1];
                    vertex++) {
                nodeOf[vertex] = nodes.nextOfAll();
            }
        }
        return Solution.of(graph, nodeOf, graph.vertices);
    }
}
