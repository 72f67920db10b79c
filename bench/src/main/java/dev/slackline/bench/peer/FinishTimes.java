package dev.slackline.bench.peer;

import static dev.slackline.bench.peer.Occupancy.NOWHERE;
import static dev.slackline.bench.peer.Occupancy.SCALE;
import static dev.slackline.bench.peer.Occupancy.units;

import dev.slackline.internal.graph.Graph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * The latencies of a partial placement, with contention. A change spreads in topological order, and stops where a finish
 * stays as it was.
 */
final class FinishTimes {
    /** The sum of the applications' latencies, as of the last {@link #update}. */
    long latency;

    /** By what shares they pass their limits. */
    long lateness;

    /** The sum of all finishes, which gives a search a slope where the latency is flat. */
    long finishes;

    private final Graph graph;
    private final Occupancy occupancy;
    private final Arc[][] into;
    private final Arc[][] outOf;
    private final long[] time;
    private final long[] finish;
    private final long[] latencyOf;
    private final BitSet staleNodes = new BitSet();
    private final BitSet staleFinishes = new BitSet();
    private final BitSet staleLatencies = new BitSet();

    FinishTimes(Graph graph, List<Arc> arcs, Occupancy occupancy) {
        this.graph = graph;
        this.occupancy = occupancy;
        into = Arc.grouped(arcs, graph.vertexCount, Arc::target);
        outOf = Arc.grouped(arcs, graph.vertexCount, Arc::source);
        time = new long[graph.vertexCount];
        finish = new long[graph.vertexCount];
        latencyOf = new long[graph.applicationCount];
    }

    /** Notes that a vertex has come to a node, or left it. */
    void changed(int vertex, int node) {
        if (graph.contention) {
            staleNodes.set(node);
        } else {
            time[vertex] = units(graph.queued(vertex, graph.service(vertex, node)));
        }
        staleFinishes.set(vertex);
        staleChildren(vertex);
    }

    void update() {
        for (int node = staleNodes.nextSetBit(0); node >= 0; node = staleNodes.nextSetBit(node + 1)) {
            retime(node);
        }
        for (int vertex = staleFinishes.nextSetBit(0); vertex >= 0; vertex = staleFinishes.nextSetBit(vertex + 1)) {
            refinish(vertex);
        }
        for (int job = staleLatencies.nextSetBit(0); job >= 0; job = staleLatencies.nextSetBit(job + 1)) {
            long latest = 0;
            for (int vertex = graph.firstVertexOf[job]; vertex < graph.firstVertexOf[job + 1]; vertex++) {
                latest = Math.max(latest, finish[vertex]);
            }
            setLatency(job, latest);
        }
        staleNodes.clear();
        staleFinishes.clear();
        staleLatencies.clear();
    }

    private void retime(int node) {
        IntArrayList held = occupancy.residents[node];
        for (int at = 0; at < held.size(); at++) {
            int vertex = held.getInt(at);
            double busy = occupancy.busy[vertex] / SCALE;
            double crowding = graph.crowding(
                    node, occupancy.load[node] / SCALE - busy, occupancy.squares[node] / SCALE - busy * busy);
            long after = units(graph.queued(vertex, graph.service(vertex, node) * crowding));
            if (after != time[vertex]) {
                time[vertex] = after;
                staleFinishes.set(vertex);
            }
        }
    }

    private void refinish(int vertex) {
        long before = finish[vertex];
        long after = occupancy.nodeOf[vertex] == NOWHERE ? 0 : start(vertex) + time[vertex];
        if (after == before) {
            return;
        }
        finish[vertex] = after;
        finishes += after - before;
        staleChildren(vertex);
        int job = graph.applicationOf[vertex];
        if (after > latencyOf[job]) {
            setLatency(job, after);
        } else if (before == latencyOf[job]) {
            staleLatencies.set(job);
        }
    }

    private void staleChildren(int vertex) {
        for (Arc arc : outOf[vertex]) {
            staleFinishes.set(arc.target());
        }
    }

    private long start(int vertex) {
        long start = 0;
        for (Arc arc : into[vertex]) {
            int from = occupancy.nodeOf[arc.source()];
            if (from != NOWHERE) {
                start = Math.max(
                        start,
                        finish[arc.source()]
                                + units(graph.network.transfer(arc.size(), from, occupancy.nodeOf[vertex])));
            }
        }
        return start;
    }

    private void setLatency(int job, long value) {
        lateness += late(job, value) - late(job, latencyOf[job]);
        latency += value - latencyOf[job];
        latencyOf[job] = value;
    }

    private long late(int job, long value) {
        return Occupancy.over((long) (value / graph.maxLatency[job]));
    }
}
