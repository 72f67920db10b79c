package dev.slackline.testkit;

/** What a generated problem may use. Shrinking takes features away, so a failing case keeps only those that matter. */
enum Feature {
    EXCLUSIVE,
    CONTENTION,
    VARIABILITY,
    /** Numbers that are not round, and so seldom tie. */
    ODD_NUMBERS,
    APPLICATIONS,
    MAX_LATENCY,
    MIN_THROUGHPUT,
    TOGETHER,
    APART,
    NO_WORK,
    COSTS,
    SELECTIVITY,
    RESOURCES,
    STATE,
    ALLOWED_NODES,
    LABELS,
    MAX_PER_NODE,
    MAX_PER_RACK,
    SHARE,
    GROUPING,
    WEIGHTS,
    FEEDBACK,
    MAX_UTILIZATION,
    RACKS,
    LINKS,
    COUNT,
    SPEED,
    CORES,
    FAILURES,
    BACKGROUND_LOAD,
    BANDWIDTH,
    ALWAYS_ON,
    DRAINING,
    LOWER_STATES,
    WAIT,
    HOT_SHARE,
    APART_RACKS,
    REMOTE_WORK,
    RACK_LINKS,
    PRICES,
    PARALLELISM_RANGE,
    PARTITIONS,
    TOTALS,
    RACK_SKEW;

    /** Whether it does nothing but rule placements out. */
    boolean isLimit() {
        return switch (this) {
            case MAX_LATENCY,
                    MIN_THROUGHPUT,
                    TOGETHER,
                    APART,
                    APART_RACKS,
                    RESOURCES,
                    ALLOWED_NODES,
                    LABELS,
                    MAX_PER_NODE,
                    MAX_PER_RACK,
                    RACK_SKEW,
                    MAX_UTILIZATION,
                    DRAINING -> true;
            default -> false;
        };
    }
}
