package dev.slackline.internal.search.fleet.problem;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Buckets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * What moves as one, with its sums. Units 0 up to the vertex count are the single vertices, and the others are the {@link
 * Lanes} of two or more. So a lane is priced like a vertex, and can still be split. Immutable.
 */
public final class Units {
    /** The graph with every all-to-all stream as a bundle. */
    public final Graph graph;

    /** Present in a re-placement. */
    public final @Nullable Migrations migrations;

    public final Columns columns;
    public final Partners partners;
    public final int count;

    /** By vertex: its lane, or the vertex itself. */
    public final int[] laneOf;

    /** The vertices of unit u are {@code member[firstMember[u]..firstMember[u + 1])}, ascending. */
    public final int[] firstMember;

    public final int[] member;

    /** By unit and column, with every partner outside the unit on another node. Row {@link #count} is all 0. */
    public final double[] amount;

    /** By column of the CPU and the resources: the amounts of all vertices. */
    public final double[] total;

    /** The greatest of a unit's amounts of CPU and resources. */
    public final double[] size;

    /** Summed over the members, on a node of speed 1: seconds per tuple, and squares of busy. */
    public final double[] service;

    public final double[] squares;

    /** The greatest busy of a member on a node of speed 1. */
    public final double[] busiest;

    /** Whether a member has {@code costs} or a {@code wait}, so that the sums above hold only roughly. */
    public final boolean[] irregular;

    /** Whether a member is not eligible everywhere, and whether one is subject to a rule that counts instances. */
    public final boolean[] restricted;

    public final boolean[] counted;

    /** The greatest strain at which the unit's job keeps its {@code minThroughput}, or 1 if that is less. */
    public final double[] fullest;

    /** Whether a tally concerns a member. */
    public final boolean[] tallied;

    private final int[] jobOf;
    private final int[] kindOf;

    /** The lanes and lone vertices of each job, by their first vertex. */
    public final Buckets lanesByJob;

    public Units(Graph original, @Nullable Migrations migrations) {
        this.migrations = migrations;
        graph = original.withBundlesOnly();
        columns = new Columns(graph);
        int vertices = graph.vertexCount;
        double[] ofVertices = amountsOfVertices();
        laneOf = Lanes.of(graph, columns, ofVertices);
        count = numberLanes();
        firstMember = new int[count + 1];
        member = listMembers();
        amount = Arrays.copyOf(ofVertices, (count + 1) * columns.count);
        size = new double[count];
        service = new double[count];
        squares = new double[count];
        busiest = new double[count];
        irregular = new boolean[count];
        restricted = new boolean[count];
        counted = new boolean[count];
        fullest = new double[count];
        tallied = new boolean[count];
        Arrays.fill(tallied, migrations != null);
        jobOf = new int[count];
        kindOf = new int[count];
        int usable = (int) Arrays.stream(graph.nodes.declaration)
                .filter(node -> !node.draining())
                .count();
        partners = new Partners(graph, laneOf, firstMember, member);
        for (int unit = count - 1; unit >= 0; unit--) {
            sum(unit, usable);
        }
        total = new double[columns.firstTraffic];
        for (int vertex = 0; vertex < vertices; vertex++) {
            for (int column = 0; column < total.length; column++) {
                total[column] += amount[vertex * columns.count + column];
            }
        }
        int[] job = new int[vertices];
        Arrays.setAll(job, vertex -> first(laneOf[vertex]) == vertex ? job(vertex) : graph.applicationCount);
        lanesByJob = new Buckets(job, graph.applicationCount + 1);
        Arrays.setAll(lanesByJob.items, at -> laneOf[lanesByJob.items[at]]);
    }

    public int first(int unit) {
        return member[firstMember[unit]];
    }

    public int length(int unit) {
        return firstMember[unit + 1] - firstMember[unit];
    }

    public int job(int unit) {
        return jobOf[unit];
    }

    /** The operator of a unit's first vertex. Units of one kind are alike but for skew. */
    public int kind(int unit) {
        return kindOf[unit];
    }

    /** How many units of this kind there are, nearly. */
    public int siblings(int unit) {
        return graph.operators.parallelism(kind(unit));
    }

    /** Seconds per tuple at speed 1; for an operator with {@code costs}, on its first eligible node. */
    private double work(int vertex) {
        if (!hasCosts(vertex)) {
            return graph.declaration(vertex).work();
        }
        int[] eligible = graph.rules.eligibleNodes[graph.operatorOf[vertex]];
        int node = eligible.length == 0 ? 0 : eligible[0];
        return graph.service(vertex, node) * graph.nodes.speed[node];
    }

    private boolean hasCosts(int vertex) {
        return graph.hasCosts() && !graph.declaration(vertex).costs().isEmpty();
    }

    private double[] amountsOfVertices() {
        double[] amounts = new double[graph.vertexCount * columns.count];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int row = vertex * columns.count;
            int operator = graph.operatorOf[vertex];
            amounts[row + Columns.CPU] = graph.busy(vertex, work(vertex)) * columns.scale[Columns.CPU];
            Dimension[] demanded = graph.dimensions.demanded[operator];
            for (int k = 0; k < demanded.length; k++) {
                int column = columns.of(demanded[k]);
                if (column >= 0) {
                    amounts[row + column] = graph.dimensions.demand[operator][k] * columns.scale[column];
                }
            }
        }
        return amounts;
    }

    /** Turns the roots in {@link #laneOf} into units, and returns how many units there are. */
    private int numberLanes() {
        int[] unitOfRoot = new int[laneOf.length];
        int units = laneOf.length;
        for (int vertex = 0; vertex < laneOf.length; vertex++) {
            if (laneOf[vertex] != vertex && unitOfRoot[laneOf[vertex]] == 0) {
                unitOfRoot[laneOf[vertex]] = units++;
            }
        }
        Arrays.setAll(laneOf, vertex -> Math.max(vertex, unitOfRoot[laneOf[vertex]]));
        return units;
    }

    private int[] listMembers() {
        int vertices = laneOf.length;
        Buckets byLane = new Buckets(laneOf, count);
        int alone = byLane.first[vertices];
        Arrays.setAll(firstMember, unit -> unit <= vertices ? unit : vertices + byLane.first[unit] - alone);
        int[] members = Arrays.copyOf(graph.vertices, 2 * vertices - alone);
        System.arraycopy(byLane.items, alone, members, vertices, vertices - alone);
        return members;
    }

    /** Lanes come before vertices, whose amounts must not hold their traffic yet. */
    private void sum(int unit, int usableNodes) {
        int row = unit * columns.count;
        for (int at = firstMember[unit]; at < firstMember[unit + 1]; at++) {
            int vertex = member[at];
            int operator = graph.operatorOf[vertex];
            double work = work(vertex);
            double busy = graph.busy(vertex, work);
            service[unit] += work;
            squares[unit] += busy * busy;
            busiest[unit] = Math.max(busiest[unit], busy);
            irregular[unit] |= hasCosts(vertex) || graph.waits(vertex);
            for (TallyRow tally : graph.dimensions.tallies) {
                tallied[unit] |= tally.concerns().test(vertex);
            }
            int eligible = graph.rules.eligibleNodes[operator].length;
            restricted[unit] |= eligible > 0 && eligible < usableNodes;
            counted[unit] |= graph.rules.counted[operator];
            for (Dimension resource : graph.dimensions.demanded[operator]) {
                tallied[unit] |= resource.scope == Dimension.Scope.GROUP;
            }
            for (int column = 0; vertex != unit && column < columns.count; column++) {
                amount[row + column] += amount[vertex * columns.count + column];
            }
        }
        int job = graph.applicationOf[first(unit)];
        jobOf[unit] = job;
        kindOf[unit] = graph.operatorOf[first(unit)];
        fullest[unit] =
                graph.minThroughput[job] > graph.offered[job] ? graph.offered[job] / graph.minThroughput[job] : 1;

        for (int column = 0; column < columns.count; column++) {
            size[unit] = Math.max(size[unit], amount[row + column]);
            amount[row + column] += columns.scale[column]
                    * columns.dimension[column].ofTraffic(
                            partners.sent[unit], partners.received[unit], partners.tuples[unit]);
        }
    }
}
