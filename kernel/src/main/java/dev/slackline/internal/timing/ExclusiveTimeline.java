package dev.slackline.internal.timing;

import dev.slackline.internal.state.Loads;
import java.util.Arrays;

/**
 * One list holds all vertices in a topological order, and each node runs its own in that order, so no change of node can
 * close a cycle. Starts are repaired from the first changed position on; tails in one backward pass.
 */
public final class ExclusiveTimeline extends Timeline {
    public final int[] order;
    public final int[] position;

    /** The vertex that runs just before each one on its node, or -1. */
    private final int[] before;

    /** Scratch for a pass: the vertex last seen on each node. */
    private final int[] seen;

    private int firstStale;
    private boolean startsFresh;
    private boolean tailsFresh;

    public ExclusiveTimeline(Loads loads) {
        super(loads);
        order = new int[graph.vertexCount];
        position = new int[graph.vertexCount];
        before = new int[graph.vertexCount];
        seen = new int[graph.nodes.count];
    }

    public void setOrder(int[] vertices) {
        for (int at = 0; at < order.length; at++) {
            order[at] = vertices[at];
            position[vertices[at]] = at;
        }
    }

    /** Takes a vertex out of the list and puts it back at a position, which must keep the list topological. */
    public void reorder(int vertex, int to) {
        int from = position[vertex];
        int step = to > from ? 1 : -1;
        for (int at = from; at != to; at += step) {
            order[at] = order[at + step];
            position[order[at]] = at;
        }
        order[to] = vertex;
        position[vertex] = to;
        staleFrom(Math.min(from, to));
    }

    @Override
    public void reset() {
        staleFrom(0);
    }

    @Override
    public void moved(int vertex, int from) {
        staleFrom(position[vertex]);
    }

    @Override
    public void retimed(int node) {
        staleFrom(0);
    }

    @Override
    int criticalPredecessor(int vertex) {
        boolean waitsForNode = start[vertex] > paths.arrival(vertex, loads.nodeOf[vertex]);
        return waitsForNode ? before[vertex] : paths.latestParent(vertex);
    }

    @Override
    public void repairStarts() {
        if (startsFresh) {
            return;
        }
        double[] finish = paths.finish;
        paths.senderArrivals.invalidateAll();
        Arrays.fill(seen, -1);
        for (int at = 0; at < order.length; at++) {
            int vertex = order[at];
            int node = loads.nodeOf[vertex];
            boolean takesTurn = loads.service[vertex] > 0;
            if (at >= firstStale) {
                time[vertex] = loads.service[vertex];
                before[vertex] = takesTurn ? seen[node] : -1;
                start[vertex] = Math.max(paths.arrival(vertex, node), before[vertex] < 0 ? 0 : finish[before[vertex]]);
                finish[vertex] = start[vertex] + time[vertex];
            }
            if (takesTurn) {
                seen[node] = vertex;
            }
        }
        for (int application = 0; application < last.length; application++) {
            findLast(application);
        }
        sumLatencies();
        firstStale = order.length;
        startsFresh = true;
    }

    @Override
    public void repairTails() {
        if (tailsFresh) {
            return;
        }
        repairStarts();
        double[] tail = paths.tail;
        paths.receiverArrivals.invalidateAll();
        Arrays.fill(seen, -1);
        for (int at = order.length - 1; at >= 0; at--) {
            int vertex = order[at];
            int node = loads.nodeOf[vertex];
            double after = paths.remainder(vertex, node);
            if (time[vertex] > 0) {
                int next = seen[node];
                if (next >= 0) {
                    // A tail counts back from its own application's latency, and the next vertex may be another's.
                    double shift = latencyOf(graph.applicationOf[vertex]) - latencyOf(graph.applicationOf[next]);
                    after = Math.max(after, tail[next] + shift);
                }
                seen[node] = vertex;
            }
            tail[vertex] = time[vertex] + after;
        }
        tailsFresh = true;
    }

    private void staleFrom(int at) {
        firstStale = Math.min(firstStale, at);
        startsFresh = false;
        tailsFresh = false;
    }
}
