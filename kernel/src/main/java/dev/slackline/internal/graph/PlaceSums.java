package dev.slackline.internal.graph;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A measure that adds up by place, such as a node or a rack. Each place has some sums over its vertices. It adds a function of them
 * or, if there are no functions, the excess of the one sum over a limit. Immutable.
 */
public final class PlaceSums {
    public static final int NONE = -1;

    /** By node: its place, or {@link #NONE}. */
    public final int[] placeOf;

    public final int placeCount;

    /** By sum and vertex. Measures with equal amounts share an array. */
    public final double[][] amounts;

    /** By place. One of the two is empty. */
    public final double[] limits;

    public final List<ToDoubleFunction<double[]>> functions;

    /** By vertex: a node on which it adds nothing, or {@link #NONE}. Empty if no vertex has one. */
    public final int[] exempt;

    /** Whether a move meets it about as seldom in a list by node as in one by vertex. Functions always go by node. */
    public final boolean listedByNode;

    private PlaceSums(
            int[] placeOf,
            double[][] amounts,
            double[] limits,
            List<ToDoubleFunction<double[]>> functions,
            int[] exempt) {
        this.placeOf = placeOf;
        this.amounts = amounts;
        this.limits = limits;
        this.functions = functions;
        this.exempt = exempt;
        placeCount = limits.length + functions.size();
        listedByNode = !functions.isEmpty()
                || shareOfNodes() * amounts[0].length
                        <= 4.0
                                * Arrays.stream(amounts[0])
                                        .filter(amount -> amount > 0)
                                        .count();
    }

    public static PlaceSums overLimits(int[] placeOf, double[] amount, double[] limits) {
        return new PlaceSums(placeOf, new double[][] {amount}, limits, List.of(), new int[0]);
    }

    /** Each node is a place, and counts only the vertices that come from another. */
    public static PlaceSums ofArrivals(int[] origin, double[] amount, double[] limits) {
        return new PlaceSums(
                IntStream.range(0, limits.length).toArray(), new double[][] {amount}, limits, List.of(), origin);
    }

    /** Each node is a place. */
    public static PlaceSums ofFunctions(double[][] amounts, List<ToDoubleFunction<double[]>> functions) {
        return new PlaceSums(
                IntStream.range(0, functions.size()).toArray(), amounts, new double[0], functions, new int[0]);
    }

    public boolean counts(int vertex, int node) {
        return placeOf[node] != NONE && (exempt.length == 0 || exempt[vertex] != node);
    }

    public boolean concerns(int vertex) {
        for (double[] amount : amounts) {
            if (amount[vertex] > 0) {
                return true;
            }
        }
        return false;
    }

    /** The share of all nodes that are in a place. */
    public double shareOfNodes() {
        return (double) Arrays.stream(placeOf).filter(place -> place != NONE).count() / placeOf.length;
    }
}
