package dev.slackline.internal.construct;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Precedence;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Deadline;
import dev.slackline.internal.util.DeadlinePoller;
import dev.slackline.internal.util.TopologicalSort;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** First-fit bin packing: each group of vertices goes whole to the first node of a list that has room for it. */
public final class FirstFit {
    /** A node that has refused so many groups in a row is full, and no longer asked first. */
    private static final int REFUSALS = 200;

    private final Graph graph;
    private final DeadlinePoller poller;
    private final GreedyAssigner assigner;
    private final int[] nodes;
    private final int[] rank;
    private final int[] refusals;
    private int firstOpen;

    private FirstFit(Graph graph, Deadline deadline, IntToDoubleFunction rankOfNode) {
        poller = new DeadlinePoller(deadline);
        this.graph = graph;
        assigner = new GreedyAssigner(new Loads(graph), poller);
        nodes = sorted(graph.nodes.count, rankOfNode);
        rank = new int[nodes.length];
        for (int at = 0; at < nodes.length; at++) {
            rank[nodes[at]] = at;
        }
        refusals = new int[nodes.length];
    }

    /** Fills the nodes that do most work per watt first, each in its most efficient state if {@code scaled}. */
    public static Solution efficientFirst(Graph graph, boolean scaled, Deadline deadline) {
        int[] states = new int[graph.nodes.count];
        for (int node = 0; node < states.length && scaled; node++) {
            for (int state = 1; state < graph.nodes.stateCount(node); state++) {
                states[node] = wattsPerWork(graph, node, state) < wattsPerWork(graph, node, states[node])
                        ? state
                        : states[node];
            }
        }
        FirstFit packer = new FirstFit(graph, deadline, node -> wattsPerWork(graph, node, states[node]));
        for (int node = 0; node < states.length; node++) {
            packer.assigner.loads.setState(node, states[node]);
        }
        return packer.packSingly(depthFirst(graph));
    }

    /** Fills the largest nodes first, with neighbours side by side. */
    public static Solution largestFirst(Graph graph, Deadline deadline) {
        NormalizedSizes sizes = new NormalizedSizes(graph);
        return new FirstFit(graph, deadline, node -> -sizes.ofNode(node)).packSingly(depthFirst(graph));
    }

    /** First-fit decreasing, for when room is short: the vertices with the same group number stay together if they can. */
    public static Solution decreasing(Graph graph, int[] groupOf, Deadline deadline) {
        NormalizedSizes sizes = new NormalizedSizes(graph);
        double[] size = new double[graph.vertexCount];
        for (int vertex = 0; vertex < groupOf.length; vertex++) {
            size[groupOf[vertex]] += sizes.ofVertex(vertex);
        }
        FirstFit packer = new FirstFit(graph, deadline, node -> -sizes.ofNode(node));
        packer.assigner.assignConstrainedFirst();
        Buckets groups = new Buckets(groupOf, size.length);
        for (int group : sorted(size.length, number -> -size[number])) {
            int[] members = Arrays.stream(groups.items, groups.first[group], groups.first[group + 1])
                    .filter(vertex -> packer.assigner.loads.nodeOf[vertex] == Loads.NOWHERE)
                    .toArray();
            if (members.length > 0) {
                int node = packer.firstFit(
                        members.length, candidate -> ColocationGroups.fit(members, candidate, packer.assigner.loads));
                Arrays.stream(members).forEach(member -> packer.assign(member, node, members.length > 1));
            }
        }
        return packer.solution(graph.vertices);
    }

    private Solution packSingly(int[] order) {
        assigner.assignConstrainedFirst();
        for (int vertex : order) {
            if (assigner.loads.nodeOf[vertex] == Loads.NOWHERE) {
                assign(vertex, firstFit(1, node -> assigner.loads.checks.fits(vertex, node)), false);
            }
        }
        return solution(order);
    }

    /** A member of a group is not checked again: alone, it may seem to send more bytes than the whole group does. */
    private void assign(int vertex, int node, boolean inGroup) {
        if (inGroup && node != Loads.NOWHERE) {
            assigner.loads.place(vertex, node);
        } else {
            assigner.assign(vertex, node, candidate -> rank[candidate]);
        }
    }

    private int firstFit(int size, IntPredicate fits) {
        for (int at = firstOpen; at < nodes.length && !poller.passedAfter(size); at++) {
            if (fits.test(nodes[at])) {
                refusals[at] = 0;
                return nodes[at];
            }
            if (++refusals[at] >= REFUSALS && at == firstOpen) {
                firstOpen++;
            }
        }
        return Loads.NOWHERE;
    }

    private Solution solution(int[] order) {
        return new Evaluation(graph)
                .reset(assigner.loads.nodeOf, assigner.loads.stateOf, order)
                .solution();
    }

    /** For a full node; the idle power of one that is on anyway is not counted. */
    private static double wattsPerWork(Graph graph, int node, int state) {
        Nodes nodes = graph.nodes;
        double cores = graph.exclusive ? 1 : graph.dimensions.cpu.capacity[node] - nodes.background[node];
        NodeCost power = graph.dimensions.power;
        double watts =
                power.of(node, state, 1, graph.exclusive ? nodes.cores[node] : cores) - power.of(node, state, 0, 0);
        return cores > 0
                ? watts / (cores * nodes.speed[node] * nodes.frequency[node][state])
                : Double.POSITIVE_INFINITY;
    }

    /** A topological order that follows a chain as far as it can, so that neighbours tend to share a node. */
    private static int[] depthFirst(Graph graph) {
        if (graph.bundles.length > 0) {
            return graph.vertices;
        }
        Precedence precedence = new Precedence(graph);
        TopologicalSort sort = precedence.sort;
        for (int vertex = graph.vertexCount - 1; vertex >= 0; vertex--) {
            sort.start(vertex);
        }
        int[] order = new int[graph.vertexCount];
        for (int at = 0; at < order.length; at++) {
            order[at] = sort.pop();
            precedence.take(order[at]);
        }
        return order;
    }

    private static int[] sorted(int count, IntToDoubleFunction key) {
        double[] keys = IntStream.range(0, count).mapToDouble(key).toArray();
        int[] numbers = IntStream.range(0, count).toArray();
        IntArrays.mergeSort(numbers, (a, b) -> Double.compare(keys[a], keys[b]));
        return numbers;
    }
}
