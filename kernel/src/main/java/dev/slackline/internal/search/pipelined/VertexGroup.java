package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.util.Residents;
import dev.slackline.internal.util.Rng;
import java.util.Arrays;

/** Vertices on one node that move as one: a seed, and what heavy edges join to it (after Wolff's cluster moves). */
final class VertexGroup {
    final int[] members;
    int size;
    int home;

    private final Graph graph;
    private final Loads loads;
    private final Adjacency neighbours;
    private final SurrogateWeights weights;
    private final Rng rng;

    /** The number of the last group that each vertex was in. */
    private final int[] lastGroup;

    private int number;

    VertexGroup(Loads loads, Adjacency neighbours, SurrogateWeights weights, Rng rng) {
        this.loads = loads;
        this.neighbours = neighbours;
        this.weights = weights;
        this.rng = rng;
        graph = loads.graph;
        members = new int[graph.vertexCount];
        lastGroup = new int[graph.vertexCount];
    }

    boolean contains(int vertex) {
        return lastGroup[vertex] == number;
    }

    /** Starts a round of groups, and returns the mark for {@link #wasMetSince}. */
    int beginRound() {
        if (number > Integer.MAX_VALUE / 2) {
            Arrays.fill(lastGroup, 0);
            number = 0;
        }
        return number;
    }

    boolean wasMetSince(int vertex, int mark) {
        return lastGroup[vertex] > mark;
    }

    /** Grows a group from a seed. An edge holds with the chance cost / (cost + looseness), up to a size. */
    void grow(int seed, double looseness, int mostMembers) {
        begin(loads.nodeOf[seed]);
        add(seed);
        Network network = graph.network;
        for (int next = 0; next < size && size < mostMembers; next++) {
            int vertex = members[next];
            for (int at = neighbours.first[vertex], end = neighbours.first[vertex + 1]; at < end; at++) {
                int other = neighbours.partner[at];
                if (loads.nodeOf[other] == home && !contains(other)) {
                    double cost = weights.ofEdge[neighbours.edge[at]] * network.typicalTransfer(neighbours.size[at])
                            + weights.perByte * Math.abs(neighbours.flow[at]);
                    if (rng.fraction() * (cost + looseness) < cost) {
                        add(other);
                    }
                }
            }
        }
    }

    /** Makes the group all that a node holds. */
    void takeAll(int node) {
        begin(node);
        for (int vertex = loads.residents.first(node); vertex != Residents.END; vertex = loads.residents.next(vertex)) {
            lastGroup[vertex] = number;
            members[size++] = vertex;
        }
    }

    private void begin(int node) {
        number++;
        size = 0;
        home = node;
    }

    /** Adds a vertex, and all on its node that must stay together with it. */
    private void add(int first) {
        int next = size;
        lastGroup[first] = number;
        members[size++] = first;
        for (; graph.rules.together.length > 0 && next < size; next++) {
            int operator = graph.operatorOf[members[next]];
            if (members[next] == first || operator != graph.operatorOf[members[next - 1]]) {
                for (int together : graph.rules.togetherGroupsOf[operator]) {
                    addOperators(graph.rules.together[together]);
                }
            }
        }
    }

    private void addOperators(int[] operators) {
        for (int operator : operators) {
            for (int vertex = graph.operators.firstVertex[operator];
                    vertex < graph.operators.firstVertex[operator + 1];
                    vertex++) {
                if (loads.nodeOf[vertex] == home && !contains(vertex)) {
                    lastGroup[vertex] = number;
                    members[size++] = vertex;
                }
            }
        }
    }
}
