package dev.slackline.internal.localsearch;

import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.Residents;
import dev.slackline.internal.timing.Evaluation;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrayList;

/** Random changes of every kind to a whole placement, each left open to be undone. */
public final class RandomMoves {
    private static final int LARGEST_GROUP = 64;
    private static final int STEPS_PER_MOVE = 120;
    private static final int TRIES_FOR_A_CULPRIT = 12;

    private final Evaluation evaluation;
    private final Graph graph;
    private final Loads loads;
    private final Rng rng;
    private final IntArrayList moving = new IntArrayList();
    private final IntArrayList displaced = new IntArrayList();
    private int moves;

    public RandomMoves(Evaluation evaluation, Rng rng) {
        this.evaluation = evaluation;
        this.rng = rng;
        graph = evaluation.graph;
        loads = evaluation.loads;
    }

    /** The work of the last change, with that of scoring it and of taking it back. */
    public long stepsOfLastChange() {
        return (long) STEPS_PER_MOVE * moves
                + (graph.vertexCount + graph.edges.count) / (graph.exclusive || graph.contention ? 1 : 4)
                + 20;
    }

    /** Makes one change to a graph that has vertices; when {@code repairing}, it prefers those that break a rule. */
    public void change(boolean repairing) {
        int vertex = repairing ? culprit() : rng.below(graph.vertexCount);
        int home = loads.nodeOf[vertex];
        int target = destination(vertex);
        int kind = rng.below(16);
        if (kind == 0 && graph.nodes.scalable) {
            evaluation.setState(home, rng.below(graph.nodes.stateCount(home)));
        } else if (kind == 1 && target != home) {
            mergeOrExchangeNodes(home, target);
        } else if (graph.exclusive && (kind < 4 || target == home)) {
            reorder(vertex);
        } else if (target != home) {
            moveGroup(vertex, target, kind);
        }
        moves = evaluation.steps();
    }

    private void moveGroup(int vertex, int target, int kind) {
        int home = loads.nodeOf[vertex];
        // A vertex of the target goes back in exchange: the only way into a full node.
        int other = kind % 3 == 0 ? resident(target) : Residents.END;
        carry(vertex, target, kind < 12 ? 0 : rng.fraction());
        if (other != Residents.END) {
            carry(other, rng.below(4) == 0 ? destination(other) : home, kind < 12 ? 0 : rng.fraction());
        }
        if (graph.exclusive && kind % 2 == 0) {
            reorder(vertex);
        }
        if (graph.nodes.scalable && rng.below(8) == 0) {
            evaluation.setState(target, rng.below(graph.nodes.stateCount(target)));
        }
    }

    /** Moves a vertex, what must stay together with it, and by chance each neighbour on its node, and so on from those. */
    private void carry(int first, int target, double chance) {
        int home = loads.nodeOf[first];
        moving.clear();
        take(first, home, target);
        boolean keepTogether = rng.below(8) != 0;
        for (int at = 0; at < moving.size() && home != target; at++) {
            int vertex = moving.getInt(at);
            for (int group : graph.rules.togetherGroupsOf[graph.operatorOf[vertex]]) {
                if (keepTogether && (at == 0 || graph.operatorOf[vertex] != graph.operatorOf[moving.getInt(at - 1)])) {
                    takeOperators(graph.rules.together[group], home, target);
                }
            }
            for (int k = degree(vertex) - 1; k >= 0 && chance > 0 && moving.size() < LARGEST_GROUP; k--) {
                if (rng.fraction() < chance) {
                    take(neighbour(vertex, k), home, target);
                }
            }
        }
    }

    private void takeOperators(int[] operators, int home, int target) {
        for (int operator : operators) {
            for (int vertex = graph.operators.firstVertex[operator];
                    vertex < graph.operators.firstVertex[operator + 1];
                    vertex++) {
                take(vertex, home, target);
            }
        }
    }

    private void take(int vertex, int home, int target) {
        if (loads.nodeOf[vertex] == home) {
            evaluation.move(vertex, target);
            moving.add(vertex);
        }
    }

    private void mergeOrExchangeNodes(int home, int target) {
        listResidents(home, moving);
        listResidents(target, displaced);
        if (rng.below(2) == 0) {
            for (int at = 0; at < displaced.size(); at++) {
                evaluation.move(displaced.getInt(at), home);
            }
        }
        for (int at = 0; at < moving.size(); at++) {
            evaluation.move(moving.getInt(at), target);
        }
    }

    private void reorder(int vertex) {
        int first = evaluation.firstPosition(vertex);
        evaluation.reorder(vertex, first + rng.below(evaluation.lastPosition(vertex) - first + 1));
    }

    private int destination(int vertex) {
        int degree = degree(vertex);
        int node = degree > 0 && rng.below(3) > 0
                ? loads.nodeOf[neighbour(vertex, rng.below(degree))]
                : loads.nodeOf[vertex];
        if (node != loads.nodeOf[vertex] && graph.isEligible(vertex, node)) {
            return node;
        }
        int[] eligible = graph.rules.eligibleNodes[graph.operatorOf[vertex]];
        return eligible.length == 0 ? rng.below(graph.nodes.count) : rng.pick(eligible);
    }

    /** A vertex that has no room where it is, if a few tries find one. */
    private int culprit() {
        int vertex = rng.below(graph.vertexCount);
        for (int tries = rng.below(TRIES_FOR_A_CULPRIT); tries > 0 && !loads.isViolating(vertex); tries--) {
            vertex = rng.below(graph.vertexCount);
        }
        return vertex;
    }

    private int resident(int node) {
        int count = loads.residents.count(node);
        return count == 0 ? Residents.END : loads.residents.at(node, rng.below(count));
    }

    private void listResidents(int node, IntArrayList list) {
        list.clear();
        for (int vertex = loads.residents.first(node); vertex != Residents.END; vertex = loads.residents.next(vertex)) {
            list.add(vertex);
        }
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
