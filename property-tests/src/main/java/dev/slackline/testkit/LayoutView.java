package dev.slackline.testkit;

import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import dev.slackline.spi.NeighbourConsumer;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import java.util.stream.IntStream;

/** The reference's placement as a user's measure reads it. */
final class LayoutView implements PlacementView {
    private final Layout layout;
    private final Expansion graph;

    LayoutView(Layout layout) {
        this.layout = layout;
        graph = layout.graph;
    }

    @Override
    public Problem problem() {
        return graph.problem;
    }

    @Override
    public int vertexCount() {
        return graph.vertices.size();
    }

    @Override
    public int nodeCount() {
        return graph.hosts.size();
    }

    @Override
    public Instance instance(int vertex) {
        return graph.vertices.get(vertex).name;
    }

    @Override
    public Operator operator(int vertex) {
        return graph.vertices.get(vertex).operator;
    }

    @Override
    public Node node(int node) {
        return graph.problem.cluster().members().get(node);
    }

    @Override
    public int nodeOf(int vertex) {
        return layout.hostOf[vertex].index();
    }

    @Override
    public int[] residents(int node) {
        return IntStream.range(0, vertexCount())
                .filter(vertex -> nodeOf(vertex) == node)
                .toArray();
    }

    @Override
    public int origin(int vertex) {
        String id = graph.running.assignments().get(instance(vertex));
        return graph.hosts.stream()
                .filter(host -> host.id().equals(id))
                .mapToInt(Expansion.Host::index)
                .findAny()
                .orElse(-1);
    }

    @Override
    public double rate(int vertex) {
        return graph.vertices.get(vertex).rate;
    }

    @Override
    public double busy(int vertex) {
        return rate(vertex) * graph.service(graph.vertices.get(vertex), layout.hostOf[vertex], 0);
    }

    @Override
    public int[] vertices(Selection selection) {
        return selection.instances(graph.problem).stream()
                .mapToInt(instance -> graph.vertex(instance).index)
                .sorted()
                .toArray();
    }

    @Override
    public void forEachNeighbour(int vertex, NeighbourConsumer action) {
        for (Expansion.Edge edge : graph.edges) {
            boolean sends = edge.from().index == vertex;
            if (sends != (edge.to().index == vertex)) {
                double bytes = edge.rate() * edge.size();
                action.accept((sends ? edge.to() : edge.from()).index, sends ? bytes : 0, sends ? 0 : bytes);
            }
        }
    }

    @Override
    public PlacementView withMove(int vertex, int node) {
        Layout moved = layout.copy();
        moved.hostOf[vertex] = graph.hosts.get(node);
        return new LayoutView(moved);
    }
}
