package dev.slackline.internal.state;

/** What an objective can minimise, in the default order. */
public enum Figure {
    LATENCY("latency"),
    MEAN_LATENCY("meanLatency"),
    /** The energy in exclusive timing. */
    POWER("power"),
    TRAFFIC("traffic"),
    NODES_USED("nodesUsed");

    public final String label;

    Figure(String label) {
        this.label = label;
    }
}
