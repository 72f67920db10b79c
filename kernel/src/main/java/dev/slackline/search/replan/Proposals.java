package dev.slackline.search.replan;

import dev.slackline.eval.Evaluation;
import dev.slackline.eval.Loads;
import dev.slackline.graph.Edges;
import dev.slackline.graph.Graph;
import dev.slackline.heuristic.Mover;
import dev.slackline.heuristic.Neighbours;
import dev.slackline.search.Dice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Random changes for a search under a budget: a change that overspends sends other vertices home to pay for itself. */
final class Proposals {
    private static final int LARGEST_GROUP = 32;
    private static final int TRIES = 8;

    private final Mover mover;
    private final Evaluation evaluation;
    private final Loads loads;
    private final Graph graph;
    private final Dice dice;
    private final Neighbours neighbours;
    private final int[] free;
    private final IntArrayList group = new IntArrayList();

    /** A critical path, which may be a few changes old. */
    private final IntArrayList path = new IntArrayList();

    Proposals(Mover mover, Dice dice) {
        this.mover = mover;
        this.dice = dice;
        evaluation = mover.evaluation;
        loads = evaluation.loads;
        graph = mover.graph;
        neighbours = new Neighbours(loads);
        free = Arrays.stream(graph.vertices).filter(mover::isFree).toArray();
    }

    /** Makes one change, left open to be undone. Returns whether there is one, and it is within the allowance. */
    boolean change(boolean repairing) {
        int mark = mover.mark();
        int kind = dice.below(16);
        if (kind == 0 && graph.nodes.scalable) {
            rescale(loads.nodeOf[dice.below(graph.vertexCount)]);
        } else if (graph.exclusive && kind < 4) {
            reorder(dice.below(graph.vertexCount));
        } else if (free.length > 0 || !mover.allowance.allowsNoMove()) {
            relocate(subject(repairing), kind);
        }
        for (int tries = TRIES + mover.mark() - mark; tries > 0 && !mover.isWithinAllowance(); tries--) {
            int vertex = mover.away(dice.below(mover.awayCount()));
            if (!group.contains(vertex)) {
                mover.move(vertex, mover.home[vertex]);
            }
        }
        return mover.mark() > mark && mover.isWithinAllowance();
    }

    private int subject(boolean repairing) {
        int kind = dice.below(8);
        if (free.length > 0 && (kind == 0 || mover.allowance.allowsNoMove())) {
            return dice.pick(free);
        }
        if (kind < 3 && mover.awayCount() > 0) {
            return mover.away(dice.below(mover.awayCount()));
        }
        int vertex = dice.below(graph.vertexCount);
        for (int tries = repairing ? TRIES : 0; tries > 0 && !loads.isTroubled(vertex); tries--) {
            vertex = dice.below(graph.vertexCount);
        }
        if (kind < 5 || loads.isTroubled(vertex)) {
            return vertex;
        }
        if (path.isEmpty() || dice.below(TRIES) == 0) {
            evaluation.timeline.criticalPath(graph.applicationOf[vertex], path);
        }
        return path.getInt(dice.below(path.size()));
    }

    private void relocate(int vertex, int kind) {
        int from = loads.nodeOf[vertex];
        int target = destination(vertex);
        group.clear();
        if (target == from) {
            return;
        }
        int[] hosts = kind % 3 == 0 || !mover.hasRoom(vertex, target) ? mover.residents(target) : new int[0];
        if (kind == 4) {
            evacuate(from, target);
        } else {
            carry(vertex, target, kind < 11 ? 0 : dice.fraction());
        }
        // A vertex of the target goes in exchange: the only way into a full node.
        if (hosts.length > 0 && dice.below(TRIES) > 0) {
            int other = dice.pick(hosts);
            carry(other, dice.below(3) == 0 ? destination(other) : from, kind < 14 ? 0 : dice.fraction());
        }
        if (graph.exclusive && kind % 2 == 0) {
            reorder(vertex);
        }
        if (graph.nodes.scalable && dice.below(4) == 0) {
            rescale(dice.below(2) == 0 ? from : target);
        }
    }

    private int destination(int vertex) {
        int kind = dice.below(8);
        if (kind == 0 && !mover.isFree(vertex) && mover.home[vertex] != loads.nodeOf[vertex]) {
            return mover.home[vertex];
        }
        int[] around = kind < 5 ? neighbours.nodesAround(vertex) : new int[0];
        int[] choices = around.length > 0 ? around : graph.rules.eligibleNodes[graph.operatorOf[vertex]];
        return choices.length == 0 ? loads.nodeOf[vertex] : dice.pick(choices);
    }

    private void evacuate(int from, int target) {
        int[] residents = mover.residents(from);
        for (int k = 0; k < residents.length && residents.length <= LARGEST_GROUP; k++) {
            int vertex = residents[k];
            take(vertex, from, mover.hasRoom(vertex, target) ? target : destination(vertex));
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
        if (group.size() < LARGEST_GROUP && dice.fraction() < chance) {
            take(vertex, from, target);
        }
    }

    private void take(int vertex, int from, int target) {
        if (loads.nodeOf[vertex] == from && from != target && graph.isEligible(vertex, target)) {
            mover.move(vertex, target);
            group.add(vertex);
        }
    }

    private void rescale(int node) {
        evaluation.setState(node, dice.below(graph.nodes.stateCount(node)));
    }

    private void reorder(int vertex) {
        int first = evaluation.firstPosition(vertex);
        evaluation.reorder(vertex, first + dice.below(evaluation.lastPosition(vertex) - first + 1));
    }
}
