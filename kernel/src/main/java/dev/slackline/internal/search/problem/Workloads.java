package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** What the operators' {@code costs} come to as work, and where each operator would rather run. Immutable. */
public final class Workloads {
    private static final int SAMPLES = 63;

    /** The cap on an operator's slowdown in {@link #efficiency}. A slower one would be placed elsewhere. */
    private static final double SLOWEST = 3;

    /** By operator: seconds per tuple at speed 1. With {@code costs}, the median over its eligible nodes. */
    final double[] work;

    /** By operator: its nodes of less than the median service, or else its eligible ones. Empty if any node is as good. */
    final int[][] preferred;

    /** By node: the problem's {@link #work} over what it would really take there. 1 without {@code costs}. */
    public final double[] efficiency;

    Workloads(Graph graph) {
        Nodes nodes = graph.nodes;
        long usable =
                IntStream.range(0, nodes.count).filter(graph.rules::isUsable).count();
        work = new double[graph.operators.count];
        preferred = new int[work.length][];
        double[] surplus = new double[nodes.count];
        double total = 0;
        for (int operator = 0; operator < work.length; operator++) {
            int[] eligible = graph.rules.eligibleNodes[operator];
            int vertex = graph.operators.firstVertex[operator];
            double rate = graph.rateOf(operator);
            work[operator] = graph.declaration(vertex).work();
            preferred[operator] = eligible.length < usable ? eligible : IntArrays.EMPTY_ARRAY;
            if (!graph.declaration(vertex).costs().isEmpty() && eligible.length > 0) {
                work[operator] = median(eligible, node -> graph.service(vertex, node) * nodes.speed[node]);
                double usual = median(eligible, node -> graph.service(vertex, node));
                int[] faster = Arrays.stream(eligible)
                        .filter(node -> graph.service(vertex, node) < usual)
                        .toArray();
                preferred[operator] = faster.length > 0 ? faster : preferred[operator];
                for (int node : eligible) {
                    double there = Math.min(graph.service(vertex, node) * nodes.speed[node], SLOWEST * work[operator]);
                    surplus[node] += rate * (there - work[operator]);
                }
            }
            total += rate * work[operator];
        }
        efficiency = new double[nodes.count];
        for (int node = 0; node < nodes.count; node++) {
            efficiency[node] = total > 0 ? 1 / Math.max(1e-6, 1 + surplus[node] / total) : 1;
        }
    }

    private static double median(int[] nodes, IntToDoubleFunction value) {
        int count = Math.min(SAMPLES, nodes.length);
        return IntStream.range(0, count)
                .mapToDouble(k -> value.applyAsDouble(nodes[k * nodes.length / count]))
                .sorted()
                .toArray()[count / 2];
    }
}
