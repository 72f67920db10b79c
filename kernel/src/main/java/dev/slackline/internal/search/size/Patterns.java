package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The ways to fill each kind of node, as counts by operator, where those are few. Any weights on the operators give a {@link
 * Requirement}: a node supplies the weight of its heaviest pattern. These are the dual solutions of Gilmore and Gomory's linear
 * program for cutting stock, and they see what sums cannot, such as two resources that run out in different patterns.
 */
final class Patterns {
    private static final int MOST_OPERATORS = 12;
    private static final int MOST_STEPS = 4000;
    private static final int ROUNDS = 120;

    private final Graph graph;
    private final int[] lightest;

    /** By kind. A pattern to which no instance can be added stands for those under it. */
    private final List<List<int[]>> ofKind = new ArrayList<>();

    private int steps;

    Patterns(Graph graph, int[][] kinds) {
        this.graph = graph;
        lightest = IntStream.range(0, graph.operators.count)
                .map(o -> graph.operators.greatestInstance(o, vertex -> -graph.rate[vertex]))
                .toArray();
        for (int k = 0; k < kinds.length && lightest.length <= MOST_OPERATORS && steps <= MOST_STEPS * k; k++) {
            int node = kinds[k][0];
            double[] room = new double[graph.dimensions.all.length];
            Arrays.stream(graph.dimensions.resources)
                    .forEach(row -> room[row.index] = row.capacity[node] * BestCase.LENIENCE);
            room[graph.dimensions.cpu.index] =
                    Math.max(0, graph.nodes.capacity[node] * BestCase.LENIENCE - graph.nodes.background[node]);
            ofKind.add(new ArrayList<>());
            fill(room, node, new int[lightest.length], 0, ofKind.get(k));
        }
    }

    /** A requirement that some counts by kind fail, if multiplicative weights find one. */
    Optional<Requirement> cut(int[] counts) {
        double[] weight = new double[graph.operators.count];
        Arrays.fill(weight, 1);
        boolean complete = ofKind.size() == counts.length && steps <= MOST_STEPS * counts.length;
        for (int round = 0; complete && round < ROUNDS; round++) {
            double total = Arrays.stream(weight).sum();
            double[] share = new double[counts.length];
            double[] placed = new double[weight.length];
            for (int k = 0; k < counts.length; k++) {
                int[] heaviest = new int[weight.length];
                for (int[] pattern : ofKind.get(k)) {
                    double sum = 0;
                    for (int operator = 0; operator < weight.length; operator++) {
                        sum += pattern[operator] * weight[operator] / graph.operators.parallelism(operator) / total;
                    }
                    heaviest = sum > share[k] ? pattern : heaviest;
                    share[k] = Math.max(share[k], sum);
                }
                for (int operator = 0; operator < weight.length; operator++) {
                    placed[operator] += (double) counts[k] * heaviest[operator] / graph.operators.parallelism(operator);
                }
            }
            if (IntStream.range(0, counts.length)
                            .mapToDouble(k -> counts[k] * share[k])
                            .sum()
                    < 1 - 1e-6) {
                return Optional.of(new Requirement(share, false));
            }
            for (int operator = 0; operator < weight.length; operator++) {
                weight[operator] *= StrictMath.exp(Math.max(-1, 1 - placed[operator]) * 4 / (6 + round));
            }
        }
        return Optional.empty();
    }

    /** Adds instances of the operators from one on, each as light as the lightest. Rules across nodes are left out. */
    private void fill(double[] room, int node, int[] pattern, int from, List<int[]> found) {
        boolean full = true;
        steps++;
        for (int operator = 0; operator < pattern.length && steps <= MOST_STEPS * ofKind.size(); operator++) {
            int vertex = lightest[operator];
            double[] left = room.clone();
            left[graph.dimensions.cpu.index] -= graph.busy(vertex, graph.service(vertex, node));
            for (Dimension row : graph.dimensions.demanded[operator]) {
                left[row.index] -= graph.dimensions.demand(operator, row);
            }
            if (pattern[operator]
                            < Math.min(graph.operators.parallelism(operator), Requirement.copies(graph, vertex, node))
                    && Arrays.stream(left).allMatch(amount -> amount >= 0)) {
                full = false;
                if (operator >= from) {
                    pattern[operator]++;
                    fill(left, node, pattern, operator, found);
                    pattern[operator]--;
                }
            }
        }
        if (full) {
            found.add(pattern.clone());
        }
    }
}
