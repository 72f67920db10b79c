package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Deadline;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.Arrays;

/** The least latency of each application and of their sum: the longest path, raised by each argument in turn. */
public final class LatencyBound {
    /** How many of the greatest speeds are each tried as the line between fast and slow nodes. */
    private static final int SPEEDS_TRIED = 3;

    /** What every latency at full frequency is a multiple of, or 0. */
    public final double unit;

    public final double total;

    private final BestCase best;
    private final Graph graph;
    private final double[] head;
    private final double[] tail;
    private final double[] ofApplication;

    /** Takes time in the size of the graph times one more than {@code reach}; see {@link HeadsAndTails}. */
    public LatencyBound(BestCase best, int reach, Deadline deadline) {
        this.best = best;
        graph = best.graph;
        unit = TimeGcd.of(best);
        VertexSizes sizes = new VertexSizes(best);
        head = HeadsAndTails.of(best, sizes, true, reach, deadline);
        tail = HeadsAndTails.of(best, sizes, false, reach, deadline);
        ofApplication = new double[graph.applicationCount];
        Arrays.setAll(ofApplication, this::longestPath);
        WorkloadBound workload = new WorkloadBound(best, unit);
        if (graph.exclusive) {
            Arrays.setAll(ofApplication, a -> workload.raise(a, ofApplication[a], head, tail));
        }
        // On a large task graph the work decides, and the list schedulers are too quick to wait for a contraction.
        if (!best.distances.areFree() && (!sizes.isNegligible() || (graph.exclusive && reach > 0))) {
            EdgeContraction contraction = new EdgeContraction(best, sizes, head, tail);
            Arrays.setAll(ofApplication, a -> contraction.raise(a, ofApplication[a]));
        }
        raiseForSlowNodes();
        AnchoredPaths anchored = graph.exclusive || reach == 0 ? null : new AnchoredPaths(best, sizes, head, tail);
        for (int a = 0; anchored != null && a < ofApplication.length && !deadline.passed(); a++) {
            ofApplication[a] = anchored.raise(a, ofApplication[a], deadline);
        }
        Arrays.setAll(ofApplication, a -> TimeGcd.roundUp(ofApplication[a], unit));
        total = graph.exclusive
                ? workload.sum(ofApplication)
                : anchored != null
                        ? anchored.total(ofApplication)
                        : Arrays.stream(ofApplication).sum();
    }

    public double of(int application) {
        return ofApplication[application];
    }

    private double longestPath(int application) {
        double longest = 0;
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            double through = head[vertex] + best.time[vertex] + tail[vertex];
            longest = through > longest ? through : longest;
        }
        return longest;
    }

    private void raiseForSlowNodes() {
        double speed = best.speedBelow(best.speedBelow(Double.POSITIVE_INFINITY));
        for (int tried = 0; tried < SPEEDS_TRIED && speed > 0; tried++, speed = best.speedBelow(speed)) {
            double room = best.roomAbove(speed);
            for (int application = 0; application < ofApplication.length; application++) {
                if (best.demand(graph.firstVertexOf[application], graph.firstVertexOf[application + 1]) > room) {
                    raiseForSpeed(application, speed, room);
                }
            }
        }
    }

    /** The faster nodes cannot hold every vertex that would lengthen the latency if it ran at this speed. */
    private void raiseForSpeed(int application, double speed, double room) {
        int first = graph.firstVertexOf[application];
        int end = graph.firstVertexOf[application + 1];
        double[] through = new double[end - first];
        double[] demand = new double[end - first];
        int count = 0;
        double urgent = 0;
        for (int vertex = first; vertex < end; vertex++) {
            through[count] = head[vertex] + best.timeAt(vertex, speed) + tail[vertex];
            if (through[count] > ofApplication[application]) {
                demand[count] = best.demand(vertex);
                urgent += demand[count++];
            }
        }
        if (urgent <= room) {
            return;
        }
        DoubleArrays.quickSort(through, demand, 0, count);
        double held = 0;
        while (count > 0 && held <= room) {
            held += demand[--count];
        }
        if (held > room) {
            ofApplication[application] = through[count];
        }
    }
}
