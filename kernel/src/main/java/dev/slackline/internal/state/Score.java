package dev.slackline.internal.state;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Rule;

/** The figures of a placement and how far it breaks each rule. Mutable, so that pricing can fill one again and again. */
public final class Score {
    public double latency;
    public double meanLatency;

    /** Joules in exclusive timing, and otherwise 0. */
    public double energy;

    /** 0 unless {@link Figure#THROUGHPUT} is among the problem's figures. */
    public double strain;

    /** By {@link Figure#index}. Like {@link #excess}, it takes the problem's length when first filled. */
    public double[] sums = new double[Figure.NODES_USED.index + 1];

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

    /** What an objective lowers. In exclusive timing, power stands for the energy. */
    public double value(Figure figure, boolean exclusive) {
        return switch (figure.kind) {
            case LONGEST_PATH -> latency;
            case MEAN_PATH -> meanLatency;
            case STRAIN -> strain;
            case IMBALANCE -> sums[figure.index];
            case SUM -> exclusive && figure == Figure.POWER ? energy : sums[figure.index];
        };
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
        strain = other.strain;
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
