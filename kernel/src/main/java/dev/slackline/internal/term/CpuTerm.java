package dev.slackline.internal.term;

import static dev.slackline.internal.term.Wording.number;
import static dev.slackline.internal.term.Wording.quote;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimension.Remote;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Cluster;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A node's load, remote work included, stays within {@code maxUtilization} of the cores that can be counted on. */
final class CpuTerm extends CapacityTerm {
    CpuTerm() {
        super(Rule.CPU);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows
                || IntStream.range(0, graph.nodes.count)
                        .anyMatch(node -> Tolerance.exceeds(graph.nodes.background[node], graph.nodes.capacity[node]));
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        Cluster cluster = graph.problem.cluster();
        double perByte = cluster.remoteWorkPerByte();
        table.busy("cpu", rule, graph.nodes.capacity, new Remote(perByte, perByte, cluster.remoteWorkPerTuple()));
        table.distinguishNodes(node -> graph.nodes.background[node]);
    }

    @Override
    protected String unit(Graph graph, Dimension row, int at) {
        return "usable cores";
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        BestCase best = bounds.best;
        return first(best.graph.operators.count, operator -> tooLarge(best, operator))
                .or(() -> ShortageProof.of(best, best::demand, best::room, "usable cores of speed 1"));
    }

    /** Whether no eligible node has the cores and the resources for the busiest instance at once. */
    private static Optional<String> tooLarge(BestCase best, int operator) {
        Graph graph = best.graph;
        int vertex = graph.operators.greatestInstance(operator, instance -> graph.rate[instance]);
        if (best.fitOnOneNode(vertex)) {
            return Optional.empty();
        }
        String needs = Arrays.stream(graph.dimensions.demanded[operator])
                .map(row -> number(graph.dimensions.demand(operator, row)) + " of " + quote(row.name) + " and ")
                .collect(Collectors.joining());
        return Optional.of(
                "no eligible node has the " + needs + number(best.busy(vertex)) + " free cores that an instance of "
                        + Wording.operators(graph, operator) + " needs; add one that has.");
    }
}
