package dev.slackline.internal.state;

/** The figures of a placement and how far it breaks each rule. Mutable, so that pricing can fill one again and again. */
public final class Score {
    public double latency;
    public double meanLatency;
    public double power;

    /** Joules in exclusive timing, and otherwise 0. */
    public double energy;

    public double traffic;
    public int nodesUsed;

    /** By {@link Rule#rank}: 0 exactly when the rule holds everywhere. */
    public final double[] excess = new double[Rule.ALL.size()];

    public boolean feasible() {
        return totalExcess() == 0;
    }

    public double totalExcess() {
        double total = 0;
        for (double ofRule : excess) {
            total += ofRule;
        }
        return total;
    }

    public void copyFrom(Score other) {
        latency = other.latency;
        meanLatency = other.meanLatency;
        power = other.power;
        energy = other.energy;
        traffic = other.traffic;
        nodesUsed = other.nodesUsed;
        System.arraycopy(other.excess, 0, excess, 0, excess.length);
    }
}
