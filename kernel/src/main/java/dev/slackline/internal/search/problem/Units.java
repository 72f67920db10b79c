package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Neighbourhoods;
import dev.slackline.internal.tally.Migrations;
import dev.slackline.internal.util.Buckets;
import dev.slackline.internal.util.Rng;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What moves as one, with its sums. Units 0 up to the vertex count are the single vertices, and the others are the {@link
 * Lanes} of two or more. So a lane is priced like a vertex, and can still be split. Immutable.
 */
public final class Units {
    private static final double WEIGHT_OF_RIVALS = 30;

    /** The graph with every all-to-all stream as a bundle. */
    public final Graph graph;

    /** Present in a re-placement. */
    public final @Nullable Migrations migrations;

    public final Columns columns;
    public final Partners partners;
    public final Neighbourhoods neighbourhoods;
    public final Workloads workloads;

    /** {@link Neighbourhoods#shortHop()}. */
    public final double shortHop;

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

    /** By the same columns: how full the whole cluster is, to the fourth power. Room that is not scarce is no loss. */
    public final double[] scarcity;

    /** The share of a node's cores that a typical vertex may count on: the harmonic mean of their limits, by work. */
    public final double usualShare;

    /** The mean nodes that the problem fills; at least 1. */
    public final double nodesFilled;

    /** By job: the sum of its vertices' sizes. */
    public final double[] jobSize;

    /** By job: its part of {@link #total}. */
    public final double[][] jobDemand;

    /** The greatest of a unit's amounts of CPU and resources. */
    public final double[] size;

    /** Summed over the members, on a node of speed 1: seconds per tuple, and squares of busy. */
    public final double[] service;

    public final double[] squares;

    /** The greatest busy of a member on a node of speed 1. */
    public final double[] busiest;

    /** The speed from which on a unit keeps its thread limit; infinite if it is irregular or restricted. */
    final double[] leastSpeed;

    /** The rate at which {@link #service} would keep a thread as busy as that. */
    public final double[] meanRate;

    /** Whether a member has {@code costs} or a {@code wait}, so that the sums above hold only roughly. */
    public final boolean[] irregular;

    /** Whether a member has {@code costs}. */
    public final boolean[] costed;

    /** Whether a member is not eligible everywhere, and whether one is subject to a rule that counts instances. */
    public final boolean[] restricted;

    public final boolean[] counted;

    /** The greatest strain at which the unit's job keeps its {@code minThroughput}, or 1 if that is less. */
    public final double[] strainLimit;

    /** By operator: the share of all vertices that it must be apart from. */
    private final double[] rivalry;

    private final double[] localWork;
    private final int[] jobOf;
    private final int[] kindOf;

    /** The lanes and lone vertices of each job, by their first vertex. */
    public final Buckets lanesByJob;

    public Units(Graph original, @Nullable Migrations migrations) {
        this.migrations = migrations;
        graph = original.withBundlesOnly();
        columns = new Columns(graph);
        neighbourhoods = new Neighbourhoods(graph);
        shortHop = neighbourhoods.shortHop();
        workloads = new Workloads(graph);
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
        leastSpeed = new double[count];
        meanRate = new double[count];
        irregular = new boolean[count + 1];
        costed = new boolean[count + 1];
        restricted = new boolean[count];
        counted = new boolean[count];
        strainLimit = new double[count + 1];
        strainLimit[count] = 1;

        localWork = new double[count];
        jobOf = new int[count];
        kindOf = new int[count];
        int usable = (int) IntStream.range(0, graph.nodes.count)
                .filter(graph.rules::isUsable)
                .count();
        partners = new Partners(graph, neighbourhoods, laneOf, firstMember, member);
        for (int unit = count - 1; unit >= 0; unit--) {
            sum(unit, usable);
        }
        total = new double[columns.firstTraffic];
        jobSize = new double[graph.applicationCount];
        jobDemand = new double[graph.applicationCount][total.length];
        double claimed = 0;
        for (int vertex = 0; vertex < vertices; vertex++) {
            jobSize[job(vertex)] += size[vertex];
            claimed += amount[vertex * columns.count] / Math.min(strainLimit[vertex], graph.rules.maxUtilization);
            for (int column = 0; column < total.length; column++) {
                total[column] += amount[vertex * columns.count + column];
                jobDemand[job(vertex)][column] += amount[vertex * columns.count + column];
            }
        }
        usualShare = claimed > 0 ? total[Columns.CPU] / claimed : 1;
        scarcity = Arrays.stream(total)
                .map(sum -> Math.pow(Math.min(1, sum / graph.nodes.count), 4))
                .toArray();
        nodesFilled = Math.max(
                1, Math.min(graph.nodes.count, Arrays.stream(total).max().orElse(0)));
        rivalry = new double[graph.operators.count];
        for (int[] group : graph.rules.apart) {
            double instances =
                    Arrays.stream(group).map(graph.operators::parallelism).sum();
            for (int operator : group) {
                rivalry[operator] += (instances - graph.operators.parallelism(operator)) / vertices;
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

    public int anyVertexOf(int job, Rng rng) {
        return graph.firstVertexOf[job] + rng.below(graph.firstVertexOf[job + 1] - graph.firstVertexOf[job]);
    }

    /** The operator of a unit's first vertex. Units of one kind are alike but for skew. */
    public int kind(int unit) {
        return kindOf[unit];
    }

    /** How hard a unit is to place late: its size, and the share of all vertices that it must be apart from. */
    public double difficulty(int unit) {
        return size[unit] + 1e-3 * busiest[unit] + WEIGHT_OF_RIVALS * rivalry[kind(unit)];
    }

    public boolean isFirstOfKind(int unit) {
        return first(unit) == graph.operators.firstVertex[kind(unit)];
    }

    /** What a unit takes of the CPU or a resource if all its partners are local, before any {@link NodeRows#extraWork}. */
    public double localAmount(int unit, int column) {
        return column == Columns.CPU ? localWork[unit] : amount[unit * columns.count + column];
    }

    /** How many units of this kind there are, nearly. */
    public int siblings(int unit) {
        return graph.operators.parallelism(kind(unit));
    }

    /** The nodes that a random member would rather run on; empty if no member cares. */
    public int[] preferredNodes(int unit, Rng rng) {
        int[] nodes = IntArrays.EMPTY_ARRAY;
        if (restricted[unit] || irregular[unit]) {
            for (int k = 0, first = rng.below(length(unit)); k < length(unit) && nodes.length == 0; k++) {
                nodes = workloads.preferred[graph.operatorOf[member[firstMember[unit] + (first + k) % length(unit)]]];
            }
        }
        return nodes;
    }

    private double[] amountsOfVertices() {
        double[] amounts = new double[graph.vertexCount * columns.count];
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            int row = vertex * columns.count;
            int operator = graph.operatorOf[vertex];
            amounts[row + Columns.CPU] = graph.busy(vertex, workloads.work[operator]) * columns.scale[Columns.CPU];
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
            double work = workloads.work[operator];
            double busy = graph.busy(vertex, work);
            service[unit] += work;
            squares[unit] += busy * busy;
            busiest[unit] = Math.max(busiest[unit], busy);
            costed[unit] |=
                    graph.hasCosts() && !graph.declaration(vertex).costs().isEmpty();
            irregular[unit] |= costed[unit] || graph.waits(vertex);
            int eligible = graph.rules.eligibleNodes[operator].length;
            restricted[unit] |= eligible > 0 && eligible < usableNodes;
            counted[unit] |= graph.rules.counted[operator];

            for (int column = 0; vertex != unit && column < columns.count; column++) {
                amount[row + column] += amount[vertex * columns.count + column];
            }
        }
        int job = graph.applicationOf[first(unit)];
        meanRate[unit] = service[unit] > 0 ? busiest[unit] / service[unit] : 0;
        localWork[unit] = amount[row + Columns.CPU];
        jobOf[unit] = job;
        kindOf[unit] = graph.operatorOf[first(unit)];
        strainLimit[unit] =
                graph.minThroughput[job] > graph.offered[job] ? graph.offered[job] / graph.minThroughput[job] : 1;

        leastSpeed[unit] = irregular[unit] || restricted[unit]
                ? Double.POSITIVE_INFINITY
                : busiest[unit] / Math.min(graph.rules.threadLimit[kind(unit)], strainLimit[unit]);
        for (int column = 0; column < columns.count; column++) {
            size[unit] = Math.max(size[unit], amount[row + column]);
            amount[row + column] += columns.scale[column]
                    * columns.dimension[column].ofTraffic(
                            partners.sent[unit], partners.received[unit], partners.tuples[unit]);
        }
    }
}
