package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.Tolerance;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A linear condition that the nodes of any feasible placement meet: their shares add up to 1.
 *
 * @param share by kind of node
 * @param divisible whether it adds up amounts, of which a packing leaves some unused, and does not count instances
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed, and never compared.
record Requirement(double[] share, boolean divisible) {
    /** For so many sets of kinds that some instances are confined to, and so many of the largest sizes of instance. */
    private static final int MOST_SETS = 8;

    private static final int MOST_SIZES = 6;

    boolean isLike(Requirement other) {
        return divisible == other.divisible && Arrays.equals(share, other.share);
    }

    static List<Requirement> of(Graph graph, int[][] kinds, Loss loss) {
        BestCase best = new BestCase(graph);
        List<Requirement> all = new ArrayList<>();
        Map<BitSet, IntArrayList> confined = new LinkedHashMap<>();
        BitSet everyKind = new BitSet();
        everyKind.set(0, kinds.length);
        confined.put(everyKind, new IntArrayList());
        for (int operator = 0; operator < graph.operators.count; operator++) {
            int lightest = graph.operators.greatestInstance(operator, vertex -> -graph.rate[vertex]);
            int busiest = graph.operators.greatestInstance(operator, vertex -> graph.rate[vertex]);
            // A rack that a loss empties no longer counts, so it may hold fewer.
            if (loss == Loss.NOTHING) {
                addRackSkew(all, kinds, graph, lightest);
            }
            for (int vertex : lightest == busiest ? new int[] {lightest} : new int[] {lightest, busiest}) {
                int[] asBusy = graph.operators
                        .instances(operator)
                        .filter(each -> graph.rate[each] >= graph.rate[vertex])
                        .toArray();
                add(all, kinds, asBusy.length, node -> Math.min(asBusy.length, copies(graph, vertex, node)), false);
                BitSet hosts = new BitSet();
                IntStream.range(0, kinds.length)
                        .filter(k -> copies(graph, vertex, kinds[k][0]) > 0)
                        .forEach(hosts::set);
                confined.computeIfAbsent(hosts, key -> new IntArrayList()).addAll(IntArrayList.wrap(asBusy));
            }
        }
        confined.keySet().stream().limit(MOST_SETS).forEach(hosts -> {
            int[] vertices = confined.entrySet().stream()
                    .filter(entry -> entry.getKey().stream().allMatch(hosts::get))
                    .flatMapToInt(entry -> entry.getValue().intStream())
                    .distinct()
                    .toArray();
            int[][] open = IntStream.range(0, kinds.length)
                    .mapToObj(k -> hosts.get(k) ? kinds[k] : new int[0])
                    .toArray(int[][]::new);
            addAmounts(all, open, Arrays.stream(vertices).mapToDouble(best::demand), best::room);
            for (Dimension row : graph.dimensions.resources) {
                DoubleStream demands = Arrays.stream(vertices)
                        .mapToDouble(vertex -> graph.dimensions.demand(graph.operatorOf[vertex], row));
                addAmounts(all, open, demands, node -> row.capacity[node] * BestCase.LENIENCE);
            }
        });
        return all;
    }

    /** Each rack holds at least what is left if all others hold the skew more. */
    private static void addRackSkew(List<Requirement> all, int[][] kinds, Graph graph, int vertex) {
        int operator = graph.operatorOf[vertex];
        int[] racks = graph.rules.eligibleRacks[operator];
        double ahead = (racks.length - 1.0) * graph.rules.rackSkew[operator];
        double least = Math.ceil((graph.operators.parallelism(operator) - ahead) / racks.length);
        for (int rack : racks) {
            add(all, kinds, least, node -> graph.network.rackOf[node] == rack ? copies(graph, vertex, node) : 0, false);
        }
    }

    /** The sum must fit, and so must the count of the instances from each size up. */
    private static void addAmounts(
            List<Requirement> all, int[][] kinds, DoubleStream amounts, IntToDoubleFunction room) {
        double[] sizes = amounts.sorted().toArray();
        add(all, kinds, Arrays.stream(sizes).sum(), room, true);
        for (int at = sizes.length - 1, taken = 0; at >= 0 && sizes[at] > 0 && taken < MOST_SIZES; at--) {
            double size = sizes[at];
            if (at == 0 || Tolerance.exceeds(size, sizes[at - 1])) {
                add(all, kinds, sizes.length - at, node -> Math.floor(room.applyAsDouble(node) / size), false);
                taken++;
            }
        }
    }

    private static void add(
            List<Requirement> all, int[][] kinds, double needed, IntToDoubleFunction ofNode, boolean divisible) {
        if (needed > 0) {
            double[] share = new double[kinds.length];
            Arrays.setAll(
                    share, k -> kinds[k].length == 0 ? 0 : Math.min(1e6, ofNode.applyAsDouble(kinds[k][0]) / needed));
            all.add(new Requirement(share, divisible));
        }
    }

    /** How many instances like a vertex an empty node holds at most. */
    static double copies(Graph graph, int vertex, int node) {
        int operator = graph.operatorOf[vertex];
        double service = graph.service(vertex, node);
        double free = graph.nodes.capacity[node] * BestCase.LENIENCE - graph.nodes.background[node];
        double copies = Math.min(graph.rules.maxPerNode[operator], graph.rules.maxPerRack[operator]);
        copies = Math.min(copies, free / Math.max(Double.MIN_NORMAL, graph.busy(vertex, service)));
        for (Dimension row : graph.dimensions.demanded[operator]) {
            copies = Math.min(
                    copies,
                    row.capacity[node]
                            * BestCase.LENIENCE
                            / Math.max(Double.MIN_NORMAL, graph.dimensions.demand(operator, row)));
        }
        return graph.rules.isEligible(operator, node) && graph.threadOverflow(vertex, service) == 0
                ? Math.max(0, Math.floor(copies))
                : 0;
    }
}
