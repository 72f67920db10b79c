package dev.slackline.internal.search.replan;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.NeighbourNodes;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Random changes for a search under a budget: a change that overspends sends other vertices home to pay for itself. */
final class Proposals {
    private static final int LARGEST_GROUP = 32;
    private static final int TRIES = 8;

    private final MigrationTracker tracker;
    private final Evaluation evaluation;
    private final Loads loads;
    private final Graph graph;
    private final Rng rng;
    private final NeighbourNodes neighbours;
    private final int[] free;
    private final IntArrayList group = new IntArrayList();

    /** A critical path, which may be a few changes old. */
    private final IntArrayList path = new IntArrayList();

    Proposals(MigrationTracker tracker, Rng rng) {
        this.tracker = tracker;
        this.rng = rng;
        evaluation = tracker.evaluation;
        loads = evaluation.loads;
        graph = tracker.graph;
        neighbours = new NeighbourNodes(loads);
        free = Arrays.stream(graph.vertices).filter(tracker::isFree).toArray();
    }

    /** Makes one change, left open to be undone. Returns whether there is one, and it is within the allowance. */
    boolean change(boolean repairing) {
        int mark = tracker.mark();
        int kind = rng.below(16);
        if (kind == 0 && graph.nodes.scalable) {
            rescale(loads.nodeOf[rng.below(graph.vertexCount)]);
        } else if (graph.exclusive && kind < 4) {
            reorder(rng.below(graph.vertexCount));
        } else if (free.length > 0 || !tracker.allowance.allowsNoMove()) {
            relocate(subject(repairing), kind);
        }
        for (int tries = TRIES + tracker.mark() - mark; tries > 0 && !tracker.isWithinBudget(); tries--) {
            int vertex = tracker.away(rng.below(tracker.awayCount()));
            if (!group.contains(vertex)) {
                tracker.move(vertex, tracker.home[vertex]);
            }
        }
        return tracker.mark() > mark && tracker.isWithinBudget();
    }

    private int subject(boolean repairing) {
        int kind = rng.below(8);
        if (free.length > 0 && (kind == 0 || tracker.allowance.allowsNoMove())) {
            return rng.pick(free);
        }
        if (kind < 3 && tracker.awayCount() > 0) {
            return tracker.away(rng.below(tracker.awayCount()));
        }
        int vertex = rng.below(graph.vertexCount);
        for (int tries = repairing ? TRIES : 0; tries > 0 && !loads.isViolating(vertex); tries--) {
            vertex = rng.below(graph.vertexCount);
        }
        if (kind < 5 || loads.isViolating(vertex)) {
            return vertex;
        }
        if (path.isEmpty() || rng.below(TRIES) == 0) {
            evaluation.timeline.criticalPath(graph.applicationOf[vertex], path);
        }
        return path.getInt(rng.below(path.size()));
    }

    private void relocate(int vertex, int kind) {
        int from = loads.nodeOf[vertex];
        int target = destination(vertex);
        group.clear();
        if (target == from) {
            return;
        }
        int[] hosts = kind % 3 == 0 || !tracker.hasRoom(vertex, target) ? tracker.residents(target) : new int[0];
        if (kind == 4) {
            evacuate(from, target);
        } else {
            carry(vertex, target, kind < 11 ? 0 : rng.fraction());
        }
        // A vertex of the target goes in exchange: the only way into a full node.
        if (hosts.length > 0 && rng.below(TRIES) > 0) {
            int other = rng.pick(hosts);
            carry(other, rng.below(3) == 0 ? destination(other) : from, kind < 14 ? 0 : rng.fraction());
        }
        if (graph.exclusive && kind % 2 == 0) {
            reorder(vertex);
        }
        if (graph.nodes.scalable && rng.below(4) == 0) {
            rescale(rng.below(2) == 0 ? from : target);
        }
    }

    private int destination(int vertex) {
        int kind = rng.below(8);
        if (kind == 0 && !tracker.isFree(vertex) && tracker.home[vertex] != loads.nodeOf[vertex]) {
            return tracker.home[vertex];
        }
        int[] around = kind < 5 ? neighbours.nodesAround(vertex) : new int[0];
        int[] choices = around.length > 0 ? around : graph.rules.eligibleNodes[graph.operatorOf[vertex]];
        return choices.length == 0 ? loads.nodeOf[vertex] : rng.pick(choices);
    }

    private void evacuate(int from, int target) {
        int[] residents = tracker.residents(from);
        for (int k = 0; k < residents.length && residents.length <= LARGEST_GROUP; k++) {
            int vertex = residents[k];
            take(vertex, from, tracker.hasRoom(vertex, target) ? target : destination(vertex));
        }
    }

    /** Moves a vertex, what must stay together with it, and by chance each neighbour on its node, and so on from those. */
    private void carry(int first, int target, double chance) {
        int from = loads.nodeOf[first];
        int at = group.size();
        take(first, from, target);
        for (int together : graph.rules.togetherGroupsOf[graph.operatorOf[first]]) {
            for (int operator : graph.rules.together[together]) {
                int[] firstVertex = graph.operators.firstVertex;
                IntStream.range(firstVertex[operator], firstVertex[operator + 1])
                        .forEach(partner -> take(partner, from, target));
            }
        }
        Edges edges = graph.edges;
        for (; chance > 0 && at < group.size() && group.size() < LARGEST_GROUP; at++) {
            int vertex = group.getInt(at);
            for (int edge = edges.firstIn[vertex]; edge < edges.firstIn[vertex + 1]; edge++) {
                takeByChance(edges.source[edge], from, target, chance);
            }
            for (int arc = edges.firstOut[vertex]; arc < edges.firstOut[vertex + 1]; arc++) {
                takeByChance(edges.arcTarget[arc], from, target, chance);
            }
        }
    }

    private void takeByChance(int vertex, int from, int target, double chance) {
        if (group.size() < LARGEST_GROUP && rng.fraction() < chance) {
            take(vertex, from, target);
        }
    }

    private void take(int vertex, int from, int target) {
        if (loads.nodeOf[vertex] == from && from != target && graph.isEligible(vertex, target)) {
            tracker.move(vertex, target);
            group.add(vertex);
        }
    }

    private void rescale(int node) {
        evaluation.setState(node, rng.below(graph.nodes.stateCount(node)));
    }

    private void reorder(int vertex) {
        int first = evaluation.firstPosition(vertex);
        evaluation.reorder(vertex, first + rng.below(evaluation.lastPosition(vertex) - first + 1));
    }
}
