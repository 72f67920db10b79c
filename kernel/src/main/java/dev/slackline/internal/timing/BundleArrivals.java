package dev.slackline.internal.timing;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * For each bundle, the latest that anything from one of its ends reaches a node, without a look at every edge.
 *
 * <p>All nodes of a zone are equally far from any other node, so per zone only the greatest value matters (the leader's),
 * and the greatest on a second node (the runner-up's) for when the leader is on the asking node itself. A summary is built
 * when first read after {@link #invalidate}, in time linear in that end of the bundle; a reading is linear in the zones it
 * occupies.
 */
public final class BundleArrivals {
    private static final int NONE = -1;

    private final Network network;
    private final boolean ofSenders;
    private final int[] nodeOf;
    private final double[] values;

    /** Bundle b has a slot per occupied zone from {@code firstSlot[b]} on, {@code filled[b]} in all; negative if stale. */
    private final int[] firstSlot;

    private final int[] filled;

    /** By slot: the leader, its node and its value, and the runner-up (or {@link #NONE}) and its value. */
    private final int[] leader;

    private final int[] leaderNode;
    private final double[] leading;
    private final int[] runnerUp;
    private final double[] following;

    /** The slot of vertex v in bundle b is at {@code memberOffset[b] + v}. */
    private final int[] slotOfMember;

    private final int[] memberOffset;
    private final int[] slotOfZone;

    /** Summarises {@code values} (finishes of senders, or tails of receivers) over the vertices that have a node. */
    public BundleArrivals(Graph graph, boolean ofSenders, int[] nodeOf, double[] values) {
        network = graph.network;
        this.ofSenders = ofSenders;
        this.nodeOf = nodeOf;
        this.values = values;
        firstSlot = new int[graph.bundles.length];
        memberOffset = new int[graph.bundles.length];
        filled = new int[graph.bundles.length];
        int slots = 0;
        int members = 0;
        for (Bundle bundle : graph.bundles) {
            firstSlot[bundle.index] = slots;
            memberOffset[bundle.index] = members - firstMember(bundle);
            int count = bundle.feedback ? 0 : endMember(bundle) - firstMember(bundle);
            slots += Math.min(network.zoneCount, count);
            members += count;
        }
        leader = new int[slots];
        leaderNode = new int[slots];
        leading = new double[slots];
        runnerUp = new int[slots];
        following = new double[slots];
        slotOfMember = new int[members];
        slotOfZone = new int[network.zoneCount];
        Arrays.fill(slotOfZone, NONE);
        Arrays.fill(filled, -1);
    }

    /** Notes that a value or a node at this end of the bundle has changed. Returns whether the summary was fresh. */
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
            double reached = leading[slot] + network.transfer(bundle.size, leaderNode[slot], node);
            if (leaderNode[slot] == node && runnerUp[slot] != NONE) {
                double other = following[slot] + network.transfer(bundle.size, nodeOf[runnerUp[slot]], node);
                reached = other > reached ? other : reached;
            }
            latest = reached > latest ? reached : latest;
        }
        return latest;
    }

    /** The node with the greatest value in a zone, or {@link Loads#NOWHERE}. The summary must be fresh. */
    public int leadingNode(Bundle bundle, int zone) {
        for (int slot = firstSlot[bundle.index], end = slot + filled[bundle.index]; slot < end; slot++) {
            if (network.zoneOf[leaderNode[slot]] == zone) {
                return leaderNode[slot];
            }
        }
        return Loads.NOWHERE;
    }

    /**
     * Summarises new values, on the same nodes, that exceed those of {@code present} by at most {@code gain}. Asks only for
     * the values that could matter; {@code newValue} may revise other bundles meanwhile. All vertices must have a node.
     */
    public void revise(Bundle bundle, BundleArrivals present, IntToDoubleFunction newValue, double gain) {
        if (present.filled[bundle.index] < 0) {
            present.summarise(bundle);
        }
        filled[bundle.index] = present.filled[bundle.index];
        boolean settled = gain == 0;
        for (int slot = firstSlot[bundle.index], end = slot + filled[bundle.index]; slot < end; slot++) {
            open(slot, present.leader[slot], newValue.applyAsDouble(present.leader[slot]));
            if (present.runnerUp[slot] != NONE) {
                enter(slot, present.runnerUp[slot], newValue.applyAsDouble(present.runnerUp[slot]));
            }
            settled &= leading[slot] >= present.leading[slot] && following[slot] >= present.following[slot];
        }
        if (settled) {
            return;
        }
        int offset = memberOffset[bundle.index];
        for (int vertex = firstMember(bundle), end = endMember(bundle); vertex < end; vertex++) {
            int slot = present.slotOfMember[offset + vertex];
            double toBeat = nodeOf[vertex] == leaderNode[slot] ? leading[slot] : following[slot];
            if (Paths.isLonger(values[vertex] + gain, toBeat)) {
                enter(slot, vertex, newValue.applyAsDouble(vertex));
            }
        }
    }

    private void summarise(Bundle bundle) {
        summarise(bundle, firstMember(bundle), endMember(bundle));
    }

    /** Summarises a range of the values in the place of the bundle's members. It must be no longer than theirs. */
    public void summarise(Bundle bundle, int firstValue, int endValue) {
        int first = firstSlot[bundle.index];
        int end = first;
        int offset = memberOffset[bundle.index] + firstMember(bundle) - firstValue;
        for (int vertex = firstValue; vertex < endValue; vertex++) {
            int node = nodeOf[vertex];
            if (node == Loads.NOWHERE) {
                continue;
            }
            int zone = network.zoneOf[node];
            if (slotOfZone[zone] == NONE) {
                slotOfZone[zone] = end;
                open(end++, vertex, values[vertex]);
            } else {
                enter(slotOfZone[zone], vertex, values[vertex]);
            }
            slotOfMember[offset + vertex] = slotOfZone[zone];
        }
        for (int slot = first; slot < end; slot++) {
            slotOfZone[network.zoneOf[leaderNode[slot]]] = NONE;
        }
        filled[bundle.index] = end - first;
    }

    private void open(int slot, int vertex, double value) {
        leader[slot] = vertex;
        leaderNode[slot] = nodeOf[vertex];
        leading[slot] = value;
        runnerUp[slot] = NONE;
        following[slot] = Double.NEGATIVE_INFINITY;
    }

    private void enter(int slot, int vertex, double value) {
        boolean onLeaderNode = nodeOf[vertex] == leaderNode[slot];
        if (value > leading[slot]) {
            if (!onLeaderNode) {
                runnerUp[slot] = leader[slot];
                following[slot] = leading[slot];
            }
            leader[slot] = vertex;
            leaderNode[slot] = nodeOf[vertex];
            leading[slot] = value;
        } else if (!onLeaderNode && value > following[slot]) {
            runnerUp[slot] = vertex;
            following[slot] = value;
        }
    }

    private int firstMember(Bundle bundle) {
        return ofSenders ? bundle.firstSender : bundle.firstReceiver;
    }

    private int endMember(Bundle bundle) {
        return ofSenders ? bundle.endSender : bundle.endReceiver;
    }
}
