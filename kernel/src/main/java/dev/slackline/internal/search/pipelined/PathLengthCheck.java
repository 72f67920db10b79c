package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Paths;
import java.util.Arrays;

/**
 * Refuses moves that lengthen the longest path late in a cooling. The weights are linear, and miss a move that makes a
 * slack path the longest; so a move that they favour must also pay for any length that it adds beyond the latency.
 *
 * <p>Finishes are refreshed as the sweep passes, and tails at its start. For single vertices that is exact; for groups,
 * and under contention, it is close.
 */
final class PathLengthCheck {
    private final Graph graph;
    private final Loads loads;
    private final Criticality criticality;
    private final SurrogateWeights weights;
    private final int[] nodeOf;
    private final Paths paths;
    private final double[] savedFinish;
    private final double[] savedTail;
    private double strictness;

    PathLengthCheck(Loads loads, Criticality criticality, SurrogateWeights weights) {
        this.loads = loads;
        this.criticality = criticality;
        this.weights = weights;
        graph = loads.graph;
        nodeOf = new int[graph.vertexCount];
        paths = new Paths(graph, nodeOf);
        savedFinish = new double[graph.vertexCount];
        savedTail = new double[graph.vertexCount];
    }

    /** Begins a sweep, just after a measurement. At strictness 1 a longer path costs what it is worth, and at 0 nothing. */
    void begin(double newStrictness) {
        strictness = newStrictness;
        if (strictness == 0) {
            return;
        }
        System.arraycopy(loads.nodeOf, 0, nodeOf, 0, nodeOf.length);
        System.arraycopy(criticality.finish, 0, paths.finish, 0, nodeOf.length);
        paths.senderArrivals.invalidateAll();
        paths.receiverArrivals.invalidateAll();
        for (int vertex = nodeOf.length - 1; vertex >= 0; vertex--) {
            paths.tail[vertex] = criticality.time[vertex] + paths.remainder(vertex, nodeOf[vertex]);
        }
    }

    boolean isOn() {
        return strictness > 0;
    }

    /** Notes that the sweep has reached a vertex. */
    void reach(int vertex) {
        paths.finish[vertex] = paths.arrival(vertex, nodeOf[vertex]) + criticality.time[vertex];
    }

    /** Whether a group may make a move that gains so much by the weights. If so, the paths take it as made. */
    boolean allows(VertexGroup group, int node, double gain) {
        if (strictness == 0) {
            return true;
        }
        int[] members = group.members;
        double[] time = criticality.time;
        Arrays.sort(members, 0, group.size);
        double before = overshoot(group);
        for (int k = 0; k < group.size; k++) {
            savedFinish[k] = paths.finish[members[k]];
            savedTail[k] = paths.tail[members[k]];
            nodeOf[members[k]] = node;
            time[members[k]] = loads.timeOn(members[k], node);
        }
        for (int k = group.size - 1; k >= 0; k--) {
            paths.tail[members[k]] = time[members[k]] + paths.remainder(members[k], node);
        }
        for (int k = 0; k < group.size; k++) {
            reach(members[k]);
        }
        if (strictness * (overshoot(group) - before) <= gain) {
            return true;
        }
        for (int k = 0; k < group.size; k++) {
            paths.finish[members[k]] = savedFinish[k];
            paths.tail[members[k]] = savedTail[k];
            nodeOf[members[k]] = group.home;
            time[members[k]] = loads.timeOn(members[k], group.home);
        }
        return false;
    }

    /** The most that a path through a member costs beyond the latency of its application. */
    private double overshoot(VertexGroup group) {
        double most = 0;
        for (int k = 0; k < group.size; k++) {
            int vertex = group.members[k];
            int application = graph.applicationOf[vertex];

            double beyond = paths.finish[vertex]
                    + paths.tail[vertex]
                    - criticality.time[vertex]
                    - criticality.latency[application];
            most = Math.max(most, beyond * weights.perSecond(application));
        }
        return most;
    }
}
