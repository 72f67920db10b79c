package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimension.Remote;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.graph.Nodes;
import dev.slackline.internal.graph.Rule;
import dev.slackline.model.Problem;
import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rules and figures of the model. */
public final class Terms {
    private Terms() {}

    /** A problem as arrays, with the table of its rules and figures. */
    public static Graph compile(Problem problem) {
        return new Graph(problem, List.<Dimensions.Contributor>of(Terms::rules, Terms::figures));
    }

    private static void rules(Graph graph, Dimensions.Builder table) {
        List.of(
                        Rule.ELIGIBILITY,
                        Rule.RESOURCE,
                        Rule.THREAD,
                        Rule.CPU,
                        Rule.BANDWIDTH,
                        Rule.LINK,
                        Rule.MAX_PER_NODE,
                        Rule.MAX_PER_RACK,
                        Rule.TOGETHER,
                        Rule.APART,
                        Rule.MAX_LATENCY,
                        Rule.MIN_THROUGHPUT)
                .forEach(table::rule);
        Map<String, Int2DoubleMap> demands = new LinkedHashMap<>();
        for (int operator = 0; operator < graph.operators.count; operator++) {
            for (Map.Entry<String, Double> demand :
                    graph.operators.declaration[operator].demands().entrySet()) {
                if (demand.getValue() > 0) {
                    demands.computeIfAbsent(demand.getKey(), name -> new Int2DoubleLinkedOpenHashMap())
                            .put(operator, demand.getValue().doubleValue());
                }
            }
        }
        demands.forEach((name, byOperator) -> table.resource(
                name,
                Rule.RESOURCE,
                Arrays.stream(graph.nodes.declaration)
                        .mapToDouble(node -> node.resources().getOrDefault(name, 0.0))
                        .toArray(),
                byOperator));
        table.busy("cpu", Rule.CPU, graph.nodes.capacity, Remote.NONE);
        table.traffic("send", Rule.BANDWIDTH, graph.network.bandwidth, new Remote(1, 0, 0));
        table.traffic("receive", Rule.BANDWIDTH, graph.network.bandwidth, new Remote(0, 1, 0));
        double[] ofChannel = new double[graph.network.linkEnd.length];
        Arrays.setAll(ofChannel, channel -> graph.network.linkBandwidth[channel >> 1]);
        table.channels("link", Rule.LINK, ofChannel);
    }

    private static void figures(Graph graph, Dimensions.Builder table) {
        List.of(Figure.LATENCY, Figure.MEAN_LATENCY, Figure.POWER, Figure.TRAFFIC, Figure.NODES_USED)
                .forEach(table::figure);
        Nodes nodes = graph.nodes;
        table.cost(new NodeCost(
                Figure.POWER, nodes.staysOn, nodes.idlePower, table.cpu(), nodes.loadPower, nodes.cores, 1));
        table.costPerRemoteByte(Figure.TRAFFIC, 1);
        table.cost(new NodeCost(
                Figure.NODES_USED,
                new boolean[nodes.count],
                nodes.inEveryState(node -> 1),
                table.cpu(),
                nodes.inEveryState(node -> 0),
                nodes.cores,
                0));
    }
}
