package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.GraphView;
import dev.slackline.internal.graph.PlaceSums;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.measure.Amounts;
import dev.slackline.internal.measure.HeldDuringMoves;
import dev.slackline.internal.measure.InstanceCosts;
import dev.slackline.internal.measure.Near;
import dev.slackline.internal.measure.NodeCosts;
import dev.slackline.internal.measure.NodesOver;
import dev.slackline.internal.measure.Pairs;
import dev.slackline.internal.measure.Spread;
import dev.slackline.internal.measure.SumOver;
import dev.slackline.internal.tally.CostTally;
import dev.slackline.internal.tally.DistinctNodesTally;
import dev.slackline.internal.tally.FunctionTally;
import dev.slackline.internal.tally.NearTally;
import dev.slackline.internal.tally.PairTally;
import dev.slackline.internal.tally.PlaceSumsTally;
import dev.slackline.internal.tally.SpreadTally;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.model.Instance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Node;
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
import java.util.function.ToDoubleFunction;

/** Turns a user's measure into a row of the table, and declares there what the measure reads. */
final class MeasureCompiler {
    private static final long MOST_COSTS = 50_000_000;

    private final UserRule rule;
    private final Graph graph;
    private final Dimensions.Builder table;

    MeasureCompiler(UserRule rule, Graph graph, Dimensions.Builder table) {
        this.rule = rule;
        this.graph = graph;
        this.table = table;
    }

    TallyRow row() {
        Measure measure = rule.measure();
        if (measure instanceof InstanceCosts costs) {
            return of(costs);
        }
        if (measure instanceof SumOver sum) {
            return of(sumsOf(sum));
        }
        if (measure instanceof HeldDuringMoves held) {
            return of(held);
        }
        if (measure instanceof NodeCosts costs) {
            return of(costs);
        }
        if (measure instanceof NodesOver nodes) {
            BitSet selected = select(nodes.selection());
            boolean hard = rule.kind() == UserRule.Kind.HARD;
            int count = selected.cardinality();
            Supplier<Tally> tally = () -> new DistinctNodesTally(graph.nodes.count, count, nodes.limit(), hard);
            return TallyRow.of(tally, selected::get, Math.sqrt(count), 1);
        }
        if (measure instanceof Spread spread) {
            BitSet selected = select(spread.selection());
            int[] placeOf = places(spread.scope());
            Supplier<Tally> tally = () -> new SpreadTally(placeOf, selected.cardinality(), spread.least());
            return TallyRow.of(tally, selected::get, spread.least() / 2.0, 1);
        }
        if (measure instanceof Near near) {
            BitSet some = select(near.some());
            BitSet others = select(near.others());
            int[] placeOf = places(near.scope());
            Supplier<Tally> tally = () -> new NearTally(placeOf, some, others);
            return TallyRow.of(tally, either(some, others), Math.sqrt(some.cardinality()), 2);
        }
        if (measure instanceof Pairs pairs) {
            BitSet some = select(pairs.some());
            BitSet others = select(pairs.others());
            int[] placeOf = places(pairs.scope());
            return TallyRow.of(
                    () -> new PairTally(pairs.sharing(), placeOf, some, others),
                    either(some, others),
                    some.cardinality() * (others.cardinality() / 4.0),
                    some.cardinality() + others.cardinality());
        }
        // A function may read anything, so nothing is interchangeable.
        table.distinguishNodes(node -> node);
        table.distinguishVertices(vertex -> vertex);
        return new TallyRow(
                () -> new FunctionTally(graph, rule),
                vertex -> true,
                null,
                List.of(),
                0,
                onAnyPlacement(),
                0,
                true,
                null);
    }

    /** Adds a hard limit on a sum as a dimension, which the packers and the proofs see. */
    void addDimension(SumOver sum, Rule broken) {
        PlaceSums form = sumsOf(sum);
        Int2DoubleMap byOperator = new Int2DoubleLinkedOpenHashMap();
        Arrays.stream(graph.vertices)
                .filter(form::concerns)
                .forEach(vertex -> byOperator.put(graph.operatorOf[vertex], form.amounts[0][vertex]));
        double[] capacity = Arrays.stream(form.placeOf)
                .mapToDouble(place -> place < 0 ? Double.POSITIVE_INFINITY : sum.limit())
                .toArray();
        if (sum.scope().equals(Scope.NODE)) {
            table.resource(rule.name(), broken, capacity, byOperator);
        } else {
            // The nodes that are in no place form a group past all others.
            int[] groups = Arrays.stream(form.placeOf)
                    .map(place -> place < 0 ? form.placeCount : place)
                    .toArray();
            table.resource(rule.name(), broken, groups, capacity, byOperator);
        }
    }

    /** No placement that keeps to the eligible nodes has less of a measure. */
    static double least(UserRule rule, Graph graph) {
        if (rule.measure() instanceof Spread spread) {
            int instances = GraphView.select(graph, spread.selection()).length;
            long places = Arrays.stream(graph.nodes.declaration)
                    .flatMap(node -> spread.scope().placeOf(node).stream())
                    .distinct()
                    .count();
            return instances == 0 ? 0 : (double) Math.max(0, spread.least() - Math.min(instances, places));
        }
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

    private TallyRow of(InstanceCosts costs) {
        BitSet selected = select(costs.selection());
        if ((long) selected.cardinality() * graph.nodes.count > MOST_COSTS) {
            throw new InvalidInputException(
                    rule.toString(), "selected instances x nodes is above the limit of 50,000,000");
        }
        double[][] cost = new double[graph.vertexCount][];
        double[] previous = {};
        double typical = 0;
        double greatest = 0;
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
                greatest = Math.max(greatest, row[node]);
            }
            if (!Arrays.equals(row, previous)) {
                previous = row;
                table.distinguishNodes(node -> row[node]);
            }
            cost[vertex] = previous;
        }
        // Neighbours with equal costs share one array, so its identity stands for its content.
        table.distinguishVertices(vertex -> selected.get(vertex) ? cost[vertex] : false);
        return TallyRow.of(() -> new CostTally((vertex, node) -> cost[vertex][node]), selected::get, typical, greatest);
    }

    private TallyRow of(HeldDuringMoves held) {
        int[] origin = GraphView.origins(graph);
        double[] room = held.room(new GraphView(graph, dealt()));
        table.distinguishVertices(vertex -> origin[vertex]);
        table.distinguishNodes(node -> node);
        return of(PlaceSums.ofArrivals(origin, amounts(Selection.all(), held::demand), room));
    }

    private TallyRow of(NodeCosts costs) {
        double[][] amounts = costs.amounts().stream()
                .map(amount -> amounts(costs.selection(), amount))
                .toArray(double[][]::new);
        List<ToDoubleFunction<double[]>> functions = Arrays.stream(graph.nodes.declaration)
                .map(node -> checked(node, costs.costOn().apply(node)))
                .toList();
        table.distinguishNodes(node -> node);
        return PlaceSumsTally.row(graph, PlaceSums.ofFunctions(amounts, functions), onAnyPlacement());
    }

    private ToDoubleFunction<double[]> checked(Node node, ToDoubleFunction<double[]> function) {
        return sums -> {
            double cost = function.applyAsDouble(sums);
            return Amounts.isValid(cost) ? cost : Amounts.checked(rule, "the cost of " + node, cost);
        };
    }

    /** Typically a quarter of what its nodes hold is over the limits. */
    private TallyRow of(PlaceSums form) {

        return PlaceSumsTally.row(graph, form, CompensatedSums.of(form.amounts[0]) * form.shareOfNodes() / 4);
    }

    private PlaceSums sumsOf(SumOver sum) {
        int[] placeOf = places(sum.scope());
        double[] limits = new double[Arrays.stream(placeOf).max().orElseThrow() + 1];
        Arrays.fill(limits, sum.limit());
        return PlaceSums.overLimits(placeOf, amounts(sum.selection(), sum.amount()), limits);
    }

    /** The measure, as a scale; 1 in place of 0. */
    private double onAnyPlacement() {
        double value = Amounts.checked(rule, "its measure", rule.measure().of(new GraphView(graph, dealt())));
        return value > 0 ? value : 1;
    }

    /** What runs stays, and the rest is dealt in turn. */
    private int[] dealt() {
        int[] nodeOf = GraphView.origins(graph);
        Arrays.setAll(nodeOf, vertex -> nodeOf[vertex] >= 0 ? nodeOf[vertex] : vertex % graph.nodes.count);
        return nodeOf;
    }

    /** By vertex. */
    private double[] amounts(Selection selection, ToDoubleFunction<Operator> ofOperator) {
        double[] amount = new double[graph.vertexCount];
        for (int vertex : vertices(selection)) {
            Operator operator = graph.declaration(vertex);
            boolean first = vertex == graph.operators.firstVertex[graph.operatorOf[vertex]];
            amount[vertex] = first ? ofOperator.applyAsDouble(operator) + 0.0 : amount[vertex - 1];
            if (!Amounts.isValid(amount[vertex])) {
                Amounts.checked(rule, "the amount of " + operator, amount[vertex]);
            }
        }
        return table.amountsByVertex(amount);
    }

    /** By node: the number of its place, or -1. */
    private int[] places(Scope scope) {
        Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
        int[] placeOf = Arrays.stream(graph.nodes.declaration)
                .mapToInt(node -> scope.placeOf(node)
                        .map(place -> numbers.computeIfAbsent(place, (String name) -> numbers.size()))
                        .orElse(PlaceSums.NONE))
                .toArray();
        if (!scope.equals(Scope.NODE)) {
            table.distinguishNodes(node -> placeOf[node]);
        }
        return placeOf;
    }

    private BitSet select(Selection selection) {
        BitSet selected = new BitSet(graph.vertexCount);
        Arrays.stream(vertices(selection)).forEach(selected::set);
        table.distinguishVertices(selected::get);
        return selected;
    }

    private int[] vertices(Selection selection) {
        try {
            return GraphView.select(graph, selection);
        } catch (InvalidInputException refusal) {
            throw refusal.within(rule.toString());
        }
    }

    private static IntPredicate either(BitSet some, BitSet others) {
        return vertex -> some.get(vertex) || others.get(vertex);
    }
}
