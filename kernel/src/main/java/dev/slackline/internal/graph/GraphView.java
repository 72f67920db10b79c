package dev.slackline.internal.graph;

import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.NeighbourConsumer;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.IntUnaryOperator;

/** A graph and the node of each vertex, as users' measures read them. Belongs to one thread. */
public final class GraphView implements PlacementView {
    private final Graph graph;
    private final IntUnaryOperator nodeOf;
    private final Map<Selection, int[]> selected;

    public GraphView(Graph graph, int[] nodeOf) {
        this(graph, vertex -> nodeOf[vertex], new WeakHashMap<>());
    }

    private GraphView(Graph graph, IntUnaryOperator nodeOf, Map<Selection, int[]> selected) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        this.selected = selected;
    }

    /** The selected vertices, ascending. */
    public static int[] select(Graph graph, Selection selection) {
        return selection.instances(graph.problem).stream()
                .mapToInt(graph::find)
                .sorted()
                .toArray();
    }

    @Override
    public Problem problem() {
        return graph.problem;
    }

    @Override
    public int vertexCount() {
        return graph.vertexCount;
    }

    @Override
    public int nodeCount() {
        return graph.nodes.count;
    }

    @Override
    public Instance instance(int vertex) {
        return graph.instance(vertex);
    }

    @Override
    public Operator operator(int vertex) {
        return graph.declaration(vertex);
    }

    @Override
    public Node node(int node) {
        return graph.nodes.declaration[node];
    }

    @Override
    public int nodeOf(int vertex) {
        return nodeOf.applyAsInt(vertex);
    }

    @Override
    public double rate(int vertex) {
        return graph.rate[vertex];
    }

    @Override
    public double busy(int vertex) {
        return graph.busy(vertex, graph.service(vertex, nodeOf(vertex)));
    }

    @Override
    public int[] vertices(Selection selection) {
        return selected.computeIfAbsent(selection, key -> select(graph, key)).clone();
    }

    @Override
    public void forEachNeighbour(int vertex, NeighbourConsumer action) {
        forEachEdge(graph.edges, vertex, action);
        forEachEdge(graph.feedback, vertex, action);
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            for (int sender = bundle.firstSender; sender < bundle.endSender; sender++) {
                if (sender != vertex) {
                    action.accept(sender, 0, bundle.bytes(bundle.senderMass(sender), bundle.receiverMass(vertex)));
                }
            }
        }
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            for (int receiver = bundle.firstReceiver; receiver < bundle.endReceiver; receiver++) {
                if (receiver != vertex) {
                    action.accept(receiver, bundle.bytes(bundle.senderMass(vertex), bundle.receiverMass(receiver)), 0);
                }
            }
        }
    }

    @Override
    public PlacementView withMove(int vertex, int node) {
        Objects.checkIndex(vertex, graph.vertexCount);
        Objects.checkIndex(node, graph.nodes.count);
        return new GraphView(graph, other -> other == vertex ? node : nodeOf(other), selected);
    }

    private static void forEachEdge(Edges edges, int vertex, NeighbourConsumer action) {
        for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
            action.accept(edges.source[edge], 0, edges.bytes[edge]);
        }
        for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
            action.accept(edges.arcTarget[arc], edges.bytes[edges.arcEdge[arc]], 0);
        }
    }
}
