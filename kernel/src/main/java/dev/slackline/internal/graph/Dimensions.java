package dev.slackline.internal.graph;

import dev.slackline.internal.graph.Dimension.Remote;
import dev.slackline.internal.graph.Dimension.Scope;
import dev.slackline.internal.graph.Dimension.Source;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * The rules and figures of a problem as one table, after the dimensions of OR-Tools' routing solver. The terms compile
 * it, and the evaluator, the searches and the bounds read it. Immutable; all of it is final classes and arrays.
 *
 * <p>A {@link Dimension} adds up on each node, group of nodes or channel, and breaks a rule beyond its capacity:
 *
 * <pre>
 * used = sum of the residents' amounts + perSentByte * sent + perReceivedByte * received + perTuple * tuples
 * </pre>
 *
 * where the amount is a vertex's busy for {@link #cpu}, which also holds the background load, and its operator's {@link
 * #demand} for the {@link #resources}. A figure that is a sum has {@link #costs} by node and a price {@link
 * #perRemoteByte}.
 *
 * <p>So a loop that must heed every capacity reads {@link #cpu}, {@link #demanded}, {@link #traffic} and {@link #links},
 * or {@link #onNodes} and {@link #links}; one that must heed every sum reads {@link #costs} and {@link #perRemoteByte}.
 * Neither names a rule or a figure. Both also read the {@link #tallies}, through {@code Tallies}. The other rules have
 * their data in {@link Rules} and {@link Graph}.
 */
public final class Dimensions {
    /** Gravest first. */
    public final List<Rule> rules;

    /** Those that some placement may break. A shortcut checks that all of these are rules that it knows. */
    public final List<Rule> applicable;

    /** The ranks of the rules that a partial placement can break, gravest first: all but the service levels. */
    public final int[] placementRanks;

    /** By rank: whether a rule that a partial placement breaks stays broken whatever else is placed. */
    public final boolean[] monotone;

    /** Those that a score holds: the default ones, the problem's own, and any other that the objective names. */
    public final List<Figure> figures;

    /** The rules and the parts of sums that do not add up by node. Usually there are none. */
    public final TallyRow[] tallies;

    public final TallyIndex tallyIndex;

    /** Those that the objective names. */
    public final Map<Figure, Imbalance> imbalances;

    public final Dimension[] all;

    /** Cores in use. */
    public final Dimension cpu;

    /** The rows by node that traffic alone fills and that have a limit: bytes sent and received. */
    public final Dimension[] traffic;

    /** The rows that operators demand. */
    public final Dimension[] resources;

    /** {@link #cpu}, {@link #traffic} and {@link #resources}, in that order. */
    public final Dimension[] onNodes;

    /** The rows by channel that have a limit. */
    public final Dimension[] links;

    /** By operator, side by side: the resources that each instance takes, and how much of each, which is above 0. */
    public final Dimension[][] demanded;

    public final double[][] demand;

    /** Whether any row has a {@link Dimension#perTuple}. If none does, nobody need count remote tuples. */
    public final boolean countsTuples;

    public final NodeCost[] costs;

    /** The one of {@link #costs} that gives watts, and the only one that DVFS states change. */
    public final NodeCost power;

    /** By {@link Figure#index}: what a byte a second between two nodes adds. Its length is the number of sums. */
    public final double[] perRemoteByte;

    /** What the terms read of nodes and of operators. Two are interchangeable only if all of it is equal. */
    final List<IntFunction<Object>> nodeTraits;

    final List<IntFunction<Object>> operatorTraits;
    final List<IntFunction<Object>> vertexTraits;

    /** What compiles itself into the table. */
    public interface Contributor {
        /** All of the graph but its dimensions is ready. */
        void compile(Graph graph, Builder table);
    }

    private Dimensions(Builder table) {
        rules = table.rules.stream()
                .sorted(Comparator.comparing(rule -> rule.kind == Rule.Kind.SERVICE_LEVEL))
                .toList();
        applicable =
                rules.stream().filter(Set.copyOf(table.applicable)::contains).toList();
        figures = List.copyOf(table.figures);
        all = table.rows.toArray(new Dimension[0]);
        cpu = table.cpu();
        traffic = select(row -> row.source == Source.TRAFFIC && row.scope == Scope.NODE && row.limited);
        resources = select(row -> row.source == Source.DEMAND);
        links = select(row -> row.scope == Scope.PAIR && row.limited);
        List<Dimension> byNode = new ArrayList<>(List.of(cpu));
        byNode.addAll(List.of(traffic));
        byNode.addAll(List.of(resources));
        onNodes = byNode.toArray(new Dimension[0]);
        demanded = table.demanded;
        demand = table.demand;
        countsTuples = select(row -> row.perTuple != 0).length > 0;
        costs = table.costs.toArray(new NodeCost[0]);
        power = costsOf(Figure.POWER)[0];
        perRemoteByte = table.perRemoteByte;
        nodeTraits = table.nodeTraits;
        operatorTraits = table.operatorTraits;
        vertexTraits = table.vertexTraits;
        tallies = table.tallies.toArray(new TallyRow[0]);
        tallyIndex = new TallyIndex(table.graph, tallies);
        imbalances = Collections.unmodifiableMap(table.imbalances);
        placementRanks = rules.stream()
                .filter(rule -> rule.kind != Rule.Kind.SERVICE_LEVEL)
                .mapToInt(rule -> rule.rank)
                .toArray();
        monotone = new boolean[rules.size()];
        for (int rank : placementRanks) {
            monotone[rank] = true;
        }
        for (Dimension row : all) {
            monotone[row.rule.rank] &= row.monotone;
        }
    }

    static Dimensions compile(Graph graph) {
        Builder table = new Builder(graph);
        graph.terms.forEach(term -> term.compile(graph, table));
        return new Dimensions(table);
    }

    /** How much of a resource each instance of an operator takes. Linear in the operator's demands. */
    public double demand(int operator, Dimension resource) {
        for (int k = 0; k < demanded[operator].length; k++) {
            if (demanded[operator][k] == resource) {
                return demand[operator][k];
            }
        }
        return 0;
    }

    /** Whether a tally has a part in a figure. */
    public boolean isTallied(Figure figure) {
        return Arrays.stream(tallies).anyMatch(row -> row.figures().contains(figure));
    }

    /** The costs by node that make up a figure. Allocates. */
    public NodeCost[] costsOf(Figure figure) {
        return Arrays.stream(costs).filter(cost -> cost.figure == figure).toArray(NodeCost[]::new);
    }

    private Dimension[] select(Predicate<Dimension> test) {
        return Arrays.stream(all).filter(test).toArray(Dimension[]::new);
    }

    /** Takes the rows. Whatever a row holds tells nodes and operators apart without being asked to. */
    public static final class Builder {
        private final Graph graph;
        private final List<Rule> rules = new ArrayList<>();
        private final List<Rule> applicable = new ArrayList<>();
        private final List<Figure> figures = new ArrayList<>();
        private final List<Dimension> rows = new ArrayList<>();
        private final List<NodeCost> costs = new ArrayList<>();
        private final List<IntFunction<Object>> nodeTraits = new ArrayList<>();
        private final List<IntFunction<Object>> operatorTraits = new ArrayList<>();
        private final List<IntFunction<Object>> vertexTraits = new ArrayList<>();
        private final List<TallyRow> tallies = new ArrayList<>();
        private final Map<Figure, Imbalance> imbalances = new LinkedHashMap<>();
        private final Map<DoubleArrayList, double[]> amounts = new HashMap<>();
        private final int[] eachNode;
        private final Dimension[][] demanded;
        private final double[][] demand;
        private double[] perRemoteByte = {};

        private Builder(Graph graph) {
            this.graph = graph;
            eachNode = IntStream.range(0, graph.nodes.count).toArray();
            demanded = new Dimension[graph.operators.count][];
            demand = new double[graph.operators.count][];
            Arrays.fill(demanded, new Dimension[0]);
            Arrays.fill(demand, new double[0]);
            distinguishOperators(operator -> graph.rules.counted[operator] ? operator : -1);
            distinguishOperators(operator -> List.of(demanded[operator]));
            distinguishOperators(operator -> DoubleArrayList.wrap(demand[operator]));
        }

        /** Adds a rule, less grave than those before it, but graver than any service level if it is none. */
        public void rule(Rule rule, boolean applies) {
            if (rule.rank != rules.size()) {
                throw new IllegalArgumentException(rule + " must have rank " + rules.size());
            }
            rules.add(rule);
            if (applies) {
                applicable.add(rule);
            }
        }

        /** Marks the operators that a {@link Rule.Kind#COUNT} rule concerns as {@link Rules#counted}. */
        public void countInstancesOf(IntPredicate operators) {
            for (int operator = 0; operator < graph.operators.count; operator++) {
                graph.rules.counted[operator] |= operators.test(operator);
            }
        }

        public void figure(Figure figure) {
            figures.add(figure);
            perRemoteByte = Arrays.copyOf(perRemoteByte, Math.max(perRemoteByte.length, figure.index + 1));
        }

        /** Adds the one row that the vertices' busy fills. */
        public void busy(String name, Rule rule, double[] capacity, Remote work) {
            add(new Dimension(rows.size(), name, rule, Scope.NODE, Source.BUSY, eachNode, capacity, work, 0));
        }

        /** The row that {@link #busy} added. */
        public Dimension cpu() {
            return rows.stream()
                    .filter(row -> row.source == Source.BUSY)
                    .findFirst()
                    .orElseThrow();
        }

        /** The row of one of the nodes' {@code resources}, if anything demands it. */
        public Optional<Dimension> resourceNamed(String name) {
            return rows.stream()
                    .filter(row -> row.rule == Rule.RESOURCE && row.name.equals(name))
                    .findFirst();
        }

        /** Adds a row by node that remote traffic fills. */
        public void traffic(String name, Rule rule, double[] capacity, Remote factors) {
            add(new Dimension(rows.size(), name, rule, Scope.NODE, Source.TRAFFIC, eachNode, capacity, factors, 0));
        }

        /** Replaces the capacity of each node in the CPU and the traffic rows. No cost may have been added yet. */
        public void lowerLimitsOnLoad(ToDoubleBiFunction<Dimension, Integer> limitAt) {
            for (Dimension row : List.copyOf(rows)) {
                if (row.scope == Scope.NODE && row.source != Source.DEMAND) {
                    double[] capacity = Arrays.stream(eachNode)
                            .mapToDouble(node -> limitAt.applyAsDouble(row, node))
                            .toArray();
                    Remote factors = new Remote(row.perSentByte, row.perReceivedByte, row.perTuple);
                    rows.set(
                            row.index,
                            new Dimension(
                                    row.index,
                                    row.name,
                                    row.rule,
                                    row.scope,
                                    row.source,
                                    eachNode,
                                    capacity,
                                    factors,
                                    0));
                    distinguishNodes(node -> capacity[node]);
                }
            }
        }

        /** Adds a row of the bytes over each channel. */
        public void channels(String name, Rule rule, double[] capacity) {
            int[] each = IntStream.range(0, capacity.length).toArray();
            Remote bytes = new Remote(1, 0, 0);
            rows.add(new Dimension(rows.size(), name, rule, Scope.PAIR, Source.TRAFFIC, each, capacity, bytes, 0));
        }

        /** Adds a row by node, of which the instances of some operators each take an amount above 0. */
        public Dimension resource(String name, Rule rule, double[] capacity, Int2DoubleMap byOperator) {
            return resource(name, rule, eachNode, capacity, byOperator);
        }

        /** As the other {@code resource}, summed over the nodes with equal numbers in {@code placeOf}. */
        public Dimension resource(String name, Rule rule, int[] placeOf, double[] capacity, Int2DoubleMap byOperator) {
            Scope scope = placeOf == eachNode ? Scope.NODE : Scope.GROUP;
            double largest = byOperator.values().doubleStream().max().orElse(1);
            Dimension row = new Dimension(
                    rows.size(), name, rule, scope, Source.DEMAND, placeOf, capacity, Remote.NONE, largest);
            add(row);
            for (Int2DoubleMap.Entry entry : byOperator.int2DoubleEntrySet()) {
                int operator = entry.getIntKey();
                int k = demand[operator].length;
                demanded[operator] = Arrays.copyOf(demanded[operator], k + 1);
                demand[operator] = Arrays.copyOf(demand[operator], k + 1);
                demanded[operator][k] = row;
                demand[operator][k] = entry.getDoubleValue();
            }
            return row;
        }

        public void cost(NodeCost cost) {
            if (cost.dimension.scope != Scope.NODE) {
                throw new IllegalArgumentException(cost.figure + " would count a shared total once for each node");
            }
            if (cost.figure != Figure.POWER && cost.dependsOnState()) {
                throw new IllegalArgumentException("the searches choose DVFS states for no sum but power");
            }
            costs.add(cost);
            distinguishNodes(node -> List.of(
                    cost.chargedEmpty[node],
                    cost.scale[node],
                    DoubleArrayList.wrap(cost.fixed[node]),
                    DoubleArrayList.wrap(cost.unit[node])));
        }

        /** Adds a cost for each node that holds something, or that is charged even when empty. */
        public void fixedCost(Figure figure, boolean[] chargedEmpty, IntToDoubleFunction ofNode) {
            Nodes nodes = graph.nodes;
            cost(new NodeCost(
                    figure,
                    chargedEmpty,
                    nodes.inEveryState(ofNode),
                    cpu(),
                    nodes.inEveryState(node -> 0),
                    nodes.cores,
                    0));
        }

        public void costPerRemoteByte(Figure figure, double price) {
            perRemoteByte[figure.index] += price;
        }

        public void imbalance(Figure figure, Imbalance imbalance) {
            imbalances.put(figure, imbalance);
            distinguishNodes(node -> imbalance.weight[node]);
        }

        /** Adds a tally. Its term declares what that reads of nodes and vertices. */
        public void tally(TallyRow row) {
            tallies.add(row);
        }

        /** Declares amounts by vertex that a tally reads. Returns an equal array, which all tallies of these amounts share. */
        public double[] amountsByVertex(double[] amount) {
            return amounts.computeIfAbsent(DoubleArrayList.wrap(amount), unused -> {
                distinguishVertices(vertex -> amount[vertex]);
                return amount;
            });
        }

        /** Declares something that a term reads of a node and that no row holds. Values are compared by equals. */
        public void distinguishNodes(IntFunction<Object> trait) {
            nodeTraits.add(trait);
        }

        /** As {@link #distinguishNodes}, by operator. */
        public void distinguishOperators(IntFunction<Object> trait) {
            operatorTraits.add(trait);
        }

        /** As {@link #distinguishNodes}, by vertex. */
        public void distinguishVertices(IntFunction<Object> trait) {
            vertexTraits.add(trait);
        }

        private void add(Dimension row) {
            rows.add(row);
            distinguishNodes(node -> row.capacity[node]);
            if (row.scope == Scope.GROUP) {
                distinguishNodes(node -> row.placeOf[node]);
            }
        }
    }
}
