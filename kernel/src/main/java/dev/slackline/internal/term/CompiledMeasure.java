package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.measure.Amounts;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.internal.tally.CostTally;
import dev.slackline.internal.tally.DistinctNodesTally;
import dev.slackline.internal.tally.FunctionTally;
import dev.slackline.internal.tally.OverflowTally;
import dev.slackline.internal.tally.PairTally;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.spi.Measure;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import dev.slackline.spi.UserRule;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A user's measure as a tally.
 *
 * @param typical see {@link TallyRow#typical}
 */
record CompiledMeasure(Supplier<Tally> factory, IntPredicate concerns, double typical, boolean opaque) {
    private static final long MOST_COSTS = 50_000_000;

    /** Also declares in the table what the measure reads. */
    static CompiledMeasure of(UserRule rule, Graph graph, Dimensions.Builder table) {
        Measure measure = rule.measure();
        if (measure instanceof InstanceCosts costs) {
            return of(rule, costs, graph, table);
        }
        if (measure instanceof SumOver sum) {
            return of(rule, sum, graph, table);
        }
        if (measure instanceof NodesOver nodes) {
            BitSet selected = select(rule, nodes.selection(), graph, table);
            boolean hard = rule.kind() == UserRule.Kind.HARD;
            int count = selected.cardinality();
            return new CompiledMeasure(
                    () -> new DistinctNodesTally(graph.nodes.count, count, nodes.limit(), hard),
                    selected::get,
                    Math.sqrt(count),
                    false);
        }
        if (measure instanceof Pairs pairs) {
            BitSet some = select(rule, pairs.some(), graph, table);
            BitSet others = select(rule, pairs.others(), graph, table);
            int[] placeOf = places(pairs.scope(), graph, table);
            return new CompiledMeasure(
                    () -> new PairTally(pairs.sharing(), placeOf, some, others),
                    vertex -> some.get(vertex) || others.get(vertex),
                    some.cardinality() * (others.cardinality() / 4.0),
                    false);
        }
        // A function may read anything, so nothing is interchangeable.
        table.distinguishNodes(node -> node);
        table.distinguishVertices(vertex -> vertex);
        int[] dealt = Arrays.stream(graph.vertices)
                .map(vertex -> vertex % graph.nodes.count)
                .toArray();
        double typical = Amounts.checked(rule, "its measure", measure.of(new GraphView(graph, dealt)));
        return new CompiledMeasure(
                () -> new FunctionTally(graph, rule), vertex -> true, typical > 0 ? typical : 1, true);
    }

    TallyRow row(@Nullable Rule rule, List<Figure> figures, double weight) {
        return new TallyRow(factory, concerns, rule, figures, weight, typical, opaque);
    }

    /** No placement that keeps to the eligible nodes has less of a measure. */
    static double least(UserRule rule, Graph graph) {
        if (!(rule.measure() instanceof InstanceCosts costs)) {
            return 0;
        }
        double least = 0;
        for (int vertex : GraphView.select(graph, costs.selection())) {
            Instance instance = graph.instance(vertex);
            least += Arrays.stream(graph.rules.eligibleNodes[graph.operatorOf[vertex]])
                    .mapToDouble(node -> costs.cost().applyAsDouble(instance, graph.nodes.declaration[node]))
                    .min()
                    .orElse(0);
        }
        return least;
    }

    private static CompiledMeasure of(UserRule rule, InstanceCosts costs, Graph graph, Dimensions.Builder table) {
        BitSet selected = select(rule, costs.selection(), graph, table);
        if ((long) selected.cardinality() * graph.nodes.count > MOST_COSTS) {
            throw new InvalidInputException(
                    rule.toString(), "selected instances x nodes is above the limit of 50,000,000");
        }
        double[][] cost = new double[graph.vertexCount][];
        double[] previous = {};
        double typical = 0;
        for (int vertex : selected.stream().toArray()) {
            Instance instance = graph.instance(vertex);
            double[] row = new double[graph.nodes.count];
            for (int node = 0; node < row.length; node++) {
                row[node] = costs.cost().applyAsDouble(instance, graph.nodes.declaration[node]);
                if (!Amounts.isValid(row[node])) {
                    Amounts.checked(
                            rule, "the cost of " + instance + " on " + graph.nodes.declaration[node], row[node]);
                }
                typical += row[node] / row.length;
            }
            if (!Arrays.equals(row, previous)) {
                previous = row;
                table.distinguishNodes(node -> row[node]);
            }
            cost[vertex] = previous;
        }
        // Neighbours with equal costs share one array, so its identity stands for its content.
        table.distinguishVertices(vertex -> selected.get(vertex) ? cost[vertex] : false);
        return new CompiledMeasure(
                () -> new CostTally((vertex, node) -> cost[vertex][node]), selected::get, typical, false);
    }

    private static CompiledMeasure of(UserRule rule, SumOver sum, Graph graph, Dimensions.Builder table) {
        double[] amount = amounts(rule, sum, graph, table);
        int[] placeOf = places(sum.scope(), graph, table);
        double[] limit = limits(sum, placeOf);
        int[] groups = groups(placeOf);
        return new CompiledMeasure(
                () -> new OverflowTally(groups, limit, amount),
                vertex -> amount[vertex] > 0,
                Arrays.stream(amount).sum() / 4,
                false);
    }

    /** Adds a hard limit on a sum as a dimension, which the packers and the proofs see. */
    static void addDimension(UserRule rule, SumOver sum, Rule broken, Graph graph, Dimensions.Builder table) {
        double[] amount = amounts(rule, sum, graph, table);
        Int2DoubleMap byOperator = new Int2DoubleLinkedOpenHashMap();
        Arrays.stream(graph.vertices)
                .filter(vertex -> amount[vertex] > 0)
                .forEach(vertex -> byOperator.put(graph.operatorOf[vertex], amount[vertex]));
        int[] placeOf = places(sum.scope(), graph, table);
        if (sum.scope().equals(Scope.NODE)) {
            table.resource(rule.name(), broken, limits(sum, placeOf), byOperator);
        } else {
            table.resource(rule.name(), broken, groups(placeOf), limits(sum, placeOf), byOperator);
        }
    }

    /** By vertex. */
    private static double[] amounts(UserRule rule, SumOver sum, Graph graph, Dimensions.Builder table) {
        double[] amount = new double[graph.vertexCount];
        for (int vertex : select(rule, sum.selection(), graph, table).stream().toArray()) {
            Operator operator = graph.declaration(vertex);
            boolean first = vertex == graph.operators.firstVertex[graph.operatorOf[vertex]];
            amount[vertex] = first
                    ? Amounts.checked(
                            rule, "the amount of " + operator, sum.amount().applyAsDouble(operator))
                    : amount[vertex - 1];
        }
        table.distinguishVertices(vertex -> amount[vertex]);
        return amount;
    }

    private static double[] limits(SumOver sum, int[] placeOf) {
        return Arrays.stream(placeOf)
                .mapToDouble(place -> place < 0 ? Double.POSITIVE_INFINITY : sum.limit())
                .toArray();
    }

    /** The nodes that are in no place get one of their own, which is past all others and has no limit. */
    private static int[] groups(int[] placeOf) {
        return Arrays.stream(placeOf)
                .map(place -> place < 0 ? placeOf.length - 1 : place)
                .toArray();
    }

    /** By node: the number of its place, or -1. */
    private static int[] places(Scope scope, Graph graph, Dimensions.Builder table) {
        Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
        int[] placeOf = Arrays.stream(graph.nodes.declaration)
                .mapToInt(node -> scope.placeOf(node)
                        .map(place -> numbers.computeIfAbsent(place, (String name) -> numbers.size()))
                        .orElse(-1))
                .toArray();
        if (!scope.equals(Scope.NODE)) {
            table.distinguishNodes(node -> placeOf[node]);
        }
        return placeOf;
    }

    private static BitSet select(UserRule rule, Selection selection, Graph graph, Dimensions.Builder table) {
        BitSet selected = new BitSet(graph.vertexCount);
        try {
            Arrays.stream(GraphView.select(graph, selection)).forEach(selected::set);
        } catch (InvalidInputException refusal) {
            throw refusal.within(rule.toString());
        }
        table.distinguishVertices(selected::get);
        return selected;
    }
}
