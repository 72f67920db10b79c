package dev.slackline.internal.search.exclusive;

import dev.slackline.internal.construct.IdleIntervals;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;

/**
 * Gives a schedule its times: each vertex in turn takes the first gap on its node that it fits, and one without a node the
 * node on which it finishes first. Decoding a schedule in the order of its own starts, or its mirror image, delays nothing.
 * Allocates nothing once its gaps have grown.
 */
final class ScheduleDecoder {
    /** How much the nodes' finishes count beside the latency, which alone is flat under nearly every change. */
    private static final double SPREAD = 0.3;
    /** The cost of each second by which an application misses its {@code maxLatency}. */
    private static final double LATENESS = 100;

    private static final int STEPS_PER_VERTEX = 4;
    private static final int STEPS_BETWEEN_CHECKS = 100_000;
    /** A slice reads the clock only after some thousands of steps. */
    private static final int STEPS_PER_CHECK = 10_000;

    private final TaskGraph tasks;
    private final Graph graph;
    private final FeasibilityCheck limits;
    private final IdleIntervals gaps;
    /** The work of the last call, in the steps of a {@link WorkSlice}. */
    long steps;

    ScheduleDecoder(TaskGraph tasks, FeasibilityCheck limits) {
        this.tasks = tasks;
        this.limits = limits;
        graph = tasks.graph;
        gaps = new IdleIntervals(tasks.nodeCount, tasks.shortest);
    }

    /** Whether the schedule keeps the limits with a cost of at most {@code maxCost}. If not, it is left half done. */
    boolean decode(Schedule schedule, double maxCost, WorkSlice slice) {
        Arcs inputs = tasks.inputs(schedule.forward);
        double[] remainder = tasks.leastRemainder(schedule.forward);
        int[] nodeOf = schedule.nodeOf;
        gaps.clear();
        limits.follow(nodeOf);
        steps = 20L + tasks.nodeCount;
        long nextCheck = STEPS_BETWEEN_CHECKS;
        for (int vertex : schedule.order) {
            if (nodeOf[vertex] < 0) {
                nodeOf[vertex] = bestNode(schedule, inputs, vertex);
                limits.put(vertex, nodeOf[vertex]);
            }
            int node = nodeOf[vertex];
            double time = graph.service(vertex, node);
            double start = gaps.earliestStart(node, arrival(schedule, inputs, vertex, node), time);
            gaps.occupy(node, start, time);
            schedule.start[vertex] = start;
            schedule.finish[vertex] = start + time;
            steps += STEPS_PER_VERTEX + inputs.degree(vertex) / 2;
            if (start + time + remainder[vertex] > maxCost) {
                return false;
            }
            if (steps > nextCheck) {
                nextCheck += STEPS_BETWEEN_CHECKS;
                if (isCutShort(slice)) {
                    return false;
                }
            }
        }
        assess(schedule);
        if (schedule.cost > maxCost || !limits.isFeasible()) {
            return false;
        }
        schedule.sortByStart();
        steps += tasks.count;
        return true;
    }

    /** Whether to drop a pass over a large graph half way, since the search is out of time or cancelled. */
    static boolean isCutShort(WorkSlice slice) {
        return !slice.goesOn(STEPS_PER_CHECK) && slice.isCutShort();
    }

    private void assess(Schedule schedule) {
        double latency = 0;
        double lateness = 0;
        double last = 0;
        for (int application = 0; application < graph.applicationCount; application++) {
            double latest = 0;
            for (int vertex = graph.firstVertexOf[application];
                    vertex < graph.firstVertexOf[application + 1];
                    vertex++) {
                latest = schedule.finish[vertex] > latest ? schedule.finish[vertex] : latest;
            }
            latency += latest;
            double most = graph.maxLatency[application];
            lateness += Tolerance.exceeds(latest, most) ? latest - most : 0;
            last = Math.max(last, latest);
        }
        double squares = 0;
        for (int node = 0; node < tasks.nodeCount && last > 0; node++) {
            double share = gaps.freeFrom(node) / last;
            squares += share * share;
        }
        schedule.latency = latency;
        schedule.lateness = lateness;
        schedule.cost = latency + LATENESS * lateness + SPREAD * last * Math.sqrt(squares / tasks.nodeCount);
    }

    private static double arrival(Schedule schedule, Arcs inputs, int vertex, int node) {
        double latest = 0;
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end; arc++) {
            int input = inputs.other[arc];
            latest = Math.max(latest, schedule.finish[input] + inputs.transfer(arc, schedule.nodeOf[input], node));
        }
        return latest;
    }

    /** The node with room on which a vertex finishes first. Its former node wins a tie, and is the last resort. */
    private int bestNode(Schedule schedule, Arcs inputs, int vertex) {
        // On a uniform network the last input reaches all nodes at once, but for the one that sends it.
        double latest = 0;
        int sender = -1;
        for (int arc = inputs.first[vertex], end = inputs.first[vertex + 1]; arc < end && inputs.uniform; arc++) {
            double arrives = schedule.finish[inputs.other[arc]] + inputs.delay[arc];
            if (arrives > latest) {
                latest = arrives;
                sender = inputs.delay[arc] > 0 ? schedule.nodeOf[inputs.other[arc]] : -1;
            }
        }
        int former = ~schedule.nodeOf[vertex];
        int best = former;
        double least = Double.POSITIVE_INFINITY;
        for (int turn = 0, node = former;
                turn < tasks.nodeCount;
                turn++, node = node + 1 == tasks.nodeCount ? 0 : node + 1) {
            double ready = inputs.uniform && node != sender ? latest : arrival(schedule, inputs, vertex, node);
            double time = graph.service(vertex, node);
            if (ready + time < least) {
                double finish = gaps.earliestStart(node, ready, time) + time;
                if (finish < least && limits.hasRoom(vertex, node)) {
                    least = finish;
                    best = node;
                }
            }
        }
        steps += tasks.nodeCount + inputs.degree(vertex) * (inputs.uniform ? 1L : tasks.nodeCount) / 2;
        return best;
    }
}
