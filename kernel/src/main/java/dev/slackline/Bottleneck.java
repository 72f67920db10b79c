package dev.slackline;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.tally.RackLinkLoads;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Instance;
import java.util.Optional;

/** The fullest thread, node or line of an application, which gives its strain. Immutable and thread-safe. */
public final class Bottleneck {
    private final String rule;
    private final double share;
    private final Optional<String> node;
    private final Optional<Instance> instance;

    private Bottleneck(Rule rule, double share, Optional<String> node, Optional<Instance> instance) {
        this.rule = rule.label;
        this.share = share;
        this.node = node;
        this.instance = instance;
    }

    /** Absent if the application strains nothing. Of equal shares, a thread's counts. */
    static Optional<Bottleneck> of(Loads loads, int application, double strain) {
        Graph graph = loads.graph;
        int first = graph.firstVertexOf[application];
        int end = strain == 0 ? first : graph.firstVertexOf[application + 1];
        for (int vertex = first; vertex < end; vertex++) {
            if (!Tolerance.exceeds(strain, graph.fill(vertex, loads.service[vertex]))) {
                return Optional.of(
                        new Bottleneck(Rule.THREAD, strain, Optional.empty(), Optional.of(graph.instance(vertex))));
            }
        }
        for (int vertex = first; vertex < end; vertex++) {
            int node = loads.nodeOf[vertex];
            if (loads.strains.ofNode(node) == strain) {
                return Optional.of(new Bottleneck(
                        fullestAt(loads, node, strain), strain, Optional.of(graph.nodes.id(node)), Optional.empty()));
            }
        }
        return Optional.empty();
    }

    private static Rule fullestAt(Loads loads, int node, double strain) {
        Graph graph = loads.graph;
        if (!Tolerance.exceeds(strain, loads.load(node) / graph.nodes.reliableCores[node])) {
            return Rule.CPU;
        }
        for (Dimension row : graph.dimensions.traffic) {
            if (!Tolerance.exceeds(strain, loads.used(row, node) / row.capacity[node])) {
                return row.rule;
            }
        }
        RackLinkLoads rackLinks = loads.tallies.rackLinks;
        return rackLinks != null && rackLinks.strain(graph.network.rackOf[node]) == strain ? Rule.RACK_LINK : Rule.LINK;
    }

    /** One of {@code thread}, {@code cpu}, {@code bandwidth}, {@code link} and {@code rackLink}. */
    public String rule() {
        return rule;
    }

    /** How much of it is in use; at 1 it is saturated. */
    public double share() {
        return share;
    }

    /** The node, or one at the end of the link; absent for a thread. */
    public Optional<String> node() {
        return node;
    }

    /** The instance, for a thread. */
    public Optional<Instance> instance() {
        return instance;
    }

    @Override
    public String toString() {
        return rule + " of "
                + instance.map(each -> each.operator() + "#" + each.index())
                        .or(() -> node)
                        .orElseThrow();
    }
}
