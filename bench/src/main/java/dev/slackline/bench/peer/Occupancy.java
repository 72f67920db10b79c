package dev.slackline.bench.peer;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What a partial placement uses of every limit on nodes and racks, in whole numbers so that nothing drifts. */
final class Occupancy {
    /** Units to a second, a core, a watt, and to the whole of a limit. */
    static final double SCALE = 1e12;

    static final int NOWHERE = -1;

    final int[] nodeOf;
    final IntArrayList[] residents;
    final long[] busy;
    final long[] load;
    final long[] squares;

    /** Over all limits, as shares of each; a count that is one too high is a whole share. */
    long overflow;

    long power;

    /** The sum of the nodes' squared utilization, which rises as load gathers on few nodes. */
    long concentration;

    private final Graph graph;
    private final Arc[][] into;
    private final Arc[][] outOf;
    private final long[] cpu;
    private final long[] sent;
    private final long[] received;
    private final long[][] resources;
    private final int[][] onNode;
    private final int[][] inRack;

    Occupancy(Graph graph, List<Arc> arcs) {
        this.graph = graph;
        List<Arc> flows = Stream.concat(arcs.stream(), Arc.feedbackOf(graph).stream())
                .filter(arc -> arc.bytes() > 0)
                .toList();
        into = Arc.grouped(flows, graph.vertexCount, Arc::target);
        outOf = Arc.grouped(flows, graph.vertexCount, Arc::source);
        int nodes = graph.nodes.count;
        nodeOf = new int[graph.vertexCount];
        Arrays.fill(nodeOf, NOWHERE);
        busy = new long[graph.vertexCount];
        residents = new IntArrayList[nodes];
        Arrays.setAll(residents, node -> new IntArrayList());
        load = new long[nodes];
        squares = new long[nodes];
        cpu = new long[nodes];
        sent = new long[nodes];
        received = new long[nodes];
        resources = new long[graph.dimensions.all.length][nodes];
        onNode = new int[graph.operators.count][nodes];
        inRack = new int[graph.operators.count][graph.network.rackCount];
        for (int node = 0; node < nodes; node++) {
            load[node] = units(graph.nodes.background[node]);
            cpu[node] = units(graph.nodes.background[node] / graph.nodes.capacity[node]);
            bookPower(node, 1);
        }
    }

    static long units(double value) {
        return (long) (value * SCALE);
    }

    void insert(int vertex, int node) {
        bookPower(node, -1);
        nodeOf[vertex] = node;
        residents[node].add(vertex);
        book(vertex, 1);
        bookPower(node, 1);
    }

    void retract(int vertex) {
        int node = nodeOf[vertex];
        bookPower(node, -1);
        book(vertex, -1);
        residents[node].rem(vertex);
        nodeOf[vertex] = NOWHERE;
        bookPower(node, 1);
    }

    private void book(int vertex, int sign) {
        int node = nodeOf[vertex];
        int operator = graph.operatorOf[vertex];
        double service = graph.service(vertex, node);
        double cores = graph.busy(vertex, service);
        busy[vertex] = units(cores);
        load[node] += sign * busy[vertex];
        squares[node] += sign * units(cores * cores);
        overflow += sign * over(units(graph.fill(vertex, service) / graph.rules.maxUtilization));
        overflow += graph.isEligible(vertex, node) ? 0 : sign * units(1);
        add(cpu, node, sign * units(cores / graph.nodes.capacity[node]));
        Dimension[] demanded = graph.dimensions.demanded[operator];
        for (int at = 0; at < demanded.length; at++) {
            double share = graph.dimensions.demand[operator][at] / demanded[at].capacity[node];
            add(resources[demanded[at].index], node, sign * units(Math.min(2, share)));
        }
        bookCounts(operator, node, sign);
        for (Arc arc : into[vertex]) {
            bookTraffic(arc, sign);
        }
        for (Arc arc : outOf[vertex]) {
            bookTraffic(arc, sign);
        }
    }

    private void bookCounts(int operator, int node, int sign) {
        int rack = graph.network.rackOf[node];
        int withVertex = sign > 0 ? 1 : 0;
        long breaches = onNode[operator][node] + withVertex > graph.rules.maxPerNode[operator] ? 1 : 0;
        breaches += inRack[operator][rack] + withVertex > graph.rules.maxPerRack[operator] ? 1 : 0;
        for (int group : graph.rules.apartGroupsOf[operator]) {
            for (int other : graph.rules.apart[group]) {
                breaches += other == operator ? 0 : onNode[other][node];
            }
        }
        overflow += sign * breaches * units(1);
        onNode[operator][node] += sign;
        inRack[operator][rack] += sign;
    }

    private void bookTraffic(Arc arc, int sign) {
        int from = nodeOf[arc.source()];
        int to = nodeOf[arc.target()];
        if (from != to && from != NOWHERE && to != NOWHERE) {
            add(sent, from, sign * units(arc.bytes() / graph.network.bandwidth[from]));
            add(received, to, sign * units(arc.bytes() / graph.network.bandwidth[to]));
        }
    }

    private void bookPower(int node, int sign) {
        if (graph.nodes.staysOn[node] || !residents[node].isEmpty()) {
            double utilization = Math.min(1, load[node] / SCALE / graph.nodes.cores[node]);
            power += sign * units(graph.nodes.idlePower[node][0] + graph.nodes.loadPower[node][0] * utilization);
            concentration += sign * units(utilization * utilization);
        }
    }

    private void add(long[] shares, int node, long share) {
        overflow -= over(shares[node]);
        shares[node] += share;
        overflow += over(shares[node]);
    }

    static long over(long share) {
        return Math.max(0, share - (long) SCALE);
    }
}
