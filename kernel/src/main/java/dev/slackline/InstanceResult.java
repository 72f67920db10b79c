package dev.slackline;

import dev.slackline.model.Instance;

/** Where and when one instance runs. Immutable and thread-safe. */
public final class InstanceResult {
    private final Instance instance;
    private final String node;
    private final double start;
    private final double finish;
    private final double slack;
    private final double rate;
    private final double busy;
    private final double fill;

    InstanceResult(
            Instance instance,
            String node,
            double start,
            double finish,
            double slack,
            double rate,
            double busy,
            double fill) {
        this.rate = rate;
        this.busy = busy;
        this.fill = fill;
        this.instance = instance;
        this.node = node;
        this.start = start;
        this.finish = finish;
        this.slack = slack;
    }

    /** Which instance this is. */
    public Instance instance() {
        return instance;
    }

    /** The id of its node. */
    public String node() {
        return node;
    }

    /** Its earliest start (EST), in seconds. */
    public double start() {
        return start;
    }

    /** Its start plus its own time, in seconds. */
    public double finish() {
        return finish;
    }

    /** By how many seconds it could start later without delaying any application: LST less EST. */
    public double slack() {
        return slack;
    }

    /** The tuples a second that it takes in. */
    public double rate() {
        return rate;
    }

    /** The cores that it keeps busy. */
    public double busy() {
        return busy;
    }

    /** The greater of its busy and the share of its concurrency that it holds; the rule {@code thread} limits it. */
    public double fill() {
        return fill;
    }
}
