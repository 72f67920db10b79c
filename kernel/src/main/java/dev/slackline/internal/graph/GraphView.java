package dev.slackline.internal.graph;

import dev.slackline.internal.util.Residents;
import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.NeighbourConsumer;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A graph and the node of each vertex, as users' measures read them. Belongs to one thread. */
public final class GraphView implements PlacementView {
    private final Graph graph;
    private final IntUnaryOperator nodeOf;
    private final IntFunction<int[]> residents;
    private final Memo memo;

    /** What does not depend on the placement. A view shares it with those that are made from it. */
    private static final class Memo {
        /** Spares each price the lock on the graph's own map. */
        final Map<Selection, int[]> selected = new WeakHashMap<>();

        int @Nullable [] origins;
    }

    /** Follows a placement that may change. */
    public GraphView(Graph graph, int[] nodeOf, Residents residents) {
        this(graph, vertex -> nodeOf[vertex], residents::sorted, new Memo());
    }

    /** Of a placement that does not change. */
    public GraphView(Graph graph, int[] nodeOf) {
        this(graph, nodeOf, Residents.of(nodeOf, graph.nodes.count));
    }

    private GraphView(Graph graph, IntUnaryOperator nodeOf, IntFunction<int[]> residents, Memo memo) {
        this.graph = graph;
        this.nodeOf = nodeOf;
        this.residents = residents;
        this.memo = memo;
    }

    /** The selected vertices, ascending, in a new array. */
    public static int[] select(Graph graph, Selection selection) {
        return graph.selected
                .computeIfAbsent(selection, key -> scan(graph, key))
                .clone();
    }

    private static int[] scan(Graph graph, Selection selection) {
        selection.check(graph.problem);
        Operators operators = graph.operators;
        IntArrayList selected = new IntArrayList();
        for (int o = 0; o < operators.count; o++) {
            if (selection.includes(
                    graph.problem.applications().get(operators.applicationOf[o]), operators.declaration[o])) {
                for (int vertex = operators.firstVertex[o]; vertex < operators.firstVertex[o + 1]; vertex++) {
                    selected.add(vertex);
                }
            }
        }
        return selected.toIntArray();
    }

    /** By vertex: its {@link #origin}, in a new array. */
    public static int[] origins(Graph graph) {
        int[] origins = new int[graph.vertexCount];
        Arrays.fill(origins, -1);
        graph.running.assignments().forEach((instance, node) -> {
            int vertex = graph.find(instance);
            if (vertex >= 0) {
                origins[vertex] = graph.nodes.find(node);
            }
        });
        return origins;
    }

    @Override
    public int[] residents(int node) {
        return residents.apply(node);
    }

    @Override
    public int origin(int vertex) {
        if (memo.origins == null) {
            memo.origins = origins(graph);
        }
        return memo.origins[vertex];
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
        return memo.selected
                .computeIfAbsent(selection, key -> select(graph, key))
                .clone();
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
        IntFunction<int[]> after = at -> IntStream.concat(
                        Arrays.stream(residents(at)).filter(other -> other != vertex),
                        at == node ? IntStream.of(vertex) : IntStream.empty())
                .sorted()
                .toArray();
        return new GraphView(graph, other -> other == vertex ? node : nodeOf(other), after, memo);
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
