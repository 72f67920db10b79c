package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;

/**
 * For each bundle, the latest that anything from one of its ends reaches a node, without a look at every edge.
 *
 * <p>All nodes of a zone are equally far from any other node, so per zone only the latest value matters, and the latest
 * on a second node for when the first is the asking node itself. A summary is built when first read after
 * {@link #invalidate}, in time linear in that end of the bundle; a reading is linear in the zones it occupies.
 */
public final class BundleArrivals {
    private static final int NO_SLOT = -1;

    private final Network network;
    private final boolean ofSenders;
    private final int[] nodeOf;
    private final double[] values;

    /** The slots of bundle b start at {@code firstSlot[b]}, and {@code filled[b]} are in use; negative if stale. */
    private final int[] firstSlot;

    private final int[] filled;
    private final int[] leader;
    private final double[] leading;
    private final int[] runnerUp;
    private final double[] following;
    private final int[] slotOfZone;

    /** Summarises {@code values} (finishes of senders, or tails of receivers) over the vertices that have a node. */
    public BundleArrivals(Graph graph, boolean ofSenders, int[] nodeOf, double[] values) {
        network = graph.network;
        this.ofSenders = ofSenders;
        this.nodeOf = nodeOf;
        this.values = values;
        firstSlot = new int[graph.bundles.length];
        filled = new int[graph.bundles.length];
        int slots = 0;
        for (Bundle bundle : graph.bundles) {
            firstSlot[bundle.index] = slots;
            slots += Math.min(
                    network.zoneCount,
                    ofSenders ? bundle.endSender - bundle.firstSender : bundle.endReceiver - bundle.firstReceiver);
        }
        leader = new int[slots];
        leading = new double[slots];
        runnerUp = new int[slots];
        following = new double[slots];
        slotOfZone = new int[network.zoneCount];
        Arrays.fill(slotOfZone, NO_SLOT);
        Arrays.fill(filled, -1);
    }

    /** Notes that a value or a node at this end of the bundle has changed. Returns whether that is news. */
    public boolean invalidate(Bundle bundle) {
        boolean wasFresh = filled[bundle.index] >= 0;
        filled[bundle.index] = -1;
        return wasFresh;
    }

    public void invalidateAll() {
        Arrays.fill(filled, -1);
    }

    /** The greatest value plus transfer time between this end of the bundle and a node; 0 for feedback. */
    public double latest(Bundle bundle, int node) {
        if (bundle.feedback) {
            return 0;
        }
        if (filled[bundle.index] < 0) {
            summarise(bundle);
        }
        double latest = 0;
        for (int slot = firstSlot[bundle.index], end = slot + filled[bundle.index]; slot < end; slot++) {
            double reached = leading[slot] + network.transfer(bundle.size, leader[slot], node);
            if (leader[slot] == node && runnerUp[slot] != Loads.NOWHERE) {
                reached = Math.max(reached, following[slot] + network.transfer(bundle.size, runnerUp[slot], node));
            }
            latest = reached > latest ? reached : latest;
        }
        return latest;
    }

    private void summarise(Bundle bundle) {
        int first = firstSlot[bundle.index];
        int end = first;
        int endVertex = ofSenders ? bundle.endSender : bundle.endReceiver;
        for (int vertex = ofSenders ? bundle.firstSender : bundle.firstReceiver; vertex < endVertex; vertex++) {
            int node = nodeOf[vertex];
            if (node == Loads.NOWHERE) {
                continue;
            }
            int zone = network.zoneOf[node];
            if (slotOfZone[zone] == NO_SLOT) {
                slotOfZone[zone] = end;
                leader[end] = node;
                leading[end] = values[vertex];
                runnerUp[end++] = Loads.NOWHERE;
            } else {
                enter(slotOfZone[zone], node, values[vertex]);
            }
        }
        for (int slot = first; slot < end; slot++) {
            slotOfZone[network.zoneOf[leader[slot]]] = NO_SLOT;
        }
        filled[bundle.index] = end - first;
    }

    private void enter(int slot, int node, double value) {
        if (node == leader[slot]) {
            leading[slot] = Math.max(leading[slot], value);
        } else if (value > leading[slot]) {
            runnerUp[slot] = leader[slot];
            following[slot] = leading[slot];
            leader[slot] = node;
            leading[slot] = value;
        } else if (runnerUp[slot] == Loads.NOWHERE || value > following[slot]) {
            runnerUp[slot] = node;
            following[slot] = value;
        }
    }
}
