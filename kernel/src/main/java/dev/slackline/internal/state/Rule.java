package dev.slackline.internal.state;

import dev.slackline.internal.util.Tolerance;
import java.util.List;

/** The limits of the model, gravest first. */
public enum Rule {
    ELIGIBILITY(0, "eligibility"),
    RESOURCE(1, "resource"),
    THREAD(2, "thread"),
    CPU(3, "cpu"),
    BANDWIDTH(4, "bandwidth"),
    LINK(5, "link"),
    MAX_PER_NODE(6, "maxPerNode"),
    MAX_PER_RACK(7, "maxPerRack"),
    TOGETHER(8, "together"),
    APART(9, "apart"),
    MAX_LATENCY(10, "maxLatency"),
    MIN_THROUGHPUT(11, "minThroughput");

    public static final List<Rule> ALL = List.of(values());

    /** Past this ratio all overflows count alike, which keeps their sums finite. */
    private static final double WORST_OVERFLOW = 1e6;

    /** The name in results. */
    public final String label;

    /** Its index in arrays by rule. */
    public final int rank;

    Rule(int rank, String label) {
        this.rank = rank;
        this.label = label;
    }

    /** How badly a limit is exceeded: 0 if it holds, and convex, so that two small overflows beat one of their sum. */
    public static double overflow(double needed, double available) {
        return overflow(needed, available, available);
    }

    /** As {@link #overflow(double, double)}, measured in a unit of the caller's choice. */
    public static double overflow(double needed, double available, double unit) {
        if (!Tolerance.exceeds(needed, available)) {
            return 0;
        }
        double ratio = Math.min((needed - available) / unit, WORST_OVERFLOW);
        return ratio * (1 + ratio);
    }
}
