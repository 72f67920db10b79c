package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.util.DisjointSets;
import dev.slackline.model.Grouping;
import java.util.Arrays;

/**
 * Joins vertices into lanes: {@code together} groups, and the ends of {@code forward} streams between wide operators, as
 * long as some node could hold the lane and its rules allow it. A light stream joins nothing: it is where a job is best cut.
 */
final class Lanes {
    /** Checking a lane's rules takes time in the square of its length. */
    private static final int LONGEST = 64;

    /** Lanes that only overlap in part are joined up to this share of the largest node, so that they still pack well. */
    private static final double SHARE_FOR_OVERLAPS = 0.25;

    /** A stream is light if it has less than this share of the bytes of its job's heaviest. */
    private static final double LIGHT = 0.3;

    private final Graph graph;
    private final Rules rules;
    private final int columns;
    private final DisjointSets sets;

    /** By the root of a lane, and column. */
    private final double[] amount;

    private final double[] largest;
    private final int[] length;

    /** Each lane's members as a cycle. */
    private final int[] next;

    private Lanes(Graph graph, Columns table, double[] amountOfVertex) {
        this.graph = graph;
        rules = graph.rules;
        columns = table.count;
        sets = new DisjointSets(graph.vertexCount);
        amount = amountOfVertex.clone();
        next = graph.vertices.clone();
        length = new int[graph.vertexCount];
        Arrays.fill(length, 1);
        largest = new double[table.firstTraffic];
        for (int column = 0; column < largest.length; column++) {
            for (int node = 0; node < graph.nodes.count; node++) {
                double speed = column == Columns.CPU ? graph.nodes.speed[node] : 1;
                largest[column] =
                        Math.max(largest[column], table.dimension[column].capacity[node] * speed * table.scale[column]);
            }
        }
    }

    /** For each vertex, one vertex that stands for its lane. Takes the amounts by vertex and column. */
    static int[] of(Graph graph, Columns columns, double[] amountOfVertex) {
        Lanes lanes = new Lanes(graph, columns, amountOfVertex);
        for (int[] group : graph.rules.together) {
            lanes.joinAll(group);
        }
        double[] heaviest = new double[graph.applicationCount];
        for (Operators.Connection connection : graph.operators.connections) {
            int job = graph.operators.applicationOf[connection.sender()];
            heaviest[job] = Math.max(heaviest[job], bytes(graph, connection));
        }
        Operators.Connection[] forward = graph.operators.connections.stream()
                .filter(connection -> connection.stream().grouping() == Grouping.FORWARD
                        && graph.operators.parallelism(connection.sender()) > 1
                        && graph.operators.parallelism(connection.receiver()) > 1
                        && bytes(graph, connection)
                                >= LIGHT * heaviest[graph.operators.applicationOf[connection.sender()]])
                .toArray(Operators.Connection[]::new);
        for (Operators.Connection connection : forward) {
            lanes.joinNeighbours(connection, false);
        }
        for (Operators.Connection connection : forward) {
            lanes.joinNeighbours(connection, true);
        }
        int[] root = new int[graph.vertexCount];
        Arrays.setAll(root, lanes.sets::find);
        return root;
    }

    private static double bytes(Graph graph, Operators.Connection connection) {
        int sender = connection.sender();
        double perTuple = graph.operators.declaration[sender].selectivity()
                * connection.stream().share()
                * connection.stream().size();
        return graph.rateOf(sender) * perTuple;
    }

    private void joinAll(int[] operators) {
        int[] firstVertex = graph.operators.firstVertex;
        for (int operator : operators) {
            for (int vertex = firstVertex[operator]; vertex < firstVertex[operator + 1]; vertex++) {
                join(sets.find(firstVertex[operators[0]]), sets.find(vertex));
            }
        }
    }

    /** Joins each instance of the wider end to the one that it overlaps most, or else to all that it overlaps. */
    private void joinNeighbours(Operators.Connection connection, boolean overlaps) {
        Operators operators = graph.operators;
        boolean widens = operators.parallelism(connection.sender()) < operators.parallelism(connection.receiver());
        int wide = widens ? connection.receiver() : connection.sender();
        int narrow = widens ? connection.sender() : connection.receiver();
        long p = operators.parallelism(wide);
        long q = operators.parallelism(narrow);
        for (int i = 0; i < p && !(overlaps && p % q == 0); i++) {
            int vertex = operators.firstVertex[wide] + i;
            int first = operators.firstVertex[narrow];
            if (overlaps) {
                joinIfFit(vertex, first + (int) (i * q / p), SHARE_FOR_OVERLAPS);
                joinIfFit(vertex, first + (int) (((i + 1) * q - 1) / p), SHARE_FOR_OVERLAPS);
            } else {
                joinIfFit(vertex, first + (int) ((2L * i + 1) * q / (2 * p)), 1);
            }
        }
    }

    private void joinIfFit(int vertex, int partner, double share) {
        int a = sets.find(vertex);
        int b = sets.find(partner);
        boolean fit = a != b && length[a] + length[b] <= LONGEST;
        for (int column = 0; fit && column < largest.length; column++) {
            fit = amount[a * columns + column] + amount[b * columns + column] <= share * largest[column];
        }
        int member = a;
        while (fit) {
            fit = mayJoin(graph.operatorOf[member], a, b);
            member = next[member];
            if (member == a) {
                break;
            }
        }
        if (fit) {
            join(a, b);
        }
    }

    /** Whether the rules let the instances of an operator in lane a share a node with lane b. */
    private boolean mayJoin(int operator, int a, int b) {
        int instances = rules.counted[operator] ? instancesIn(a, operator) : 0;
        int member = b;
        do {
            int other = graph.operatorOf[member];
            instances += other == operator ? 1 : 0;
            if (other != operator && (rules.areApart(operator, other) || !shareNode(operator, other))) {
                return false;
            }
            member = next[member];
        } while (member != b);
        return instances <= Math.min(rules.maxPerNode[operator], rules.maxPerRack[operator]);
    }

    private int instancesIn(int lane, int operator) {
        int instances = 0;
        int member = lane;
        do {
            instances += graph.operatorOf[member] == operator ? 1 : 0;
            member = next[member];
        } while (member != lane);
        return instances;
    }

    private boolean shareNode(int operator, int other) {
        if (rules.eligibleNodes[operator] == rules.eligibleNodes[other]) {
            return true;
        }
        for (int node : rules.eligibleNodes[operator]) {
            if (rules.isEligible(other, node)) {
                return true;
            }
        }
        return false;
    }

    private void join(int a, int b) {
        if (a == b) {
            return;
        }
        sets.union(a, b);
        int root = sets.find(a);
        int absorbed = root == a ? b : a;
        length[root] += length[absorbed];
        for (int column = 0; column < columns; column++) {
            amount[root * columns + column] += amount[absorbed * columns + column];
        }
        int after = next[a];
        next[a] = next[b];
        next[b] = after;
    }
}
