package dev.slackline.internal.construct;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.timing.Solution;
import dev.slackline.internal.util.Buckets;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** First-fit bin packing: each parcel of vertices goes whole to the first node of a list that has room for it. */
public final class FirstFit {
    /** A node that has refused so many parcels in a row is full, and no longer asked first. */
    private static final int REFUSALS = 200;

    private final Graph graph;
    private final GreedyAssigner room;
    private final int[] nodes;
    private final int[] rank;
    private final int[] refusals;
    private int firstOpen;

    private FirstFit(Graph graph, IntToDoubleFunction rankOfNode) {
        this.graph = graph;
        room = new GreedyAssigner(graph);
        nodes = sorted(graph.nodes.count, rankOfNode);
        rank = new int[nodes.length];
        for (int at = 0; at < nodes.length; at++) {
            rank[nodes[at]] = at;
        }
        refusals = new int[nodes.length];
    }

    /** Fills the nodes that do most work per watt first, each in its most efficient state if {@code scaled}. */
    public static Solution efficientFirst(Graph graph, boolean scaled) {
        int[] states = new int[graph.nodes.count];
        for (int node = 0; node < states.length && scaled; node++) {
            for (int state = 1; state < graph.nodes.stateCount(node); state++) {
                states[node] = wattsPerWork(graph, node, state) < wattsPerWork(graph, node, states[node])
                        ? state
                        : states[node];
            }
        }
        FirstFit packer = new FirstFit(graph, node -> wattsPerWork(graph, node, states[node]));
        for (int node = 0; node < states.length; node++) {
            packer.room.loads.setState(node, states[node]);
        }
        return packer.packSingly(depthFirst(graph));
    }

    /** Fills the largest nodes first, with neighbours side by side. */
    public static Solution largestFirst(Graph graph) {
        NormalizedSizes bulks = new NormalizedSizes(graph);
        return new FirstFit(graph, node -> -bulks.ofNode(node)).packSingly(depthFirst(graph));
    }

    /** First-fit decreasing, for when room is short: the vertices with the same group number stay together if they can. */
    public static Solution decreasing(Graph graph, int[] groupOf) {
        NormalizedSizes bulks = new NormalizedSizes(graph);
        double[] bulk = new double[graph.vertexCount];
        for (int vertex = 0; vertex < groupOf.length; vertex++) {
            bulk[groupOf[vertex]] += bulks.ofVertex(vertex);
        }
        FirstFit packer = new FirstFit(graph, node -> -bulks.ofNode(node));
        packer.room.reserveForTheChoosy();
        Buckets groups = new Buckets(groupOf, bulk.length);
        for (int group : sorted(bulk.length, number -> -bulk[number])) {
            int[] members = Arrays.stream(groups.items, groups.first[group], groups.first[group + 1])
                    .filter(vertex -> packer.room.loads.nodeOf[vertex] == Loads.NOWHERE)
                    .toArray();
            if (members.length > 0) {
                int node = packer.firstFit(candidate -> ColocationGroups.fit(members, candidate, packer.room.loads));
                Arrays.stream(members).forEach(member -> packer.seat(member, node, members.length > 1));
            }
        }
        return packer.solution(graph.vertices);
    }

    private Solution packSingly(int[] order) {
        room.reserveForTheChoosy();
        for (int vertex : order) {
            if (room.loads.nodeOf[vertex] == Loads.NOWHERE) {
                seat(vertex, firstFit(node -> room.loads.fits(vertex, node)), false);
            }
        }
        return solution(order);
    }

    /** A member of a parcel is not checked again: alone, it may seem to send more bytes than the whole parcel does. */
    private void seat(int vertex, int node, boolean inParcel) {
        if (inParcel && node != Loads.NOWHERE) {
            room.loads.place(vertex, node);
        } else {
            room.seat(vertex, node, candidate -> rank[candidate]);
        }
    }

    private int firstFit(IntPredicate fits) {
        for (int at = firstOpen; at < nodes.length; at++) {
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
                .reset(room.loads.nodeOf, room.loads.stateOf, order)
                .solution();
    }

    /** For a full node; the idle power of one that is on anyway is not counted. */
    private static double wattsPerWork(Graph graph, int node, int state) {
        Nodes nodes = graph.nodes;
        double cores = graph.exclusive ? 1 : nodes.capacity[node] - nodes.background[node];
        double watts = (nodes.staysOn[node] ? 0 : nodes.idlePower[node][state])
                + nodes.loadPower[node][state] * (graph.exclusive ? 1 : cores / nodes.cores[node]);
        return cores > 0
                ? watts / (cores * nodes.speed[node] * nodes.frequency[node][state])
                : Double.POSITIVE_INFINITY;
    }

    /** A topological order that follows a chain as far as it can, so that neighbours tend to share a node. */
    private static int[] depthFirst(Graph graph) {
        Edges edges = graph.edges;
        if (graph.bundles.length > 0) {
            return graph.vertices;
        }
        int[] waiting = new int[graph.vertexCount];
        IntArrayList ready = new IntArrayList();
        for (int vertex = waiting.length - 1; vertex >= 0; vertex--) {
            waiting[vertex] = edges.firstIn[vertex + 1] - edges.firstIn[vertex];
            if (waiting[vertex] == 0) {
                ready.push(vertex);
            }
        }
        int[] order = new int[waiting.length];
        for (int at = 0; at < order.length; at++) {
            order[at] = ready.popInt();
            for (int arc = edges.firstOut[order[at]]; arc < edges.firstOut[order[at] + 1]; arc++) {
                if (--waiting[edges.arcTarget[arc]] == 0) {
                    ready.push(edges.arcTarget[arc]);
                }
            }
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
