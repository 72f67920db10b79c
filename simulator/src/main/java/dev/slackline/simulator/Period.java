package dev.slackline.simulator;

import dev.slackline.simulator.engine.FlowTotals;
import dev.slackline.simulator.engine.Snapshot;
import java.util.OptionalDouble;

/** The figures of all applications and nodes together, over one span of a run. Immutable. */
public final class Period {
    private final Snapshot first;
    private final Snapshot last;

    Period(Snapshot first, Snapshot last) {
        this.first = first;
        this.last = last;
    }

    /** Its start, in seconds from the start of the run. */
    public double start() {
        return first.time();
    }

    /** Its end, in seconds from the start of the run. */
    public double end() {
        return last.time();
    }

    /** Tuples a second that came from outside. */
    public double offered() {
        return perSecond((double) (last.offered() - first.offered()));
    }

    /** The sum of the applications' {@link ApplicationFigures#throughput()}, in tuples a second. */
    public double throughput() {
        return perSecond(last.flow().since(first.flow()).completed());
    }

    /** The mean age in seconds of the tuples that left any sink; empty if none did. */
    public OptionalDouble meanLatency() {
        FlowTotals flow = last.flow().since(first.flow());
        return flow.delivered() == 0 ? OptionalDouble.empty() : OptionalDouble.of(flow.meanAge());
    }

    /** The cluster's mean power, in watts. */
    public double power() {
        return perSecond(last.usage().joules() - first.usage().joules());
    }

    /** The mean number of nodes that were on. */
    public double nodesOn() {
        return perSecond(secondsOn());
    }

    /** The mean utilization of the nodes that were on, from 0 to 1. */
    public double utilization() {
        return secondsOn() == 0
                ? 0
                : (last.usage().secondsFull() - first.usage().secondsFull()) / secondsOn();
    }

    /** How many times an instance was moved, from the start of this span up to but not at its end. */
    public long moves() {
        return last.moves() - first.moves();
    }

    private double secondsOn() {
        return last.usage().secondsOn() - first.usage().secondsOn();
    }

    private double perSecond(double amount) {
        return end() == start() ? 0 : amount / (end() - start());
    }
}
