package dev.slackline.internal.localsearch;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;

/**
 * Random changes of every kind to a whole placement: moves and swaps of vertices and of connected groups, merges and
 * swaps of nodes, DVFS states, and the order. A change that exceeds the migration budget sends other vertices home to pay
 * for itself. Allocates nothing once its lists have grown.
 */
final class RandomMoves {
    private static final int LARGEST_GROUP = 64;
    private static final int STEPS_PER_MOVE = 120;
    private static final int TRIES = 8;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Graph graph;
    private final Loads loads;
    private final Rng rng;
    private final int[] free;

    /** The vertices that the present change has moved. */
    private final IntArrayList moved = new IntArrayList();

    private final IntArrayList residents = new IntArrayList();

    /** A critical path, which may be a few changes old. */
    private final IntArrayList path = new IntArrayList();

    private int stepsMade;

    RandomMoves(MigrationTracker tracker, Rng rng) {
        this.tracker = tracker;
        this.rng = rng;
        evaluation = tracker.evaluation;
        graph = tracker.graph;
        loads = evaluation.loads;
        free = Arrays.stream(graph.vertices).filter(tracker::isFree).toArray();
    }

    /** The work of the last change, with that of scoring it and of undoing it. */
    long stepsOfLastChange() {
        int scoring = (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1 : 4);
        return 20 + (long) STEPS_PER_MOVE * stepsMade + (stepsMade == 0 ? STEPS_PER_MOVE : scoring);
    }

    /**
     * Makes one uncommitted change to a graph that has vertices. Returns whether it changed anything and is within the
     * budget.
     *
     * @param repairing whether to prefer the vertices that break a rule
     */
    boolean change(boolean repairing) {
        int mark = tracker.mark();
        int kind = rng.below(16);
        moved.clear();
        if (kind == 0 && graph.nodes.scalable) {
            changeState(loads.nodeOf[rng.below(graph.vertexCount)]);
        } else if (graph.exclusive && kind > 0 && kind < 4) {
            reorder(rng.below(graph.vertexCount));
        } else if (free.length > 0 || !tracker.isForcedOnly()) {
            relocate(chooseVertex(repairing), kind);
        }
        for (int tries = TRIES + tracker.mark() - mark; tries > 0 && !tracker.isWithinBudget(); tries--) {
            int vertex = tracker.migrated(rng.below(tracker.migrationCount()));
            if (!moved.contains(vertex)) {
                tracker.move(vertex, tracker.home[vertex]);
            }
        }
        stepsMade = tracker.mark() - mark;
        return stepsMade > 0 && tracker.isWithinBudget();
    }

    /** Where moves are scarce, it favours the vertices that move for free, have moved already, or are critical. */
    private int chooseVertex(boolean repairing) {
        int kind = rng.below(8);
        boolean scarce = free.length < graph.vertexCount;
        if (scarce && free.length > 0 && (kind == 0 || tracker.isForcedOnly())) {
            return rng.pick(free);
        }
        if (kind < 3 && tracker.migrationCount() > 0) {
            return tracker.migrated(rng.below(tracker.migrationCount()));
        }
        int vertex = rng.below(graph.vertexCount);
        for (int tries = repairing ? TRIES : 0; tries > 0 && !loads.checks.isViolating(vertex); tries--) {
            vertex = rng.below(graph.vertexCount);
        }
        if (!scarce || kind < 5 || loads.checks.isViolating(vertex)) {
            return vertex;
        }
        if (path.isEmpty() || rng.below(TRIES) == 0) {
            evaluation.timeline.criticalPath(graph.applicationOf[vertex], path);
        }
        return path.getInt(rng.below(path.size()));
    }

    private void relocate(int vertex, int kind) {
        int from = loads.nodeOf[vertex];
        int to = chooseNode(vertex);
        if (to != from && kind == 4) {
            emptyNode(from, to);
        } else if (to != from) {
            // A vertex of the target leaves in exchange: the only way into a full node.
            int count = loads.residents.count(to);
            boolean exchange = count > 0 && (kind % 3 == 0 || !tracker.hasRoom(vertex, to)) && rng.below(TRIES) > 0;
            int other = exchange ? loads.residents.at(to, rng.below(count)) : Residents.END;
            moveGroup(vertex, to, kind < 11 ? 0 : rng.fraction());
            if (exchange) {
                moveGroup(other, rng.below(3) == 0 ? chooseNode(other) : from, kind < 12 ? 0 : rng.fraction());
            }
        }
        if (graph.exclusive && (to == from || kind % 2 == 0)) {
            reorder(vertex);
        }
        if (graph.nodes.scalable && rng.below(4) == 0) {
            changeState(rng.below(2) == 0 ? from : to);
        }
    }

    /** A vertex's home, a neighbour's node, or any eligible one. */
    private int chooseNode(int vertex) {
        int own = loads.nodeOf[vertex];
        int kind = rng.below(8);
        if (kind == 0 && !tracker.isFree(vertex) && tracker.home[vertex] != own) {
            return tracker.home[vertex];
        }
        for (int tries = kind < 5 ? 3 : 0; tries > 0; tries--) {
            int node = loads.nodeOf[randomNeighbour(vertex)];
            if (node != own && graph.isEligible(vertex, node)) {
                return node;
            }
        }
        int[] eligible = graph.eligibleNodes(vertex);
        return eligible.length == 0 ? rng.below(graph.nodes.count) : rng.pick(eligible);
    }

    /** A parent or a child, where a bundle counts as one edge; the vertex itself if it has none. */
    private int randomNeighbour(int vertex) {
        Bundle[] into = graph.bundlesInto(vertex);
        Bundle[] outOf = graph.bundlesOutOf(vertex);
        int choices = into.length + outOf.length + degree(vertex);
        if (choices == 0) {
            return vertex;
        }
        int k = rng.below(choices);
        if (k < into.length) {
            return into[k].firstSender + rng.below(into[k].endSender - into[k].firstSender);
        }
        k -= into.length;
        return k < outOf.length
                ? outOf[k].firstReceiver + rng.below(outOf[k].endReceiver - outOf[k].firstReceiver)
                : neighbour(vertex, k - outOf.length);
    }

    /** Merges a node into another, swaps their contents, or scatters what has no room there. */
    private void emptyNode(int from, int to) {
        int kind = rng.below(3);
        residents.clear();
        listResidents(from);
        int leaving = residents.size();
        if (kind == 0) {
            listResidents(to);
        }
        for (int at = 0;
                at < residents.size() && (leaving <= LARGEST_GROUP || free.length == graph.vertexCount);
                at++) {
            int vertex = residents.getInt(at);
            int target = at >= leaving ? from : kind == 1 && !tracker.hasRoom(vertex, to) ? chooseNode(vertex) : to;
            moveIfOn(loads.nodeOf[vertex], vertex, target);
        }
    }

    private void listResidents(int node) {
        for (int vertex = loads.residents.first(node); vertex != Residents.END; vertex = loads.residents.next(vertex)) {
            residents.add(vertex);
        }
    }

    /** Moves a vertex, mostly with what must stay together with it, and by chance each neighbour on its node, recursively. */
    private void moveGroup(int first, int to, double chance) {
        int from = loads.nodeOf[first];
        int start = moved.size();
        boolean keepTogether = rng.below(8) != 0;
        moveIfOn(from, first, to);
        for (int at = start; at < moved.size(); at++) {
            int vertex = moved.getInt(at);
            int operator = graph.operatorOf[vertex];
            if (keepTogether && (at == start || operator != graph.operatorOf[moved.getInt(at - 1)])) {
                for (int group : graph.rules.togetherGroupsOf[operator]) {
                    moveOperators(graph.rules.together[group], from, to);
                }
            }
            for (int k = degree(vertex) - 1; k >= 0 && chance > 0 && moved.size() < LARGEST_GROUP; k--) {
                if (rng.fraction() < chance) {
                    moveIfOn(from, neighbour(vertex, k), to);
                }
            }
        }
    }

    private void moveOperators(int[] operators, int from, int to) {
        int[] firstVertex = graph.operators.firstVertex;
        for (int operator : operators) {
            for (int vertex = firstVertex[operator]; vertex < firstVertex[operator + 1]; vertex++) {
                moveIfOn(from, vertex, to);
            }
        }
    }

    private void moveIfOn(int from, int vertex, int to) {
        if (loads.nodeOf[vertex] == from && from != to && mayRunOn(vertex, to)) {
            tracker.move(vertex, to);
            moved.add(vertex);
        }
    }

    /** A free vertex that is eligible nowhere still has to run somewhere. */
    private boolean mayRunOn(int vertex, int node) {
        return graph.eligibleNodes(vertex).length > 0
                ? tracker.permits(vertex, node)
                : tracker.isFree(vertex) && !graph.nodes.declaration[node].draining();
    }

    private void changeState(int node) {
        evaluation.setState(node, rng.below(graph.nodes.stateCount(node)));
    }

    private void reorder(int vertex) {
        int first = evaluation.firstPosition(vertex);
        evaluation.reorder(vertex, first + rng.below(evaluation.lastPosition(vertex) - first + 1));
    }

    private int degree(int vertex) {
        Edges edges = graph.edges;
        return edges.firstIn[vertex + 1] - edges.firstIn[vertex] + edges.firstOut[vertex + 1] - edges.firstOut[vertex];
    }

    private int neighbour(int vertex, int k) {
        Edges edges = graph.edges;
        int edge = edges.firstIn[vertex] + k;
        return edge < edges.firstIn[vertex + 1]
                ? edges.source[edge]
                : edges.arcTarget[edges.firstOut[vertex] + edge - edges.firstIn[vertex + 1]];
    }
}
