package dev.slackline.internal.search.exact;

import static dev.slackline.internal.bound.BestCase.LENIENCE;

import dev.slackline.internal.graph.Adjacency;
import dev.slackline.internal.graph.Dimension;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The bandwidth that the nodes are certain to need. {@link dev.slackline.internal.state.Loads} counts an unplaced partner as remote;
 * here it is remote only once it can no longer come to the same node.
 */
final class BandwidthPropagator {
    private final Domains domains;
    private final ExpandedProblem problem;

    /** By slot. */
    private final double[] sent;

    private final double[] received;
    private final boolean anyTooThin;

    BandwidthPropagator(Domains domains) {
        this.domains = domains;
        problem = domains.problem;
        sent = new double[problem.width];
        received = new double[problem.width];
        double allBytes = problem.graph.allBytes();
        anyTooThin = !fits(slot -> allBytes, slot -> allBytes);
    }

    /** False if some node must send or receive more than it can. */
    boolean suffice() {
        if (!anyTooThin) {
            return true;
        }
        Arrays.fill(sent, 0);
        Arrays.fill(received, 0);
        Adjacency edges = problem.recipients;
        for (int vertex = 0; vertex < problem.vertexCount; vertex++) {
            int from = domains.slotOf[vertex];
            for (int arc = edges.first[vertex]; arc < edges.first[vertex + 1]; arc++) {
                int to = domains.slotOf[edges.partner[arc]];
                if (from != Domains.UNPLACED && !domains.allows(edges.partner[arc], from)) {
                    sent[from] += edges.flow[arc];
                }
                if (to != Domains.UNPLACED && !domains.allows(vertex, to)) {
                    received[to] += edges.flow[arc];
                }
            }
        }
        return fits(slot -> sent[slot], slot -> received[slot]);
    }

    private boolean fits(IntToDoubleFunction sentBy, IntToDoubleFunction receivedBy) {
        for (Dimension row : problem.graph.dimensions.traffic) {
            for (int slot = 0; slot < problem.width; slot++) {
                double used = row.ofTraffic(sentBy.applyAsDouble(slot), receivedBy.applyAsDouble(slot), 0);
                if (used > row.capacity[problem.slots.node[slot]] * LENIENCE) {
                    return false;
                }
            }
        }
        return true;
    }
}
