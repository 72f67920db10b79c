package dev.slackline.bench.peer;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Nodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Power as a CP-SAT model of packing: a literal for each node that is on, and for each kind of instance its number on each
 * node. Counting spares the solver the symmetry of equal instances.
 */
final class CpSatPacking extends CpSatModel {
    /** The vertices of each kind: one operator's, at one rate. */
    private final List<List<Integer>> kinds;

    private final IntVar[][] count;
    private final BoolVar[] on;

    CpSatPacking(Graph graph) {
        super(graph);
        kinds = List.copyOf(IntStream.range(0, graph.vertexCount)
                .boxed()
                .collect(Collectors.groupingBy(
                        vertex -> List.of(graph.operatorOf[vertex], graph.rate[vertex]),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values());
        on = new BoolVar[graph.nodes.count];
        Arrays.setAll(on, node -> model.newBoolVar(""));
        count = new IntVar[kinds.size()][graph.nodes.count];
        IntStream.range(0, kinds.size()).forEach(this::addKind);
        LinearExprBuilder power = LinearExpr.newBuilder();
        IntStream.range(0, graph.nodes.count).forEach(node -> addNode(node, power));
        IntStream.range(0, graph.operators.count).forEach(this::addSpread);
        Arrays.stream(graph.rules.apart).forEach(this::addApart);
        model.minimize(power);
    }

    private int vertexOf(int kind) {
        return kinds.get(kind).get(0);
    }

    private void addKind(int kind) {
        int vertex = vertexOf(kind);
        int size = kinds.get(kind).size();
        Arrays.setAll(count[kind], node -> {
            boolean allowed =
                    graph.isEligible(vertex, node) && graph.threadOverflow(vertex, graph.service(vertex, node)) == 0;
            return model.newIntVar(0, allowed ? size : 0, "");
        });
        model.addEquality(LinearExpr.sum(count[kind]), size);
    }

    private void addNode(int node, LinearExprBuilder power) {
        Nodes nodes = graph.nodes;
        IntToDoubleFunction busy = vertex -> graph.busy(vertex, graph.service(vertex, node));
        limit(node, busy, Math.max(0, nodes.capacity[node] - nodes.background[node]));
        for (Dimension resource : graph.dimensions.resources) {
            limit(node, vertex -> graph.dimensions.demand(graph.operatorOf[vertex], resource), resource.capacity[node]);
        }
        double perCore = nodes.loadPower[node][0] / nodes.cores[node];
        power.addTerm(on[node], Math.round(SCALE * (nodes.idlePower[node][0] + perCore * nodes.background[node])));
        for (int kind = 0; kind < count.length; kind++) {
            power.addTerm(count[kind][node], Math.round(SCALE * perCore * busy.applyAsDouble(vertexOf(kind))));
            model.addEquality(count[kind][node], 0).onlyEnforceIf(on[node].not());
        }
        if (nodes.staysOn[node]) {
            model.addEquality(on[node], 1);
        }
    }

    private void limit(int node, IntToDoubleFunction need, double room) {
        LinearExprBuilder used = LinearExpr.newBuilder().addTerm(on[node], -(long) (SCALE * room));
        for (int kind = 0; kind < count.length; kind++) {
            used.addTerm(count[kind][node], roundedUp(need.applyAsDouble(vertexOf(kind))));
        }
        model.addLessOrEqual(used, 0);
    }

    private LinearExprBuilder instances(int operator, IntStream nodes) {
        int[] own = IntStream.range(0, count.length)
                .filter(kind -> graph.operatorOf[vertexOf(kind)] == operator)
                .toArray();
        LinearExprBuilder sum = LinearExpr.newBuilder();
        nodes.forEach(node -> Arrays.stream(own).forEach(kind -> sum.add(count[kind][node])));
        return sum;
    }

    private void addSpread(int operator) {
        int parallelism = graph.operators.parallelism(operator);
        for (int node = 0; node < on.length && graph.rules.maxPerNode[operator] < parallelism; node++) {
            model.addLessOrEqual(instances(operator, IntStream.of(node)), graph.rules.maxPerNode[operator]);
        }
        for (int rack = 0; rack < graph.network.rackCount && graph.rules.maxPerRack[operator] < parallelism; rack++) {
            int chosen = rack;
            IntStream members = IntStream.range(0, on.length).filter(node -> graph.network.rackOf[node] == chosen);
            model.addLessOrEqual(instances(operator, members), graph.rules.maxPerRack[operator]);
        }
    }

    private void addApart(int[] group) {
        for (int node = 0; node < on.length; node++) {
            List<Literal> present = new ArrayList<>();
            for (int operator : group) {
                BoolVar here = model.newBoolVar("");
                model.addEquality(instances(operator, IntStream.of(node)), 0).onlyEnforceIf(here.not());
                present.add(here);
            }
            model.addAtMostOne(present);
        }
    }

    @Override
    void hint(int[] start) {
        for (int node = 0; node < on.length; node++) {
            int chosen = node;
            model.addHint(
                    on[node], graph.nodes.staysOn[node] || Arrays.stream(start).anyMatch(held -> held == chosen));
            for (int kind = 0; kind < count.length; kind++) {
                model.addHint(
                        count[kind][node],
                        kinds.get(kind).stream()
                                .filter(vertex -> start[vertex] == chosen)
                                .count());
            }
        }
    }

    @Override
    int[] nodes(CpSolver solver) {
        int[] nodeOf = new int[graph.vertexCount];
        for (int kind = 0; kind < count.length; kind++) {
            Iterator<Integer> vertices = kinds.get(kind).iterator();
            for (int node = 0; node < on.length; node++) {
                for (long left = solver.value(count[kind][node]); left > 0; left--) {
                    nodeOf[vertices.next()] = node;
                }
            }
        }
        return nodeOf;
    }
}
