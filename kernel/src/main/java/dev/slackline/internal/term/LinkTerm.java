package dev.slackline.internal.term;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.graph.Rule;
import java.util.Arrays;
import java.util.Optional;

/** What passes over a link in each direction stays within its {@code bandwidth}. */
final class LinkTerm extends CapacityTerm {
    LinkTerm() {
        super(Rule.LINK);
    }

    @Override
    protected boolean applies(Graph graph) {
        return graph.flows && Arrays.stream(graph.network.linkBandwidth).anyMatch(Double::isFinite);
    }

    @Override
    protected void addTo(Graph graph, Dimensions.Builder table) {
        double[] capacity = new double[graph.network.linkEnd.length];
        Arrays.setAll(capacity, channel -> graph.network.linkBandwidth[channel >> 1]);
        table.channels("link", rule, capacity);
    }

    @Override
    protected String unit(Graph graph, Dimension row, int channel) {
        return "bytes a second on its link to " + Wording.node(graph, graph.network.linkEnd[channel ^ 1]);
    }

    /** Links limit an edge wherever it goes only if every pair of nodes has one. */
    @Override
    protected Optional<String> proveInfeasible(Bounds bounds) {
        Network network = bounds.graph.network;
        long nodes = bounds.graph.nodes.count;
        return network.linkEnd.length == nodes * (nodes - 1)
                ? BandwidthTerm.heavyEdges(
                        bounds.best, Arrays.stream(network.linkBandwidth).max().orElseThrow())
                : Optional.empty();
    }
}
