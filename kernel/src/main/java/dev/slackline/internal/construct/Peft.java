package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Predict earliest finish time (Arabnejad and Barbosa, 2014). The optimistic cost of a vertex on a node is the longest path
 * after it if each descendant had its best node to itself. The ready vertex with the greatest mean of these is next, and
 * takes the node with the least finish plus optimistic cost.
 *
 * <p>The table has a row for each operator, whose instances all lead to the same operators. Where it would still pass 32 MB,
 * nodes of like speed share a column.
 */
public final class Peft implements ListScheduler.Preference {
    private static final int MOST_CELLS = 4_000_000;

    private final Graph graph;
    private final Ranks ranks;
    private final int columns;
    private final int[] columnOf;
    private final double[] optimisticCost;
    /** By operator and column: its own time plus its optimistic cost. */
    private final double[] tail;
    /** The least of each row of {@link #tail}. */
    private final double[] shortestTail;

    private Peft(Graph graph, DeadlinePoller poller) {
        this.graph = graph;
        ranks = new Ranks(graph);
        int operators = graph.operators.count;
        int nodes = graph.nodes.count;
        columns = Math.max(1, Math.min(nodes, MOST_CELLS / 2 / Math.max(1, operators)));
        columnOf = new int[nodes];
        int[] bySpeed = IntStream.range(0, nodes).toArray();
        IntArrays.mergeSort(bySpeed, (a, b) -> Double.compare(graph.nodes.speed[a], graph.nodes.speed[b]));
        for (int place = 0; place < nodes; place++) {
            columnOf[bySpeed[place]] = (int) ((long) place * columns / nodes);
        }
        optimisticCost = new double[operators * columns];
        tail = new double[operators * columns];
        shortestTail = new double[operators];
        for (int operator = operators - 1; operator >= 0 && !poller.passedAfter(nodes); operator--) {
            fillRow(operator);
        }
    }

    public static Solution place(Graph graph, Deadline deadline) {
        DeadlinePoller poller = new DeadlinePoller(deadline);
        Peft peft = new Peft(graph, poller);
        double[] ofOperator = new double[graph.operators.count];
        Arrays.setAll(ofOperator, peft::meanOptimisticCost);
        double[] priority = new double[graph.vertexCount];
        Arrays.setAll(priority, vertex -> ofOperator[graph.operatorOf[vertex]]);
        return ListScheduler.place(graph, new PriorityOrder(graph, priority).vertices(), peft, poller);
    }

    @Override
    public double extraCost(int vertex, int node) {
        return optimisticCost[graph.operatorOf[vertex] * columns + columnOf[node]];
    }

    private double meanOptimisticCost(int operator) {
        double sum = 0;
        for (int cell = operator * columns; cell < (operator + 1) * columns; cell++) {
            sum += optimisticCost[cell];
        }
        return sum / columns;
    }

    private void fillRow(int operator) {
        int vertex = graph.operators.firstVertex[operator];
        int row = operator * columns;
        for (int arc = graph.edges.firstOut[vertex]; arc < graph.edges.firstOut[vertex + 1]; arc++) {
            extend(row, graph.operatorOf[graph.edges.arcTarget[arc]], graph.edges.arcSize[arc]);
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            if (!bundle.feedback) {
                extend(row, graph.operatorOf[bundle.firstReceiver], bundle.size);
            }
        }
        Arrays.fill(tail, row, row + columns, Double.POSITIVE_INFINITY);
        boolean noneEligible = graph.rules.eligibleNodes[operator].length == 0;
        double shortest = Double.POSITIVE_INFINITY;
        for (int node = 0; node < columnOf.length; node++) {
            if (noneEligible || graph.rules.isEligible(operator, node)) {
                int cell = row + columnOf[node];
                tail[cell] =
                        Math.min(tail[cell], graph.queued(vertex, graph.service(vertex, node)) + optimisticCost[cell]);
                shortest = Math.min(shortest, tail[cell]);
            }
        }
        shortestTail[operator] = shortest;
    }

    /** A child either stays on its parent's node, or pays the transfer and runs on its best one. */
    private void extend(int row, int child, double size) {
        double elsewhere = shortestTail[child] + ranks.meanTransfer(size);
        for (int column = 0; column < columns; column++) {
            optimisticCost[row + column] =
                    Math.max(optimisticCost[row + column], Math.min(tail[child * columns + column], elsewhere));
        }
    }
}
