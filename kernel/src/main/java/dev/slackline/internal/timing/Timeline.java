package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * EST, LST, slack and critical paths of a whole placement. A change only marks what is stale; the next reading repairs what it
 * needs, so a run of moves pays once, and a search that never asks for LST never pays for it.
 */
public abstract sealed class Timeline permits PipelinedTimeline, ExclusiveTimeline {
    public final Graph graph;
    public final Loads loads;
    public final Paths paths;
    public final double[] time;
    public final double[] start;

    /** By application: the vertex that finishes last, or -1 if it has none. */
    public final int[] last;

    /** The sum of the applications' latencies. */
    public double totalLatency;

    Timeline(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        paths = new Paths(graph, loads.nodeOf);
        time = new double[graph.vertexCount];
        start = new double[graph.vertexCount];
        last = new int[graph.applicationCount];
    }

    /** Notes that anything may have changed. */
    public abstract void reset();

    /** Notes that a vertex has come from another node. */
    public abstract void moved(int vertex, int from);

    /** Notes that the times of the vertices on a node may have changed. */
    public abstract void retimed(int node);

    public abstract void repairStarts();

    public abstract void repairTails();

    /** The vertex that a vertex waits for last, or -1. */
    int criticalPredecessor(int vertex) {
        return paths.latestParent(vertex);
    }

    /** The sum of the applications' latencies. */
    public final double latency() {
        repairStarts();
        return totalLatency;
    }

    public final double latency(int application) {
        repairStarts();
        return latencyOf(application);
    }

    /** Seconds that a vertex takes, waiting included. */
    public final double time(int vertex) {
        repairStarts();
        return time[vertex];
    }

    public final double earliestStart(int vertex) {
        repairStarts();
        return start[vertex];
    }

    public final double latestStart(int vertex) {
        return earliestStart(vertex) + slack(vertex);
    }

    public final double slack(int vertex) {
        repairTails();
        return Math.max(0, latencyOf(graph.applicationOf[vertex]) - paths.tail[vertex] - start[vertex]);
    }

    public final boolean isCritical(int vertex) {
        return slack(vertex) <= Tolerance.RELATIVE * latencyOf(graph.applicationOf[vertex]);
    }

    /** The longest path over a vertex's own edges if it ran on a node and nothing else changed. */
    public final double through(int vertex, int node) {
        return through(vertex, node, loads.timeOn(vertex, node));
    }

    public final double through(int vertex, int node, double seconds) {
        repairTails();
        return paths.arrival(vertex, node) + seconds + paths.remainder(vertex, node);
    }

    /** Fills a list with one path, first vertex first, that is as long as the application's latency. */
    public final void criticalPath(int application, IntArrayList path) {
        repairStarts();
        path.clear();
        for (int vertex = last[application]; vertex >= 0; vertex = criticalPredecessor(vertex)) {
            path.add(vertex);
        }
        IntArrays.reverse(path.elements(), 0, path.size());
    }

    /** The longest path through a vertex. The tails must be repaired. */
    public final double pathThrough(int vertex) {
        return start[vertex] + paths.tail[vertex];
    }

    public final double latencyOf(int application) {
        return last[application] < 0 ? 0 : paths.finish[last[application]];
    }

    final void findLast(int application) {
        double[] finish = paths.finish;
        int latest = -1;
        double latency = -1;
        for (int at = graph.firstSinkOf[application], end = graph.firstSinkOf[application + 1]; at < end; at++) {
            int vertex = graph.sinks[at];
            if (finish[vertex] >= latency) {
                latency = finish[vertex];
                latest = vertex;
            }
        }
        last[application] = latest;
    }

    final void sumLatencies() {
        totalLatency = 0;
        for (int application = 0; application < last.length; application++) {
            totalLatency += latencyOf(application);
        }
    }
}
