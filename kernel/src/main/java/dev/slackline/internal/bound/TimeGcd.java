package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;

/** The greatest whole number of seconds that divides every time at full frequency, and so every latency. */
final class TimeGcd {
    private static final int MOST_SPEEDS = 4;
    private static final double LARGEST_EXACT = 0x1p40;

    private long divisor;
    private boolean whole = true;

    private TimeGcd() {}

    /** Returns 0 if there is none, or if it would take long to find. */
    static double of(BestCase best) {
        Graph graph = best.graph;
        if (graph.contention || !best.distances.areUniform()) {
            return 0;
        }
        TimeGcd unit = new TimeGcd();
        unit.admitTimes(best);
        for (int edge = 0; edge < graph.edges.count && unit.whole; edge++) {
            unit.admit(best.distances.least(graph.edges.size[edge]));
        }
        for (Bundle bundle : graph.bundles) {
            unit.admit(best.distances.least(bundle.size));
        }
        return unit.whole ? (double) unit.divisor : 0;
    }

    /** The next multiple of the unit, if there is one, forgiving round-off in the bound. */
    static double roundUp(double bound, double unit) {
        return unit == 0 ? bound : Math.max(bound, Math.ceil(bound / unit * (1 - Tolerance.RELATIVE)) * unit);
    }

    private void admitTimes(BestCase best) {
        Graph graph = best.graph;
        double[] speeds = new double[MOST_SPEEDS];
        int count = 0;
        double speed = best.speedBelow(Double.POSITIVE_INFINITY);
        for (; speed > 0 && count < MOST_SPEEDS; speed = best.speedBelow(speed)) {
            speeds[count++] = speed;
        }
        whole = speed == 0;
        speeds = Arrays.copyOf(speeds, count);
        for (int vertex = 0; vertex < graph.vertexCount && whole; vertex++) {
            if (graph.declaration(vertex).costs().isEmpty()) {
                for (double each : speeds) {
                    admit(graph.queued(vertex, best.work[vertex] / each));
                }
            } else if (vertex == graph.operators.firstVertex[graph.operatorOf[vertex]]) {
                for (int node : best.usableNodes) {
                    admit(graph.service(vertex, node));
                }
            }
            // Instances may differ in rate, so a table of costs speaks for them all only if none of them queues.
            whole &= graph.exclusive || graph.declaration(vertex).costs().isEmpty() || graph.queued(vertex, 1) == 1;
        }
    }

    private void admit(double seconds) {
        whole &= seconds == Math.rint(seconds) && seconds < LARGEST_EXACT;
        for (long rest = (long) seconds; whole && divisor != 1 && rest != 0; ) {
            long next = divisor % rest;
            divisor = rest;
            rest = next;
        }
    }
}
