package dev.slackline.bench.peer;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CumulativeConstraint;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.util.Domain;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Latency without contention as a CP-SAT model: a literal for each vertex on each node, a finish for each vertex, and for each edge one
 * literal for staying on a node and one for staying in a rack. Shares of limits are rounded up, so its answers fit.
 */
final class CpSatLatency extends CpSatModel {
    private final long horizon;
    private final BoolVar[][] on;
    private final IntVar[] nodeOf;
    private final IntVar[] rackOf;
    private final IntVar[] time;
    private final IntVar[] finish;

    /** Takes a latency in seconds that some feasible placement has, or a time that no path can pass. */
    CpSatLatency(Graph graph, double horizonSeconds) {
        super(graph);
        // Rounding may add a unit for each vertex and edge of a path.
        horizon = roundedUp(horizonSeconds) + 2L * graph.vertexCount;
        on = new BoolVar[graph.vertexCount][graph.nodes.count];
        nodeOf = new IntVar[graph.vertexCount];
        rackOf = new IntVar[graph.vertexCount];
        time = new IntVar[graph.vertexCount];
        finish = new IntVar[graph.vertexCount];
        IntStream.range(0, graph.vertexCount).forEach(this::addVertex);
        IntStream.range(0, graph.nodes.count).forEach(this::limitLoad);
        List<Arc> arcs = Arc.of(graph);
        BoolVar[] local = arcs.stream().map(this::addArc).toArray(BoolVar[]::new);
        if (Double.isFinite(graph.network.bandwidth[0])) {
            limitTraffic(arcs, local, Arc::source);
            limitTraffic(arcs, local, Arc::target);
        }
        LinearExprBuilder total = LinearExpr.newBuilder();
        for (int application = 0; application < graph.applicationCount; application++) {
            IntVar latency = model.newIntVar(0, horizon, "");
            IntStream.range(graph.firstVertexOf[application], graph.firstVertexOf[application + 1])
                    .filter(graph::isSink)
                    .forEach(sink -> model.addGreaterOrEqual(latency, finish[sink]));
            total.add(latency);
        }
        model.minimize(total);
    }

    /** The other variables follow from these. */
    @Override
    void hint(int[] start) {
        for (int vertex = 0; vertex < start.length; vertex++) {
            for (int node = 0; node < graph.nodes.count; node++) {
                model.addHint(on[vertex][node], node == start[vertex]);
            }
        }
    }

    @Override
    int[] nodes(CpSolver solver) {
        return Arrays.stream(nodeOf).mapToInt(node -> (int) solver.value(node)).toArray();
    }

    private void addVertex(int vertex) {
        Arrays.setAll(on[vertex], node -> model.newBoolVar(""));
        model.addExactlyOne(on[vertex]);
        nodeOf[vertex] = byNode(vertex, node -> node);
        rackOf[vertex] = byNode(vertex, node -> graph.network.rackOf[node]);
        time[vertex] = byNode(vertex, node -> Math.round(SCALE * graph.queued(vertex, graph.service(vertex, node))));
        finish[vertex] = model.newIntVar(0, horizon, "");
        model.addGreaterOrEqual(finish[vertex], time[vertex]);
    }

    /** A variable that follows from a vertex's node. */
    private IntVar byNode(int vertex, IntToLongFunction value) {
        long[] values = IntStream.range(0, graph.nodes.count).mapToLong(value).toArray();
        IntVar variable = model.newIntVarFromDomain(Domain.fromValues(values), "");
        model.addEquality(variable, LinearExpr.weightedSum(on[vertex], values));
        return variable;
    }

    private void limitLoad(int node) {
        LinearExprBuilder load = LinearExpr.newBuilder();
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            double busy = graph.rate[vertex] * graph.service(vertex, node);
            load.addTerm(on[vertex][node], roundedUp(busy));
            if (busy > graph.rules.maxUtilization) {
                model.addEquality(on[vertex][node], 0);
            }
        }
        double room = Math.max(0, graph.nodes.capacity[node] - graph.nodes.background[node]);
        model.addLessOrEqual(load, (long) (SCALE * room));
    }

    /** Returns the literal that puts both ends on one node. */
    private BoolVar addArc(Arc arc) {
        Network network = graph.network;
        BoolVar local = same(nodeOf[arc.source()], nodeOf[arc.target()]);
        BoolVar inRack = same(rackOf[arc.source()], rackOf[arc.target()]);
        model.addImplication(local, inRack);
        long near = Math.round(SCALE * (network.rackLatency + arc.size() / network.bandwidth[0]));
        long far = Math.round(SCALE * (network.crossRackLatency + arc.size() / network.bandwidth[0]));
        model.addGreaterOrEqual(
                finish[arc.target()],
                LinearExpr.newBuilder()
                        .add(finish[arc.source()])
                        .add(time[arc.target()])
                        .add(far)
                        .addTerm(inRack, near - far)
                        .addTerm(local, -near));
        return local;
    }

    /** One direction suffices, since nothing is gained by leaving the literal false. */
    private BoolVar same(IntVar a, IntVar b) {
        BoolVar same = model.newBoolVar("");
        model.addEquality(a, b).onlyEnforceIf(same);
        return same;
    }

    /** A cumulative over the nodes' numbers needs no product for each edge on each node. */
    private void limitTraffic(List<Arc> arcs, BoolVar[] local, ToIntFunction<Arc> end) {
        LinearExprBuilder[] remote = new LinearExprBuilder[graph.vertexCount];
        Arrays.setAll(remote, vertex -> LinearExpr.newBuilder());
        for (int at = 0; at < local.length; at++) {
            Arc arc = arcs.get(at);
            remote[end.applyAsInt(arc)].addTerm(local[at].not(), roundedUp(arc.bytes() / graph.network.bandwidth[0]));
        }
        CumulativeConstraint cards = model.addCumulative((long) SCALE);
        for (int vertex = 0; vertex < remote.length; vertex++) {
            IntVar share = model.newIntVar(0, (long) SCALE, "");
            model.addEquality(share, remote[vertex]);
            cards.addDemand(model.newFixedSizeIntervalVar(nodeOf[vertex], 1, ""), share);
        }
    }
}
