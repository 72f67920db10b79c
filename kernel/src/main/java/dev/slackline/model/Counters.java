package dev.slackline.model;

/**
 * What one instance did in a window of time. A figure that is not known is NaN. One below 0 is the difference of a
 * counter that restarted, and the instance then counts as not measured. Immutable.
 */
public final class Counters {
    private final Instance instance;
    private final String node;
    private final double seconds;
    private final double tuplesIn;
    private final double tuplesOut;
    private final double bytesOut;
    private final double busySeconds;
    private final double cpuSeconds;
    private final double stateBytes;

    /** Takes what the methods of these names return. */
    public Counters(
            Instance instance,
            String node,
            double seconds,
            double tuplesIn,
            double tuplesOut,
            double bytesOut,
            double busySeconds,
            double cpuSeconds,
            double stateBytes) {
        this.instance = instance;
        this.node = node;
        this.seconds = seconds;
        this.tuplesIn = tuplesIn;
        this.tuplesOut = tuplesOut;
        this.bytesOut = bytesOut;
        this.busySeconds = busySeconds;
        this.cpuSeconds = cpuSeconds;
        this.stateBytes = stateBytes;
    }

    /** The instance that counted. */
    public Instance instance() {
        return instance;
    }

    /** The id of the node that ran it. */
    public String node() {
        return node;
    }

    /** The window's length. */
    public double seconds() {
        return seconds;
    }

    /** May be 0 for a source, whose rate is then that of its {@link #tuplesOut}. */
    public double tuplesIn() {
        return tuplesIn;
    }

    /** Counts a tuple once, however many streams carry it. */
    public double tuplesOut() {
        return tuplesOut;
    }

    /** The size of the {@link #tuplesOut} in all. */
    public double bytesOut() {
        return bytesOut;
    }

    /** Time spent on tuples, computing or waiting for something outside. */
    public double busySeconds() {
        return busySeconds;
    }

    /** The part of the busy time that was on a core. */
    public double cpuSeconds() {
        return cpuSeconds;
    }

    /** The size of its state at the window's end. */
    public double stateBytes() {
        return stateBytes;
    }
}
