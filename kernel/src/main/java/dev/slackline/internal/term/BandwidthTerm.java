package dev.slackline.internal.term;

import static dev.slackline.internal.bound.BestCase.LENIENCE;
import static dev.slackline.internal.term.Wording.number;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.bound.ContractedSets;
import dev.slackline.internal.bound.VertexSizes;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimension.Remote;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Edges;
import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import java.util.Arrays;
import java.util.Optional;

/** What a node sends, and what it receives, each stay within its {@code bandwidth}. */
final class BandwidthTerm extends CapacityTerm {
    BandwidthTerm() {
        super(Rule.BANDWIDTH);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows && Arrays.stream(graph.network.bandwidth).anyMatch(Double::isFinite);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        table.traffic("send", rule, graph.network.bandwidth, new Remote(1, 0, 0));
        table.traffic("receive", rule, graph.network.bandwidth, new Remote(0, 1, 0));
    }

    @Override
    protected String unit(Graph graph, Dimension row, int at) {
        return "bytes a second to " + row.name;
    }

    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        double[] bandwidth = bounds.graph.network.bandwidth;
        return heavyEdges(bounds.best, Arrays.stream(bandwidth).max().orElseThrow())
                .or(() -> {
                    double available = Arrays.stream(bounds.best.usableNodes)
                            .mapToDouble(node -> bandwidth[node])
                            .sum();
                    double needed = bounds.graph.allBytes() <= available ? 0 : bounds.of(Figure.TRAFFIC);
                    return needed <= available * LENIENCE
                            ? Optional.empty()
                            : Optional.of("at least " + number(needed)
                                    + " bytes a second must pass between nodes, which can send "
                                    + number(available) + " in all; it takes " + number(needed / available)
                                    + " times the bandwidth, or larger nodes.");
                });
    }

    /** An edge above the widest line must be local, so all that such edges join must fit on one node. */
    static Optional<String> heavyEdges(BestCase best, double widest) {
        Graph graph = best.graph;
        Edges edges = graph.edges;
        if (Arrays.stream(edges.bytes).allMatch(bytes -> bytes <= widest * LENIENCE)) {
            return Optional.empty();
        }
        ContractedSets groups = new ContractedSets(new VertexSizes(best));
        for (int edge = 0; edge < edges.count; edge++) {
            if (edges.bytes[edge] > widest * LENIENCE
                    && groups.merge(edges.source[edge], edges.target[edge])
                    && groups.nodesNeeded(edges.source[edge]) > 1) {
                return Optional.of("an instance of " + Wording.operators(graph, graph.operatorOf[edges.source[edge]])
                        + " sends " + number(edges.bytes[edge]) + " bytes a second to one of "
                        + Wording.operators(graph, graph.operatorOf[edges.target[edge]])
                        + ", no line carries more than " + number(widest)
                        + ", and no node holds all that such streams join; it takes that much bandwidth, a larger"
                        + " node or more parallelism.");
            }
        }
        return Optional.empty();
    }
}
