package dev.slackline.internal.term;

import dev.slackline.internal.bound.NodeBound;
import dev.slackline.internal.bound.StrainBound;
import dev.slackline.internal.bound.SumBounds;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Operators;
import dev.slackline.internal.graph.Symmetry;
import dev.slackline.internal.graph.TallyRow;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.CrossRackBytes;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What an objective can minimise.
 *
 * @param costs adds its costs to the table, and declares what else it reads of nodes and operators
 * @param bound no feasible placement has less of the figure
 */
public record FigureTerm(Figure figure, Dimensions.Contributor costs, ToDoubleFunction<Bounds> bound) implements Term {
    public static final FigureTerm LATENCY =
            new FigureTerm(Figure.LATENCY, FigureTerm::times, bounds -> bounds.latency().total);

    /** It reads only what the latency declares. */
    static final FigureTerm MEAN_LATENCY = new FigureTerm(
            Figure.MEAN_LATENCY, (graph, table) -> {}, bounds -> new SumBounds(bounds.best).meanLatency());

    static final FigureTerm POWER =
            new FigureTerm(Figure.POWER, FigureTerm::power, bounds -> bounds.ofNodeCosts(Figure.POWER));
    static final FigureTerm TRAFFIC = new FigureTerm(
            Figure.TRAFFIC,
            (graph, table) -> table.costPerRemoteByte(Figure.TRAFFIC, 1),
            bounds -> SumBounds.traffic(bounds.best, false));
    static final FigureTerm NODES_USED = new FigureTerm(
            Figure.NODES_USED,
            FigureTerm::nodesUsed,
            bounds -> new NodeBound(bounds.best).of(new Loads(bounds.graph), Double.POSITIVE_INFINITY));

    static final FigureTerm COST =
            new FigureTerm(Figure.COST, FigureTerm::prices, bounds -> bounds.ofNodeCosts(Figure.COST));

    static final FigureTerm CROSS_RACK_TRAFFIC = new FigureTerm(
            Figure.CROSS_RACK_TRAFFIC,
            (graph, table) -> crossRackBytes(graph, table, Figure.CROSS_RACK_TRAFFIC, 1),
            bounds -> SumBounds.traffic(bounds.best, true));

    /** It reads only what the latency and the rules declare. */
    static final FigureTerm THROUGHPUT =
            new FigureTerm(Figure.THROUGHPUT, (graph, table) -> {}, bounds -> StrainBound.of(bounds.best));

    /** From a price for 10^9 bytes to that of a byte a second for an hour. */
    private static final double HOURLY_GIGABYTES = 3600 / 1e9;

    /** The cost of an hour, for a placement whose score need not hold it. */
    public static double cost(Loads loads, double crossRackTraffic) {
        Graph graph = loads.graph;
        double rent = IntStream.range(0, graph.nodes.count)
                .filter(loads::isOn)
                .mapToDouble(node -> graph.nodes.declaration[node].pricePerHour())
                .sum();
        return rent
                + crossRackTraffic * HOURLY_GIGABYTES * graph.problem.cluster().crossRackPricePerGB();
    }

    @Override
    public void compile(Graph graph, Dimensions.Builder table) {
        table.figure(figure);
        costs.compile(graph, table);
    }

    /**
     * Path lengths are not sums by node, so they have no row. This declares what the time of a vertex depends on; {@link
     * Symmetry} knows the network.
     */
    private static void times(Graph graph, Dimensions.Builder table) {
        Nodes nodes = graph.nodes;
        Operators operators = graph.operators;
        table.distinguishNodes(
                node -> List.of(nodes.speed[node], nodes.cores[node], DoubleArrayList.wrap(nodes.frequency[node])));
        table.distinguishOperators(o -> List.of(
                operators.applicationOf[o],
                operators.declaration[o].work(),
                operators.declaration[o].costs(),
                operators.declaration[o].waitTime(),
                operators.declaration[o].concurrency()));
        for (int operator = 0; operator < operators.count; operator++) {
            int vertex = operators.firstVertex[operator];
            if (!operators.declaration[operator].costs().isEmpty()) {
                table.distinguishNodes(node -> graph.service(vertex, node));
            }
        }
    }

    /** idlePower + (maxPower - idlePower) min(1, load / cores), for a node that is on. */
    private static void power(Graph graph, Dimensions.Builder table) {
        Nodes nodes = graph.nodes;
        table.cost(new NodeCost(
                Figure.POWER, nodes.staysOn, nodes.idlePower, table.cpu(), nodes.loadPower, nodes.cores, 1));
    }

    private static void nodesUsed(Graph graph, Dimensions.Builder table) {
        table.fixedCost(Figure.NODES_USED, new boolean[graph.nodes.count], node -> 1);
    }

    private static void prices(Graph graph, Dimensions.Builder table) {
        table.fixedCost(Figure.COST, graph.nodes.staysOn, node -> graph.nodes.declaration[node].pricePerHour());
        crossRackBytes(
                graph,
                table,
                Figure.COST,
                HOURLY_GIGABYTES * graph.problem.cluster().crossRackPricePerGB());
    }

    private static void crossRackBytes(Graph graph, Dimensions.Builder table, Figure figure, double price) {
        if (price > 0 && graph.flows && graph.network.rackCount > 1) {
            // Most jobs can keep to one rack, so a small part of all bytes is typical.
            double typical = graph.allBytes() / 16;
            table.tally(TallyRow.of(() -> new CrossRackBytes(graph), vertex -> true, typical, 0)
                    .asPartOf(List.of(figure), price));
        }
    }
}
