package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Rule;

/** The figures of a placement and how far it breaks each rule. Mutable, so that pricing can fill one again and again. */
public final class Score {
    public double latency;
    public double meanLatency;

    /** Joules in exclusive timing, and otherwise 0. */
    public double energy;

    /** By {@link Figure#index}. Like {@link #excess}, it grows when first filled for a problem with terms of its own. */
    public double[] sums = new double[Figure.BUILT_IN_SUMS];

    /** By {@link Rule#rank}: 0 exactly when the rule holds everywhere. */
    public double[] excess = new double[Rule.BUILT_IN];

    public double power() {
        return sums[Figure.POWER.index];
    }

    public double traffic() {
        return sums[Figure.TRAFFIC.index];
    }

    public int nodesUsed() {
        return (int) sums[Figure.NODES_USED.index];
    }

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
        resize(other.sums.length, other.excess.length);
        latency = other.latency;
        meanLatency = other.meanLatency;
        energy = other.energy;
        System.arraycopy(other.sums, 0, sums, 0, sums.length);
        System.arraycopy(other.excess, 0, excess, 0, excess.length);
    }

    void resize(int sumCount, int ruleCount) {
        if (sums.length != sumCount || excess.length != ruleCount) {
            sums = new double[sumCount];
            excess = new double[ruleCount];
        }
    }
}
