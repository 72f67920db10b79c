package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.timing.Timeline;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Where the latency of one application goes, along its critical path. The four parts add up to it. Immutable and thread-safe. */
public final class LatencyParts {
    private final double service;
    private final double waiting;
    private final double queues;
    private final double hops;

    LatencyParts(Evaluation evaluation, int application) {
        Graph graph = evaluation.graph;
        Timeline timeline = evaluation.timeline;
        IntArrayList path = new IntArrayList();
        timeline.criticalPath(application, path);
        double computing = 0;
        double outside = 0;
        double inQueues = 0;
        double between = 0;
        double finish = 0;
        for (int vertex : path.toIntArray()) {
            double seconds = evaluation.loads.service[vertex];
            double wait = graph.declaration(vertex).waitTime();
            // In exclusive timing the path may run through the tasks of others that have the node first.
            boolean own = graph.applicationOf[vertex] == application;
            computing += own ? seconds : 0;
            outside += own ? wait : seconds;
            inQueues += Math.max(0, timeline.time(vertex) - seconds - wait);
            between += Math.max(0, timeline.earliestStart(vertex) - finish);
            finish = timeline.earliestStart(vertex) + timeline.time(vertex);
        }
        service = computing;
        waiting = outside;
        queues = inQueues;
        hops = between;
    }

    /** Seconds of computing. */
    public double service() {
        return service;
    }

    /** Seconds of the operators' {@code wait}; in exclusive timing, of other applications' tasks. */
    public double waiting() {
        return waiting;
    }

    /** Seconds in the instances' queues, and in those for a core. */
    public double queues() {
        return queues;
    }

    /** Seconds of transfers between nodes. */
    public double hops() {
        return hops;
    }
}
