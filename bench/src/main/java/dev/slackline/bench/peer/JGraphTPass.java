package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Graph;
import java.util.Arrays;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.DirectedAcyclicGraph;

/**
 * The longest path over JGraphT's DAG, which is built once and keeps its topological order. Finishes live in the vertices
 * and sizes in the edges, so the pass adds no map or box of its own. It knows neither contention nor turns on a node.
 */
public final class JGraphTPass {
    private final Graph costs;
    private final DirectedAcyclicGraph<Vertex, Edge> dag = new DirectedAcyclicGraph<>(null, null, false, true);
    private final double[] latencies;

    private static final class Vertex {
        final int number;
        double finish;

        Vertex(int number) {
            this.number = number;
        }
    }

    /** JGraphT keeps the ends of a {@link DefaultEdge} in the edge itself, and those of any other in a map. */
    private static final class Edge extends DefaultEdge {
        private static final long serialVersionUID = 1;

        final double size;

        Edge(double size) {
            this.size = size;
        }
    }

    public JGraphTPass(Graph costs) {
        this.costs = costs;
        latencies = new double[costs.applicationCount];
        Vertex[] vertices = new Vertex[costs.vertexCount];
        Arrays.setAll(vertices, Vertex::new);
        Arrays.stream(vertices).forEach(dag::addVertex);
        for (Arc arc : Arc.of(costs)) {
            dag.addEdge(vertices[arc.source()], vertices[arc.target()], new Edge(arc.size()));
        }
    }

    /** The sum of the applications' longest paths, in seconds. */
    public double latencyOf(int[] nodeOf) {
        Arrays.fill(latencies, 0);
        for (Vertex vertex : dag) {
            int node = nodeOf[vertex.number];
            double start = 0;
            for (Edge edge : dag.incomingEdgesOf(vertex)) {
                Vertex parent = dag.getEdgeSource(edge);
                start = Math.max(start, parent.finish + costs.network.transfer(edge.size, nodeOf[parent.number], node));
            }
            vertex.finish = start + costs.queued(vertex.number, costs.service(vertex.number, node));
            int application = costs.applicationOf[vertex.number];
            latencies[application] = Math.max(latencies[application], vertex.finish);
        }
        return Arrays.stream(latencies).sum();
    }
}
