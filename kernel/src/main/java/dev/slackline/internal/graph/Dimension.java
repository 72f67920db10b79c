package dev.slackline.internal.graph;

import java.util.Arrays;

/**
 * One row of {@link Dimensions}: a quantity that adds up in each place and has a capacity there.
 *
 * <p>Arrays are by node in every scope but {@link Scope#PAIR}, where they are by channel. The nodes of one group repeat
 * its capacity, and {@code Loads.used} gives each of them its total, so a test for room is the same code in both scopes.
 * Only a change to two nodes at once must ask whether they share a {@link #placeOf place}.
 */
public final class Dimension {
    public enum Scope {
        NODE,
        /** Disjoint sets of nodes, such as racks. Nodes that a rule leaves out form a group of infinite capacity. */
        GROUP,
        /** One direction of a link: a channel of the {@link Network}. */
        PAIR
    }

    /** What a vertex adds on its own node. */
    public enum Source {
        /** Its rate times its service there. */
        BUSY,
        /** Its operator's {@link Dimensions#demand}. */
        DEMAND,
        /** Nothing but its remote traffic. */
        TRAFFIC
    }

    /** Its position in {@link Dimensions#all}. */
    public final int index;

    public final String name;

    /** What an overflow breaks. */
    public final Rule rule;

    public final Scope scope;
    public final Source source;

    /** A number under the count of nodes, or of channels, that is equal for those that share one total. */
    public final int[] placeOf;

    /** Infinite where there is no limit. */
    public final double[] capacity;

    /** Whether any capacity is finite. */
    public final boolean limited;

    /**
     * What a byte a second to or from another node adds, and a tuple a second in either direction. For {@link
     * Source#BUSY} that is work, which is divided by the node's speed and frequency.
     */
    public final double perSentByte;

    public final double perReceivedByte;
    public final double perTuple;

    /** Whether any of those three is not 0. */
    public final boolean remote;

    /**
     * Whether placing one more vertex never lowers it, so that a partial placement can be pruned on it. A node counts an
     * unplaced partner as remote, so its traffic can fall; a channel counts only what is placed at both ends.
     */
    public final boolean monotone;

    /** The largest demand of one instance. An overflow is measured in it where the capacity is 0. */
    public final double largestDemand;

    /** The factors of remote traffic; see {@link #perSentByte}. */
    public record Remote(double perSentByte, double perReceivedByte, double perTuple) {
        public static final Remote NONE = new Remote(0, 0, 0);
    }

    Dimension(
            int index,
            String name,
            Rule rule,
            Scope scope,
            Source source,
            int[] placeOf,
            double[] capacity,
            Remote factors,
            double largestDemand) {
        this.index = index;
        this.name = name;
        this.rule = rule;
        this.scope = scope;
        this.source = source;
        this.placeOf = placeOf;
        this.capacity = capacity;
        this.largestDemand = largestDemand;
        limited = Arrays.stream(capacity).anyMatch(Double::isFinite);
        perSentByte = factors.perSentByte;
        perReceivedByte = factors.perReceivedByte;
        perTuple = factors.perTuple;
        remote = !factors.equals(Remote.NONE);
        monotone = !remote || scope == Scope.PAIR;
    }

    /** What so much remote traffic adds. */
    public double ofTraffic(double sentBytes, double receivedBytes, double tuples) {
        return perSentByte * sentBytes + perReceivedByte * receivedBytes + perTuple * tuples;
    }

    /** The excess of {@link #rule} when a node or channel uses so much; 0 if it fits. */
    public double overflow(int at, double used) {
        double room = capacity[at];
        return Rule.overflow(used, room, room > 0 ? room : largestDemand);
    }
}
