package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.objects.ReferenceOpenHashSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The nodes, and the vertices, that can trade places without any figure changing. */
final class Symmetry {
    private Symmetry() {}

    /** A number under the count of nodes for each node, equal for twins. */
    static int[] kindsOfNodes(Graph graph) {
        int[] kind = new int[graph.nodes.count];
        split(kind, node -> traits(graph, node));
        Set<int[]> seen = new ReferenceOpenHashSet<>();
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int vertex = graph.operators.firstVertex[operator];
            if (seen.add(graph.rules.eligibleNodes[operator])) {
                split(kind, node -> graph.isEligible(vertex, node));
            }
            if (!graph.declaration(vertex).costs().isEmpty()) {
                split(kind, node -> graph.service(vertex, node));
            }
        }
        return kind;
    }

    /** The end of each run of consecutive vertices that are twins. In exclusive timing their turns tell them apart. */
    static int[] runsOfVertices(Graph graph) {
        return IntStream.rangeClosed(1, graph.vertexCount)
                .filter(end -> end == graph.vertexCount || graph.exclusive || !areTwins(graph, end - 1, end))
                .toArray();
    }

    private static void split(int[] kind, IntFunction<Object> trait) {
        Map<List<Object>, Integer> firstOfKind = new HashMap<>();
        Arrays.setAll(kind, node -> firstOfKind.computeIfAbsent(List.of(kind[node], trait.apply(node)), key -> node));
    }

    private static DoubleArrayList traits(Graph graph, int node) {
        Nodes nodes = graph.nodes;
        DoubleArrayList traits = DoubleArrayList.of(
                graph.network.zoneOf[node],
                nodes.speed[node],
                nodes.cores[node],
                nodes.reliableCores[node],
                nodes.background[node],
                nodes.staysOn[node] ? 1 : 0);
        for (double[] supply : graph.rules.supply) {
            traits.add(supply[node]);
        }
        for (double[] byState : List.of(nodes.frequency[node], nodes.idlePower[node], nodes.loadPower[node])) {
            traits.addElements(traits.size(), byState);
        }
        return traits;
    }

    private static boolean areTwins(Graph graph, int a, int b) {
        boolean alike = graph.operatorOf[a] == graph.operatorOf[b]
                && graph.rate[a] == graph.rate[b]
                && sameEnds(graph.edges, a, b)
                && sameEnds(graph.feedback, a, b);
        for (Bundle bundle : graph.bundlesInto(a)) {
            alike = alike && bundle.receiverMass(a) == bundle.receiverMass(b);
        }
        return alike;
    }

    private static boolean sameEnds(Edges edges, int a, int b) {
        int[] in = edges.firstIn;
        int[] out = edges.firstOut;
        return Arrays.equals(edges.source, in[a], in[a + 1], edges.source, in[b], in[b + 1])
                && Arrays.equals(edges.bytes, in[a], in[a + 1], edges.bytes, in[b], in[b + 1])
                && Arrays.equals(edges.arcTarget, out[a], out[a + 1], edges.arcTarget, out[b], out[b + 1]);
    }
}
