package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.state.NodeChange;
import dev.slackline.internal.util.Tolerance;
import java.util.IdentityHashMap;
import java.util.stream.IntStream;

/** Each vertex on its best node, and each node with nothing in the way: the figures that all bounds start from. */
public final class BestCase {
    /** A limit times this is above all that the model lets pass, whatever the order in which the sum was taken. */
    public static final double LENIENCE = 1 + 1.001 * Tolerance.RELATIVE;

    public final Graph graph;

    /** The least seconds per tuple of each vertex. */
    public final double[] service;

    /** The least time of each vertex, with the wait in its own queue. */
    public final double[] time;

    /** On any eligible node, a vertex's service is at least this divided by the node's speed, {@code costs} or not. */
    public final double[] work;

    /** The nodes that can hold anything. */
    public final int[] usableNodes;

    public final LeastTransfer distances;

    public BestCase(Graph graph) {
        this.graph = graph;
        service = new double[graph.vertexCount];
        time = new double[graph.vertexCount];
        work = new double[graph.vertexCount];
        usableNodes = IntStream.range(0, graph.nodes.count)
                .filter(graph.rules::isUsable)
                .toArray();
        distances = new LeastTransfer(graph);
        IdentityHashMap<int[], Double> topSpeeds = new IdentityHashMap<>();
        int[] eligible = {};
        double topSpeed = 0;
        for (int operator = 0; operator < graph.operators.count; operator++) {
            if (graph.rules.eligibleNodes[operator] != eligible) {
                eligible = graph.rules.eligibleNodes[operator];
                topSpeed = topSpeeds.computeIfAbsent(eligible, this::topSpeed);
            }
            tabulate(operator, topSpeed);
        }
    }

    /** The work a second that a vertex asks of its node. */
    public double demand(int vertex) {
        return graph.busy(vertex, work[vertex]);
    }

    /** The work a second that the {@code cpu} rule lets an empty node take. */
    public double room(int node) {
        Nodes nodes = graph.nodes;
        return Math.max(0, graph.dimensions.cpu.capacity[node] * LENIENCE - nodes.background[node]) * nodes.speed[node];
    }

    /** The summed {@link #demand} of the vertices from {@code first} up to {@code end}. */
    public double demand(int first, int end) {
        double sum = 0;
        for (int vertex = first; vertex < end; vertex++) {
            sum += demand(vertex);
        }
        return sum;
    }

    /** The summed {@link #work} of the vertices from {@code first} up to {@code end}. */
    public double work(int first, int end) {
        double sum = 0;
        for (int vertex = first; vertex < end; vertex++) {
            sum += work[vertex];
        }
        return sum;
    }

    /** The fewest cores that a vertex keeps busy. */
    public double busy(int vertex) {
        return graph.busy(vertex, service[vertex]);
    }

    /** Whether some empty node can hold all of one or more vertices. */
    public boolean fitOnOneNode(int... vertices) {
        NodeChange all = new NodeChange(graph);
        for (int node : graph.rules.eligibleNodes[graph.operatorOf[vertices[0]]]) {
            all.reset(node);
            boolean fit = true;
            for (int vertex : vertices) {
                double seconds = graph.service(vertex, node);
                all.add(vertex, seconds, 1);
                fit &= graph.rules.isEligible(graph.operatorOf[vertex], node)
                        && graph.busy(vertex, seconds) <= graph.threadLimit(vertex) * LENIENCE;
            }
            for (int k = 0; k < all.touchedCount; k++) {
                fit &= all.demand(all.touched[k]) <= all.touched[k].capacity[node] * LENIENCE;
            }
            if (fit && graph.nodes.background[node] + all.busy <= graph.dimensions.cpu.capacity[node] * LENIENCE) {
                return true;
            }
        }
        return false;
    }

    /** The least time of a vertex on the nodes that are no faster than {@code speed}. */
    double timeAt(int vertex, double speed) {
        return graph.queued(vertex, Math.max(service[vertex], work[vertex] / speed));
    }

    /** The greatest speed of a usable node under {@code speed}, or 0 if there is none. */
    double speedBelow(double speed) {
        double next = 0;
        for (int node : usableNodes) {
            next = graph.nodes.speed[node] < speed ? Math.max(next, graph.nodes.speed[node]) : next;
        }
        return next;
    }

    /** The summed {@link #room} of the nodes that are faster than {@code speed}. */
    double roomAbove(double speed) {
        double sum = 0;
        for (int node : usableNodes) {
            sum += graph.nodes.speed[node] > speed ? room(node) : 0;
        }
        return sum;
    }

    private void tabulate(int operator, double topSpeed) {
        int first = graph.operators.firstVertex[operator];
        double leastWork = graph.operators.declaration[operator].work();
        double leastService = leastWork / topSpeed;
        int[] eligible = graph.rules.eligibleNodes[operator];
        if (!graph.operators.declaration[operator].costs().isEmpty()) {
            leastService = graph.service(first, eligible.length == 0 ? 0 : eligible[0]);
            leastWork = eligible.length == 0 ? 0 : Double.MAX_VALUE;
            for (int node : eligible) {
                leastService = Math.min(leastService, graph.service(first, node));
                leastWork = Math.min(leastWork, graph.service(first, node) * graph.nodes.speed[node]);
            }
        }
        for (int vertex = first; vertex < graph.operators.firstVertex[operator + 1]; vertex++) {
            service[vertex] = leastService;
            time[vertex] = graph.exclusive ? leastService : graph.queued(vertex, leastService);
            work[vertex] = leastWork;
        }
    }

    /** With no eligible node nothing is feasible and any bound holds, so the first node stands in. */
    private double topSpeed(int[] eligible) {
        double top = eligible.length == 0 ? graph.nodes.speed[0] : 0;
        for (int node : eligible) {
            top = Math.max(top, graph.nodes.speed[node]);
        }
        return top;
    }
}
