package dev.slackline.internal.paper;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Rng;

/** A placement as a point: each vertex has a coordinate from 0 up to its number of allowed nodes, whose floor picks one. */
final class FoodSource {
    final Score score = new Score();
    long fruitlessVisits;

    private final Graph graph;
    private final Goal goal;
    private final int[] order;
    private final Evaluation evaluation;
    private final double[] coordinates;
    private final Score trial = new Score();

    FoodSource(Graph graph, Goal goal, int[] order) {
        this.graph = graph;
        this.goal = goal;
        this.order = order;
        evaluation = new Evaluation(graph);
        coordinates = new double[graph.vertexCount];
    }

    /** Equation 7: every coordinate at random. */
    void scatter(Rng rng) {
        int[] nodeOf = new int[coordinates.length];
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            coordinates[vertex] = rng.fraction() * choices(vertex);
            nodeOf[vertex] = nodeAt(vertex, coordinates[vertex]);
        }
        evaluation.reset(nodeOf, new int[graph.nodes.count], order).score(score);
        fruitlessVisits = 0;
    }

    double coordinate(int vertex) {
        return coordinates[vertex];
    }

    /** Clamps a new coordinate by equation 10, and keeps it if the placement is then better. */
    void tryCoordinate(int vertex, double coordinate) {
        double clamped = Math.max(0, Math.min(coordinate, choices(vertex)));
        int node = nodeAt(vertex, clamped);
        fruitlessVisits++;
        if (node != evaluation.nodeOf(vertex) && goal.compare(evaluation.priceMove(vertex, node, trial), score) < 0) {
            coordinates[vertex] = clamped;
            evaluation.move(vertex, node);
            evaluation.commit();
            score.copyFrom(trial);
            fruitlessVisits = 0;
        }
    }

    Solution solution() {
        return evaluation.solution();
    }

    /** A vertex that is allowed nowhere still needs a node. */
    private int choices(int vertex) {
        int allowed = graph.eligibleNodes(vertex).length;
        return allowed > 0 ? allowed : graph.nodes.count;
    }

    private int nodeAt(int vertex, double coordinate) {
        int[] allowed = graph.eligibleNodes(vertex);
        int choice = Math.min((int) coordinate, choices(vertex) - 1);
        return allowed.length > 0 ? allowed[choice] : choice;
    }
}
