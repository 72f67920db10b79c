package dev.slackline.model;

/** A lower DVFS state of a node; see {@link Node.Builder#lowerState}. */
public final class PowerState {
    private final double frequency;
    private final double idlePower;
    private final double maxPower;

    PowerState(double frequency, double idlePower, double maxPower) {
        this.frequency = frequency;
        this.idlePower = idlePower;
        this.maxPower = maxPower;
    }

    /** The fraction of the full frequency, in (0, 1). */
    public double frequency() {
        return frequency;
    }

    /** Watts when the node is on and idle. */
    public double idlePower() {
        return idlePower;
    }

    /** Watts under full load. */
    public double maxPower() {
        return maxPower;
    }
}
