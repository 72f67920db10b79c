package dev.slackline.bench.peer;

import ai.timefold.solver.core.api.score.buildin.hardmediumsoftlong.HardMediumSoftLongScore;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * A plan's score, kept up to date in whole numbers so that nothing drifts. A change spreads in topological order and stops
 * where a finish stays as it was. Hard is the overflow of the limits, medium the latency, and soft the sum of all finishes,
 * which gives the search a slope where the latency is flat.
 */
final class Ledger {
    /** Units to a second, and to the whole of a limit. */
    static final double SCALE = 1e12;

    private static final int NOWHERE = -1;

    private final Graph costs;
    private final Arc[][] into;
    private final Arc[][] outOf;
    private final int[] nodeOf;
    private final long[] time;
    private final long[] finish;
    private final long[] load;
    private final long[] sent;
    private final long[] received;
    private final long[] latency;
    private final BitSet staleFinishes = new BitSet();
    private final BitSet staleLatencies = new BitSet();
    private long overflow;
    private long finishes;

    Ledger(Graph costs, List<Arc> arcs) {
        this.costs = costs;
        into = grouped(arcs, costs.vertexCount, Arc::target);
        outOf = grouped(arcs, costs.vertexCount, Arc::source);
        nodeOf = new int[costs.vertexCount];
        Arrays.fill(nodeOf, NOWHERE);
        time = new long[costs.vertexCount];
        finish = new long[costs.vertexCount];
        load = new long[costs.nodes.count];
        Arrays.setAll(load, node -> units(costs.nodes.background[node] / costs.nodes.capacity[node]));
        sent = new long[costs.nodes.count];
        received = new long[costs.nodes.count];
        latency = new long[costs.applicationCount];
    }

    static Arc[][] grouped(List<Arc> arcs, int vertices, ToIntFunction<Arc> end) {
        List<List<Arc>> lists = new ArrayList<>();
        for (int vertex = 0; vertex < vertices; vertex++) {
            lists.add(new ArrayList<>());
        }
        arcs.forEach(arc -> lists.get(end.applyAsInt(arc)).add(arc));
        return lists.stream().map(list -> list.toArray(Arc[]::new)).toArray(Arc[][]::new);
    }

    void insert(int vertex, int node) {
        nodeOf[vertex] = node;
        time[vertex] = units(costs.queued(vertex, costs.service(vertex, node)));
        book(vertex, 1);
    }

    void retract(int vertex) {
        book(vertex, -1);
        nodeOf[vertex] = NOWHERE;
    }

    HardMediumSoftLongScore score() {
        for (int vertex = staleFinishes.nextSetBit(0); vertex >= 0; vertex = staleFinishes.nextSetBit(vertex + 1)) {
            refinish(vertex);
        }
        staleFinishes.clear();
        long total = 0;
        for (int application = 0; application < latency.length; application++) {
            if (staleLatencies.get(application)) {
                latency[application] = 0;
                for (int v = costs.firstVertexOf[application]; v < costs.firstVertexOf[application + 1]; v++) {
                    latency[application] = Math.max(latency[application], finish[v]);
                }
            }
            total += latency[application];
        }
        staleLatencies.clear();
        return HardMediumSoftLongScore.of(-overflow, -total, -finishes);
    }

    private void book(int vertex, int sign) {
        int node = nodeOf[vertex];
        double busy = costs.rate[vertex] * costs.service(vertex, node);
        overflow += sign * over(units(busy / costs.rules.maxUtilization));
        add(load, node, sign * units(busy / costs.nodes.capacity[node]));
        for (Arc arc : into[vertex]) {
            bookTraffic(arc, sign);
        }
        for (Arc arc : outOf[vertex]) {
            bookTraffic(arc, sign);
            staleFinishes.set(arc.target());
        }
        staleFinishes.set(vertex);
    }

    private void bookTraffic(Arc arc, int sign) {
        int from = nodeOf[arc.source()];
        int to = nodeOf[arc.target()];
        if (from != to && from != NOWHERE && to != NOWHERE) {
            long share = sign * units(arc.bytes() / costs.network.bandwidth[from]);
            add(sent, from, share);
            add(received, to, share);
        }
    }

    private void add(long[] shares, int node, long share) {
        overflow -= over(shares[node]);
        shares[node] += share;
        overflow += over(shares[node]);
    }

    private void refinish(int vertex) {
        long before = finish[vertex];
        long after = nodeOf[vertex] == NOWHERE ? 0 : start(vertex) + time[vertex];
        if (after == before) {
            return;
        }
        finish[vertex] = after;
        finishes += after - before;
        for (Arc arc : outOf[vertex]) {
            staleFinishes.set(arc.target());
        }
        int application = costs.applicationOf[vertex];
        if (after > latency[application]) {
            latency[application] = after;
        } else if (before == latency[application]) {
            staleLatencies.set(application);
        }
    }

    private long start(int vertex) {
        long start = 0;
        for (Arc arc : into[vertex]) {
            int from = nodeOf[arc.source()];
            if (from != NOWHERE) {
                long transfer = units(costs.network.transfer(arc.size(), from, nodeOf[vertex]));
                start = Math.max(start, finish[arc.source()] + transfer);
            }
        }
        return start;
    }

    private static long over(long share) {
        return Math.max(0, share - (long) SCALE);
    }

    private static long units(double value) {
        return (long) (value * SCALE);
    }
}
