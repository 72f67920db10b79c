package dev.slackline.internal.search.replan;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Timeline;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.internal.util.WorkSlice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The few most promising ways to shorten a critical path: a vertex moves; it takes the place of one with slack; a segment
 * of the path moves as a whole; or a vertex with slack leaves a node that the path has to share with it.
 */
final class CriticalPathMoves {
    private static final int OF_EACH_KIND = 4;
    private static final int EVICTIONS_TRIED = 6;
    private static final int STEPS_PER_NODE = 8;

    /** In ranking single moves, how much the vertex's own gain counts beside that of its application. */
    private static final double WEIGHT_OF_OWN_GAIN = 0.05;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Timeline timeline;
    private final Loads loads;
    private final Graph graph;
    private final IntArrayList path = new IntArrayList();
    private double latency;

    /** Moves that are made together. */
    static final class Change {
        private final int[] vertices;
        private final int[] nodes;
        private final double estimatedGain;
        private final double cost;
        private final boolean certain;
        private double rank;

        private Change(MigrationTracker tracker, int[] vertices, int[] nodes, double estimatedGain, boolean certain) {
            this.vertices = vertices;
            this.nodes = nodes;
            this.estimatedGain = estimatedGain;
            this.certain = certain;
            cost = Arrays.stream(vertices).mapToDouble(tracker::migrationCost).sum();
            rank = estimatedGain / cost;
        }

        /** The seconds by which the path is expected to shorten. */
        double estimatedGain() {
            return estimatedGain;
        }

        /** Whether every path through the moved vertices ends up shorter than the latency. */
        boolean isCertain() {
            return certain;
        }

        double cost() {
            return cost;
        }

        void apply(MigrationTracker tracker) {
            for (int k = 0; k < vertices.length; k++) {
                tracker.move(vertices[k], nodes[k]);
            }
        }
    }

    CriticalPathMoves(MigrationTracker tracker) {
        this.tracker = tracker;
        evaluation = tracker.evaluation;
        timeline = evaluation.timeline;
        loads = evaluation.loads;
        graph = tracker.graph;
    }

    List<Change> of(int application, WorkSlice slice) {
        timeline.criticalPath(application, path);
        latency = timeline.latency(application);
        List<Change> moves = new ArrayList<>();
        List<Change> blocked = new ArrayList<>();
        for (int at = 0; at < path.size(); at++) {
            if (tracker.isMovable(path.getInt(at)) && slice.goesOn((long) STEPS_PER_NODE * graph.nodes.count)) {
                findMoves(path.getInt(at), moves, blocked);
            }
        }
        List<Change> segments = new ArrayList<>();
        List<Change> contended = new ArrayList<>();
        for (int first = 0, end = 0; first < path.size() && slice.goesOn(graph.nodes.count); first = end) {
            while (end < path.size() && nodeAt(end) == nodeAt(first)) {
                end++;
            }
            moveSegment(first, end, segments);
            noteContention(first, end, contended);
        }
        List<Change> changes = new ArrayList<>(best(moves));
        changes.addAll(best(segments));
        best(blocked).forEach(move -> addEviction(move, changes));
        best(contended).forEach(segment -> evictBusiest(segment, changes));
        return changes;
    }

    private static List<Change> best(List<Change> changes) {
        changes.sort(Comparator.comparingDouble(change -> -change.rank));
        return changes.subList(0, Math.min(OF_EACH_KIND, changes.size()));
    }

    /** Finds a vertex's best node with room, and a better one without. */
    private void findMoves(int vertex, List<Change> moves, List<Change> blocked) {
        int from = loads.nodeOf[vertex];
        int[] best = {Loads.NOWHERE, Loads.NOWHERE};
        double[] least = {latency, latency};
        for (int node = 0; node < graph.nodes.count; node++) {
            if (tracker.allows(vertex, from, node)) {
                double through = timeline.through(vertex, node);
                int full = !Tolerance.exceeds(least[0], through) || tracker.hasRoom(vertex, node) ? 0 : 1;
                if (Tolerance.exceeds(least[full], through)) {
                    least[full] = through;
                    best[full] = node;
                }
            }
        }
        if (best[0] != Loads.NOWHERE) {
            moves.add(single(vertex, best[0], least[0]));
        }
        if (least[1] < least[0]) {
            blocked.add(single(vertex, best[1], least[1]));
        }
    }

    private Change single(int vertex, int node, double through) {
        Change move = new Change(tracker, new int[] {vertex}, new int[] {node}, latency - through, !graph.exclusive);
        double gain = timeline.latency() - evaluation.estimateLatencyAfterMove(vertex, node);
        move.rank = (gain + WEIGHT_OF_OWN_GAIN * move.estimatedGain) / move.cost;
        return move;
    }

    /** Completes a move to a full node by that of a resident with slack to spare. */
    private void addEviction(Change move, List<Change> changes) {
        int vertex = move.vertices[0];
        int from = loads.nodeOf[vertex];
        int node = move.nodes[0];
        int tried = 0;
        for (int other : byMostSlack(node)) {
            // Nothing may read a path while the loads are ahead of the timeline.
            loads.unassign(other);
            boolean frees = tracker.hasRoom(vertex, node);
            loads.place(other, node);
            if (frees) {
                loads.unassign(vertex);
                boolean fitsInExchange = tracker.hasRoom(other, from);
                loads.place(vertex, from);
                int target = nodeForEvicted(other, fitsInExchange ? from : Loads.NOWHERE);
                if (target != Loads.NOWHERE) {
                    changes.add(new Change(
                            tracker, new int[] {other, vertex}, new int[] {target, node}, move.estimatedGain, false));
                    return;
                }
                if (++tried == EVICTIONS_TRIED) {
                    return;
                }
            }
        }
    }

    /** Records a segment of the path on one node, with the time that it waits there for a core as the estimated gain. */
    private void noteContention(int first, int end, List<Change> contended) {
        double waiting = 0;
        for (int at = first; at < end && graph.contention; at++) {
            int vertex = path.getInt(at);
            waiting += timeline.time(vertex) - graph.queued(vertex, loads.service[vertex]);
        }
        if (waiting > Tolerance.RELATIVE * latency) {
            contended.add(
                    new Change(tracker, new int[] {path.getInt(first)}, new int[] {nodeAt(first)}, waiting, false));
        }
    }

    /** Sends away the busiest resident of a contended node that has somewhere to go. */
    private void evictBusiest(Change segment, List<Change> changes) {
        int[] residents = tracker.residents(segment.nodes[0]);
        IntArrays.mergeSort(
                residents,
                (a, b) -> Double.compare(
                        loads.busy(b) / tracker.migrationCost(b), loads.busy(a) / tracker.migrationCost(a)));
        for (int k = 0; k < Math.min(residents.length, EVICTIONS_TRIED); k++) {
            int target = nodeForEvicted(residents[k], Loads.NOWHERE);
            if (target != Loads.NOWHERE) {
                changes.add(new Change(tracker, new int[] {residents[k]}, new int[] {target}, 0, false));
                return;
            }
        }
    }

    private int[] byMostSlack(int node) {
        int[] residents = tracker.residents(node);
        IntArrays.mergeSort(residents, (a, b) -> Double.compare(timeline.slack(b), timeline.slack(a)));
        return residents;
    }

    /** The node with room, or the one being vacated, where the path through a vertex is shortest and not critical. */
    private int nodeForEvicted(int vertex, int vacated) {
        int from = loads.nodeOf[vertex];
        int best = Loads.NOWHERE;
        int application = graph.applicationOf[vertex];
        // Another application may lose a little, if this one gains more.
        double least = application == graph.applicationOf[path.getInt(0)] ? latency : Double.POSITIVE_INFINITY;
        for (int node = 0; node < graph.nodes.count; node++) {
            if ((node == vacated || tracker.hasRoom(vertex, node)) && tracker.allows(vertex, from, node)) {
                double through = timeline.through(vertex, node);
                if (through < least) {
                    least = through;
                    best = node;
                }
            }
        }
        return best;
    }

    /** Finds the node with room that gains most for a whole segment, counting the transfers saved at its two ends. */
    private void moveSegment(int first, int end, List<Change> segments) {
        if (end - first < 2 || end - first > Math.max(tracker.budget.moves(), freeAmong(first, end))) {
            return;
        }
        int[] vertices = Arrays.copyOfRange(path.elements(), first, end);
        double work = Arrays.stream(vertices).mapToDouble(loads::busy).sum() * graph.nodes.speed[nodeAt(first)];
        int before = first > 0 ? nodeAt(first - 1) : Loads.NOWHERE;
        int after = end < path.size() ? nodeAt(end) : Loads.NOWHERE;
        int best = Loads.NOWHERE;
        double most = Tolerance.RELATIVE * latency;
        for (int node = 0; node < graph.nodes.count; node++) {
            if (node == nodeAt(first)
                    || Tolerance.exceeds(
                            loads.load(node) + work / graph.nodes.speed[node], graph.dimensions.cpu.capacity[node])) {
                continue;
            }
            double gain = (node == before ? transferInto(first) : 0) + (node == after ? transferInto(end) : 0);
            for (int vertex : vertices) {
                gain += tracker.permits(vertex, node)
                        ? timeline.time(vertex) - loads.timeOn(vertex, node)
                        : Double.NEGATIVE_INFINITY;
            }
            if (gain > most) {
                most = gain;
                best = node;
            }
        }
        if (best != Loads.NOWHERE) {
            int[] nodes = new int[vertices.length];
            Arrays.fill(nodes, best);
            segments.add(new Change(tracker, vertices, nodes, most, false));
        }
    }

    private int freeAmong(int first, int end) {
        return (int) Arrays.stream(path.elements(), first, end)
                .filter(tracker::isFree)
                .count();
    }

    /** The transfer time into a step of the path. */
    private double transferInto(int at) {
        int parent = path.getInt(at - 1);
        return timeline.earliestStart(path.getInt(at)) - timeline.earliestStart(parent) - timeline.time(parent);
    }

    private int nodeAt(int at) {
        return loads.nodeOf[path.getInt(at)];
    }
}
