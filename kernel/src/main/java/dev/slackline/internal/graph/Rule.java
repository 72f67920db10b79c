package dev.slackline.internal.graph;

import dev.slackline.internal.util.Tolerance;

/** A hard constraint. Those of a problem are {@link Dimensions#rules}, so code that means all rules loops over those. */
public final class Rule {
    public static final Rule ELIGIBILITY = new Rule(0, "eligibility", Kind.INSTANCE);
    public static final Rule RESOURCE = new Rule(1, "resource", Kind.CAPACITY);
    public static final Rule THREAD = new Rule(2, "thread", Kind.INSTANCE);
    public static final Rule CPU = new Rule(3, "cpu", Kind.CAPACITY);
    public static final Rule BANDWIDTH = new Rule(4, "bandwidth", Kind.CAPACITY);
    public static final Rule LINK = new Rule(5, "link", Kind.CAPACITY);
    public static final Rule RACK_LINK = new Rule(6, "rackLink", Kind.TALLY);
    public static final Rule MAX_PER_NODE = new Rule(7, "maxPerNode", Kind.COUNT);
    public static final Rule MAX_PER_RACK = new Rule(8, "maxPerRack", Kind.COUNT);
    public static final Rule RACK_SKEW = new Rule(9, "rackSkew", Kind.COUNT);
    public static final Rule TOGETHER = new Rule(10, "together", Kind.COUNT);
    public static final Rule APART = new Rule(11, "apart", Kind.COUNT);
    public static final Rule APART_RACKS = new Rule(12, "apartRacks", Kind.COUNT);
    public static final Rule MAX_LATENCY = new Rule(13, "maxLatency", Kind.SERVICE_LEVEL);
    public static final Rule MIN_THROUGHPUT = new Rule(14, "minThroughput", Kind.SERVICE_LEVEL);

    /** How many constants there are. A problem's own rules take the ranks from here on. */
    public static final int BUILT_IN = 15;

    /** Past this ratio all overflows count alike, which keeps their sums finite. */
    private static final double WORST_OVERFLOW = 1e6;

    public enum Kind {
        /** Depends on one instance and its node alone. */
        INSTANCE,
        /** Broken by the overflow of a {@link Dimension}. */
        CAPACITY,
        /** Counts instances of some operators by node or rack. */
        COUNT,
        /** Broken while a {@link Tally} is above 0. */
        TALLY,
        /** A limit on an application, which only a complete placement decides. */
        SERVICE_LEVEL
    }

    /** The name in results. */
    public final String label;

    /** Its index in arrays by rule. Ask {@link #kind}, and never compare ranks, to tell what sort of rule it is. */
    public final int rank;

    public final Kind kind;

    public Rule(int rank, String label, Kind kind) {
        this.rank = rank;
        this.label = label;
        this.kind = kind;
    }

    /** r (1 + r) for r = (needed - available) / available, or 0. Convex, so two small overflows beat one of their sum. */
    public static double overflow(double needed, double available) {
        return overflow(needed, available, available);
    }

    /** As {@link #overflow(double, double)}, with r = (needed - available) / unit. */
    static double overflow(double needed, double available, double unit) {
        if (!Tolerance.exceeds(needed, available)) {
            return 0;
        }
        double ratio = Math.min((needed - available) / unit, WORST_OVERFLOW);
        return ratio * (1 + ratio);
    }

    @Override
    public String toString() {
        return label;
    }
}
