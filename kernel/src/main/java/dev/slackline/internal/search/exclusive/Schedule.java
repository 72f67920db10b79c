package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrays;

/**
 * A node for each vertex, an order, and the times that follow from them. Time may run backward, from the sinks to the
 * sources: transfers take as long either way, so the mirror image of a schedule is one of the same length.
 */
final class Schedule {
    /** In {@link #nodeOf}, a vertex whose node is to be chosen anew has the complement of its former one. */
    final int[] nodeOf;
    /** Topological in the direction of time. */
    final int[] order;

    final double[] start;
    final double[] finish;
    boolean forward = true;
    double latency;
    /** The seconds by which applications miss their {@code maxLatency}. */
    double lateness;
    /** What annealing minimises: latency + 100 * lateness + 0.3 * root mean square of the nodes' finishes. */
    double cost;

    Schedule(int count) {
        nodeOf = new int[count];
        order = new int[count];
        start = new double[count];
        finish = new double[count];
    }

    /** Takes another's nodes and order, but not its times. */
    void plan(int[] nodes, int[] vertices, boolean runsForward) {
        System.arraycopy(nodes, 0, nodeOf, 0, nodeOf.length);
        System.arraycopy(vertices, 0, order, 0, order.length);
        forward = runsForward;
    }

    /** Whether this is less late than another, or as late and shorter. */
    boolean beats(Schedule other) {
        int comparison = Tolerance.compare(lateness, other.lateness);
        return comparison < 0 || (comparison == 0 && Tolerance.exceeds(other.latency, latency));
    }

    void planAs(Schedule other) {
        plan(other.nodeOf, other.order, other.forward);
    }

    void copy(Schedule other) {
        planAs(other);
        System.arraycopy(other.start, 0, start, 0, start.length);
        System.arraycopy(other.finish, 0, finish, 0, finish.length);
        latency = other.latency;
        lateness = other.lateness;
        cost = other.cost;
    }

    /** Puts the vertices that slipped into gaps in their place in the order. */
    void sortByStart() {
        sort(order, start);
    }

    /**
     * Reverses time: what finished last now comes first, or with a {@code point} under 1, what was last to be that far
     * through its run. The times are invalid afterwards.
     */
    void mirror(double point) {
        for (int vertex = 0; vertex < finish.length; vertex++) {
            finish[vertex] = Math.max(start[vertex], finish[vertex] - (1 - point) * (finish[vertex] - start[vertex]));
        }
        sort(order, finish);
        IntArrays.reverse(order);
        forward = !forward;
    }

    /** A stable sort, which keeps vertices of no length in topological order. By insertion while little is out of place. */
    private static void sort(int[] vertices, double[] key) {
        long movesLeft = 32L * vertices.length;
        for (int next = 1; next < vertices.length && movesLeft >= 0; next++) {
            int vertex = vertices[next];
            double value = key[vertex];
            int at = next;
            while (at > 0 && key[vertices[at - 1]] > value) {
                vertices[at] = vertices[at - 1];
                at--;
            }
            vertices[at] = vertex;
            movesLeft -= next - at;
        }
        if (movesLeft < 0) {
            IntArrays.mergeSort(vertices, (a, b) -> Double.compare(key[a], key[b]));
        }
    }
}
