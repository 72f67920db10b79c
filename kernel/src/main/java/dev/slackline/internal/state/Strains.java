package dev.slackline.internal.state;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.tally.RackLinkLoads;
import org.jspecify.annotations.Nullable;

/** The greatest used share of any thread, node or line in some {@link Loads}, and the throughput that it allows. */
public final class Strains {
    private final Loads loads;
    private final Graph graph;
    private final NodeChange noChange;

    /** By node: the last call of {@link #ofApplication} that has looked at it. */
    private final long[] seenIn;

    private long round;

    Strains(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        noChange = new NodeChange(graph);
        seenIn = new long[graph.nodes.count];
    }

    /** The most tuples a second that an application could take; infinite if it has no rate or strains nothing. */
    public double maxThroughput(int application) {
        return maxThroughput(application, ofApplication(application));
    }

    /** As {@link #maxThroughput(int)}, if the application had this strain. */
    public double maxThroughput(int application, double strain) {
        return graph.offered[application] == 0 || strain == 0
                ? Double.POSITIVE_INFINITY
                : Math.min(Double.MAX_VALUE, graph.offered[application] / strain);
    }

    /** The application must be wholly placed. Linear in its vertices. */
    public double ofApplication(int application) {
        double strain = 0;
        round++;
        for (int vertex = graph.firstVertexOf[application]; vertex < graph.firstVertexOf[application + 1]; vertex++) {
            int node = loads.nodeOf[vertex];
            strain = Math.max(strain, graph.fill(vertex, loads.service[vertex]));
            if (seenIn[node] != round) {
                seenIn[node] = round;
                strain = Math.max(strain, ofNode(node));
            }
        }
        return strain;
    }

    /** Of a node's cores, its bandwidth and links, and its rack's links. */
    public double ofNode(int node) {
        noChange.reset(node);
        RackLinkLoads rackLinks = loads.tallies.rackLinks;
        return Math.max(after(noChange, null), rackLinks == null ? 0 : rackLinks.strain(graph.network.rackOf[node]));
    }

    /** Of a node and its links after a change to it, and to the bytes a second over each channel. */
    public double after(NodeChange change, double @Nullable [] moreOverChannel) {
        int node = change.node;
        double strain = loads.usedAfter(graph.dimensions.cpu, change) / graph.nodes.reliableCores[node];
        for (Dimension row : graph.dimensions.traffic) {
            strain = Math.max(strain, loads.usedAfter(row, change) / row.capacity[node]);
        }
        return Math.max(strain, loads.traffic.linkStrain(node, moreOverChannel));
    }
}
