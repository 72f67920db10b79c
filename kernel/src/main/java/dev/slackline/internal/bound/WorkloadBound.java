package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import java.util.Arrays;

/**
 * Bounds from the total work in exclusive timing. All nodes together do only so much a second, and near the start and the
 * end the graph is too narrow to keep them busy (after Fernandez and Bussell).
 */
final class WorkloadBound {
    private static final int MOMENTS_PER_VERTEX = 16;
    private static final int MOST_MOMENTS = 1024;

    private final BestCase best;
    private final Graph graph;
    private final double unit;
    private final double totalSpeed;

    /** By a moment, the nodes cannot but have idled for so many seconds each, on average. */
    private record Idleness(double moment, double seconds) {}

    WorkloadBound(BestCase best, double unit) {
        this.best = best;
        this.unit = unit;
        graph = best.graph;
        double sum = 0;
        for (int node : best.usableNodes) {
            sum += graph.nodes.speed[node];
        }
        totalSpeed = sum > 0 ? sum : Double.POSITIVE_INFINITY;
    }

    /** Improves an application's longest path as a bound on its latency. */
    double raise(int application, double longestPath, double[] head, double[] tail) {
        double busy = busySeconds(application);
        if (busy == 0 || longestPath == 0) {
            return longestPath;
        }
        Idleness early = idleness(application, longestPath, head);
        Idleness late = idleness(application, longestPath, tail);
        double bound = Math.max(longestPath, busy + Math.max(early.seconds, late.seconds));
        // The two add up only if no schedule is so short that they overlap.
        return early.moment + late.moment <= bound ? Math.max(bound, busy + early.seconds + late.seconds) : bound;
    }

    /** A bound on the sum of the latencies: the k-th application to end waits for the work of k of them. */
    double sum(double[] ofApplication) {
        double[] alone = ofApplication.clone();
        double[] busy = new double[alone.length];
        Arrays.setAll(busy, this::busySeconds);
        Arrays.sort(alone);
        Arrays.sort(busy);
        double done = 0;
        double sum = 0;
        for (int k = 0; k < alone.length; k++) {
            done += busy[k];
            sum += Math.max(alone[k], TimeGcd.roundUp(done, unit));
        }
        return sum;
    }

    private double busySeconds(int application) {
        return best.work(graph.firstVertexOf[application], graph.firstVertexOf[application + 1]) / totalSpeed;
    }

    /** The most that can be done by time t is piecewise linear in t, and is summed on a grid to spare a sort. */
    private Idleness idleness(int application, double longestPath, double[] lead) {
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        int most = (int) Math.min(MOST_MOMENTS, (long) MOMENTS_PER_VERTEX * (end - first));
        double step = Math.max(unit, longestPath / most);
        int moments = (int) Math.min(most, longestPath / step);
        double[] slopeChange = new double[moments + 2];
        double[] offsetChange = new double[moments + 2];
        for (int vertex = first; vertex < end; vertex++) {
            if (best.time[vertex] > 0) {
                double pace = best.work[vertex] / best.time[vertex];
                int begins = (int) Math.min(moments, lead[vertex] / step) + 1;
                int ends = (int) Math.min(moments, (lead[vertex] + best.time[vertex]) / step) + 1;
                slopeChange[begins] += pace;
                offsetChange[begins] -= pace * lead[vertex];
                slopeChange[ends] -= pace;
                offsetChange[ends] += pace * lead[vertex] + best.work[vertex];
            }
        }
        double slope = 0;
        double offset = 0;
        double mostIdle = 0;
        double moment = 0;
        for (int k = 1; k <= moments; k++) {
            slope += slopeChange[k];
            offset += offsetChange[k];
            double idle = k * step - (slope * k * step + offset) / totalSpeed;
            if (idle > mostIdle) {
                mostIdle = idle;
                moment = k * step;
            }
        }
        return new Idleness(moment, mostIdle);
    }
}
