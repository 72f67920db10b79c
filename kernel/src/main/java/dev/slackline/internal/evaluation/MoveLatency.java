package dev.slackline.internal.evaluation;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Paths;
import dev.slackline.internal.timing.Timeline;

/**
 * The latency of a vertex's application after it moves, in pipelined timing: the greater of the path through it, from its
 * own edges, and the {@link AvoidingPaths}.
 *
 * <p>A search asks about the same vertex many times between two changes. From the second time on, the answer comes from
 * one cache line instead of from the edges. Where only racks make transfers differ, a vertex's last input arrives at one of
 * just three times: one outside the rack of the parent that is last from afar, one inside it, and one on the node of the
 * parent that is last there. The same holds for the paths after it.
 */
final class MoveLatency {
    /** A vertex's figures: far, near and local arrival, the same for the remainder, and the longest path that avoids it. */
    private static final int LENGTHS = 8;

    private static final int REMAINDER = 3;
    private static final int AVOIDING = 6;

    /** A vertex's places: the rack and the node that matter for its arrival, and for its remainder. */
    private static final int PLACES = 4;

    private final Graph graph;
    private final Timeline timeline;
    private final Loads loads;
    private final Network network;
    private final AvoidingPaths avoidingPaths;
    private final boolean summarisable;

    /** By vertex: {@link #version} once it has been asked about since the last change, and one more once summarised. */
    private final long[] seen;

    private long version = 2;
    private final double[] lengths;
    private final int[] places;

    MoveLatency(Timeline timeline) {
        this.timeline = timeline;
        graph = timeline.graph;
        loads = timeline.loads;
        network = graph.network;
        avoidingPaths = new AvoidingPaths(timeline);
        summarisable = network.uniform && network.crossRackLatency >= network.rackLatency && graph.bundles.length == 0;
        seen = new long[graph.vertexCount];
        lengths = new double[summarisable ? LENGTHS * graph.vertexCount : 0];
        places = new int[summarisable ? PLACES * graph.vertexCount : 0];
    }

    void invalidate() {
        version += 2;
        avoidingPaths.invalidate();
    }

    double avoiding(int vertex) {
        timeline.repairTails();
        return avoidingPaths.avoiding(vertex);
    }

    /** Takes the seconds that the vertex would take on the node. */
    double after(int vertex, int node, double time) {
        if (seen[vertex] <= version) {
            if (seen[vertex] < version || !summarisable) {
                seen[vertex] = version;
                return Math.max(timeline.through(vertex, node, time), avoidingPaths.avoiding(vertex));
            }
            summarise(vertex);
        }
        int rack = network.rackOf[node];
        int at = PLACES * vertex;
        double arrival = lengths[LENGTHS * vertex + isSame(rack, places[at]) + isSame(node, places[at + 1])];
        double remainder =
                lengths[LENGTHS * vertex + REMAINDER + isSame(rack, places[at + 2]) + isSame(node, places[at + 3])];
        return Math.max(arrival + time + remainder, lengths[LENGTHS * vertex + AVOIDING]);
    }

    /** 1 or 0 for two numbers that are not negative, without a branch to mispredict. */
    private static int isSame(int a, int b) {
        return ((a ^ b) - 1) >>> 31;
    }

    private void summarise(int vertex) {
        Edges edges = graph.edges;
        Paths paths = timeline.paths;
        int node = summariseSide(
                edges.firstIn[vertex],
                edges.firstIn[vertex + 1],
                edges.source,
                edges.size,
                paths.finish,
                LENGTHS * vertex,
                PLACES * vertex);
        lengths[LENGTHS * vertex + 2] = paths.arrival(vertex, node);
        node = summariseSide(
                edges.firstOut[vertex],
                edges.firstOut[vertex + 1],
                edges.arcTarget,
                edges.arcSize,
                paths.tail,
                LENGTHS * vertex + REMAINDER,
                PLACES * vertex + 2);
        lengths[LENGTHS * vertex + REMAINDER + 2] = paths.remainder(vertex, node);
        lengths[LENGTHS * vertex + AVOIDING] = avoidingPaths.avoiding(vertex);
        seen[vertex] = version + 1;
    }

    /** Writes the far and near lengths and both places of one side, and returns the node. */
    private int summariseSide(
            int first, int end, int[] partner, double[] size, double[] length, int lengthsAt, int placesAt) {
        double far = 0;
        int node = 0;
        for (int k = first; k < end; k++) {
            double reached = length[partner[k]] + (network.crossRackLatency + size[k] * network.typicalSecondsPerByte);
            node = reached > far ? loads.nodeOf[partner[k]] : node;
            far = Math.max(far, reached);
        }
        int rack = network.rackOf[node];
        double near = 0;
        for (int k = first; k < end; k++) {
            int other = loads.nodeOf[partner[k]];
            boolean inRack = network.rackOf[other] == rack;
            double reached = length[partner[k]]
                    + ((inRack ? network.rackLatency : network.crossRackLatency)
                            + size[k] * network.typicalSecondsPerByte);
            node = inRack && reached > near ? other : node;
            near = Math.max(near, reached);
        }
        lengths[lengthsAt] = far;
        lengths[lengthsAt + 1] = near;
        places[placesAt] = rack;
        places[placesAt + 1] = node;
        return node;
    }
}
