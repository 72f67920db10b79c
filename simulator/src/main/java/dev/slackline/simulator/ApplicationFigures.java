package dev.slackline.simulator;

/**
 * What was measured of one application after the warm-up. The latencies are NaN if no tuple left a sink. For one pass of a
 * task graph all three are its last finish, and the throughput is one pass in that time. Immutable.
 */
public final class ApplicationFigures {
    private final String id;
    private final double meanLatency;
    private final double p50;
    private final double p99;
    private final double throughput;

    ApplicationFigures(String id, double meanLatency, double p50, double p99, double throughput) {
        this.id = id;
        this.meanLatency = meanLatency;
        this.p50 = p50;
        this.p99 = p99;
        this.throughput = throughput;
    }

    /** The application's id. */
    public String id() {
        return id;
    }

    /** The mean age in seconds of the tuples that left its sinks. */
    public double meanLatency() {
        return meanLatency;
    }

    /** Their median age in seconds, within 0.4%. */
    public double p50() {
        return p50;
    }

    /** The age in seconds that 99% of them did not pass, within 0.4%. */
    public double p99() {
        return p99;
    }

    /** Tuples from outside that were processed with all their offspring, a second. At best it is the offered rate. */
    public double throughput() {
        return throughput;
    }
}
