package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;

/** The sum of a cost for each vertex on its node. */
public final class CostTally implements Tally {
    private final Cost cost;
    private final CountedSum sum = new CountedSum();

    /** Never negative, and the same on every call. */
    @FunctionalInterface
    public interface Cost {
        double of(int vertex, int node);
    }

    public CostTally(Cost cost) {
        this.cost = cost;
    }

    @Override
    public void update(int vertex, int node, int sign) {
        sum.add(sign, cost.of(vertex, node));
    }

    @Override
    public double value() {
        return sum.value();
    }

    @Override
    public void clear() {
        sum.clear();
    }
}
