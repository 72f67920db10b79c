package dev.slackline.internal.search.problem;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The dimensions by node that can bind or cost anything, as the columns of dense rows. Amounts are in shares of a mean
 * node, so that overflows of different columns compare. The CPU is counted in work, which no node's speed changes.
 */
public final class Columns {
    public static final int CPU = 0;

    final Dimension[] dimension;
    public final int count;

    /** The columns before this one are the CPU and the resources; the others hold traffic alone. */
    public final int firstTraffic;

    /** From a dimension's own unit to shares of a mean node. */
    public final double[] scale;

    /** What a column loses when a byte, or a tuple, a second stays on the node. */
    public final double[] perLocalByte;

    public final double[] perLocalTuple;

    /** Whether local traffic saves anything in any column. */
    public final boolean countTraffic;

    private final int[] columnOf;

    Columns(Graph graph) {
        Dimensions table = graph.dimensions;
        double[] total = new double[table.all.length];
        for (int operator = 0; operator < graph.operators.count; operator++) {
            for (int k = 0; k < table.demanded[operator].length; k++) {
                total[table.demanded[operator][k].index] +=
                        table.demand[operator][k] * graph.operators.parallelism(operator);
            }
        }
        List<Dimension> kept = new ArrayList<>(List.of(table.cpu));
        for (Dimension resource : table.resources) {
            boolean costs = Arrays.stream(table.costs).anyMatch(cost -> cost.dimension == resource)
                    || table.imbalances.values().stream().anyMatch(each -> each.dimension == resource);
            double least = Arrays.stream(resource.capacity).min().orElseThrow();
            if (resource.scope == Dimension.Scope.NODE && (costs || total[resource.index] > least)) {
                kept.add(resource);
            }
        }
        firstTraffic = kept.size();
        double bytes = graph.allBytes();
        boolean strainCounts = table.figures.contains(Figure.THROUGHPUT)
                || Arrays.stream(graph.minThroughput).anyMatch(least -> least > 0);
        for (Dimension row : table.traffic) {
            double least = Arrays.stream(row.capacity).min().orElseThrow();
            if (graph.flows && (strainCounts || row.perTuple > 0 || row.ofTraffic(bytes, bytes, 0) > least)) {
                kept.add(row);
            }
        }
        dimension = kept.toArray(new Dimension[0]);
        count = dimension.length;
        countTraffic = count > firstTraffic || table.cpu.remote;
        scale = new double[count];
        perLocalByte = new double[count];
        perLocalTuple = new double[count];
        columnOf = new int[table.all.length];
        Arrays.fill(columnOf, -1);
        for (int column = 0; column < count; column++) {
            Dimension row = dimension[column];
            columnOf[row.index] = column;
            scale[column] = 1 / meanCapacity(graph, row);
            perLocalByte[column] = scale[column] * row.ofTraffic(1, 1, 0);
            perLocalTuple[column] = scale[column] * row.ofTraffic(0, 0, 2);
        }
    }

    /** The column of a dimension, or -1 if it was left out. */
    public int of(Dimension row) {
        return columnOf[row.index];
    }

    private static double meanCapacity(Graph graph, Dimension row) {
        double sum = 0;
        int limited = 0;
        for (int node = 0; node < graph.nodes.count; node++) {
            if (row.capacity[node] > 0 && Double.isFinite(row.capacity[node])) {
                sum += row.capacity[node] * (row == graph.dimensions.cpu ? graph.nodes.speed[node] : 1);
                limited++;
            }
        }
        return sum > 0 ? sum / limited : row.largestDemand > 0 ? row.largestDemand : 1;
    }
}
