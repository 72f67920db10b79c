package dev.slackline.internal.search.exact;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Score;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Scores every placement, with every state of every node and, in exclusive timing, every order. */
final class Enumeration {
    private final Graph graph;
    private final boolean equalInstances;
    private final Evaluation evaluation;
    private final int[] nodeOf;
    private final int[] stateOf;
    private final List<int[]> orders = new ArrayList<>();
    private final List<Score> feasible = new ArrayList<>();

    private Enumeration(Graph graph, boolean equalInstances) {
        this.graph = graph;
        this.equalInstances = equalInstances;
        evaluation = new Evaluation(graph);
        nodeOf = new int[graph.vertexCount];
        stateOf = new int[graph.nodes.count];
    }

    static List<Score> feasibleScores(Graph graph) {
        Enumeration all = new Enumeration(graph, false);
        if (graph.exclusive) {
            all.permute(new int[0]);
        } else {
            all.orders.add(graph.vertices);
        }
        all.place(0);
        return all.feasible;
    }

    /** For a chain of operators whose instances are all alike, where only their number on each node matters. */
    static List<Score> feasibleScoresByCounts(Graph graph) {
        Enumeration all = new Enumeration(graph, true);
        all.orders.add(graph.vertices);
        all.place(0);
        return all.feasible;
    }

    private void permute(int[] begun) {
        if (begun.length == graph.vertexCount) {
            orders.add(begun);
        }
        for (int vertex : graph.vertices) {
            boolean ready = !contains(begun, vertex);
            for (int edge = graph.edges.firstIn[vertex]; edge < graph.edges.firstIn[vertex + 1]; edge++) {
                ready &= contains(begun, graph.edges.source[edge]);
            }
            if (ready) {
                int[] longer = Arrays.copyOf(begun, begun.length + 1);
                longer[begun.length] = vertex;
                permute(longer);
            }
        }
    }

    private void place(int vertex) {
        if (vertex == nodeOf.length) {
            scale(0);
            return;
        }
        boolean ascending = equalInstances && vertex > 0 && graph.operatorOf[vertex - 1] == graph.operatorOf[vertex];
        for (int node = ascending ? nodeOf[vertex - 1] : 0; node < stateOf.length; node++) {
            nodeOf[vertex] = node;
            place(vertex + 1);
        }
    }

    private void scale(int node) {
        if (node < stateOf.length) {
            for (int state = 0; state < graph.nodes.stateCount(node); state++) {
                stateOf[node] = state;
                scale(node + 1);
            }
            return;
        }
        for (int[] order : orders) {
            Score score = evaluation.reset(nodeOf, stateOf, order).score(new Score());
            if (score.feasible()) {
                feasible.add(score);
            }
        }
    }

    private static boolean contains(int[] vertices, int vertex) {
        return Arrays.stream(vertices).anyMatch(member -> member == vertex);
    }
}
