package dev.slackline.internal.search.state;

import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.util.IndexedSet;
import java.util.Arrays;

/**
 * A table of limits of one kind, each with its excess and the weight of its penalty. A broken limit costs weight × (excess +
 * offset); the offset makes the last trace of an excess worth removing too.
 */
public final class Limits {
    /** Weights also grow by this factor, so that they can catch up with costs of any scale. */
    private static final double GROWTH = 1.02;

    private static final double HEAVIEST = 1e6;

    public final IndexedSet broken;

    /** Summed over the broken limits, with weights and without. Both are exactly 0 if there are none. */
    double penalty;

    double total;

    private final double offset;
    private final double[] excess;
    private final double[] tolerated;
    private final double[] weight;
    private final IndexedSet raised;
    private double baseWeight;

    Limits(int count, double offset) {
        this.offset = offset;
        excess = new double[count];
        tolerated = new double[count];
        weight = new double[count];
        broken = new IndexedSet(count);
        raised = new IndexedSet(count);
    }

    void clear(double base) {
        baseWeight = base;
        Arrays.fill(excess, 0);
        Arrays.fill(tolerated, 0);
        Arrays.fill(weight, base);
        broken.clear();
        raised.clear();
        penalty = 0;
        total = 0;
    }

    /** Takes by how much a limit is passed, which is 0 or less if it holds. */
    void set(int limit, double over) {
        if (over > 0 || excess[limit] > 0) {
            double now = Math.max(0, over - tolerated[limit]);
            broken.set(limit, now > 0);
            penalty = broken.isEmpty() ? 0 : penalty + (penalty(limit, over) - penalty(limit));
            total = broken.isEmpty() ? 0 : total + (now - excess[limit]);
            excess[limit] = now;
        }
    }

    /** What a limit would cost if it were passed by so much. */
    public double penalty(int limit, double over) {
        return over > 0 && over > tolerated[limit] ? weight[limit] * (over - tolerated[limit] + offset) : 0;
    }

    public double penalty(int limit) {
        return excess[limit] > 0 ? weight[limit] * (excess[limit] + offset) : 0;
    }

    /** What the penalty would rise by if a limit were passed by so much. */
    public double rise(int limit, double over) {
        return over > 0 || excess[limit] > 0 ? penalty(limit, over) - penalty(limit) : 0;
    }

    /** From now on, each broken limit counts only beyond its present excess. */
    public void tolerate() {
        while (!broken.isEmpty()) {
            int limit = broken.get(0);
            tolerated[limit] += excess[limit] * NodeRows.LENIENCE;
            set(limit, 0);
        }
    }

    /** Raises a weight by a share of the base weight. */
    public void raise(int limit, double step) {
        raised.add(limit);
        setWeight(limit, Math.min(HEAVIEST * baseWeight, weight[limit] * GROWTH + step * baseWeight));
    }

    /** Multiplies the weights of the broken limits by one factor, and the others by another. Returns the steps made. */
    public int adapt(double ifBroken, double otherwise, double least) {
        for (int limit = 0; limit < weight.length; limit++) {
            double factor = excess[limit] > 0 ? ifBroken : otherwise;
            raised.add(limit);
            setWeight(limit, Math.max(least, Math.min(HEAVIEST * baseWeight, weight[limit] * factor)));
        }
        return weight.length;
    }

    /** Puts all weights back to the base weight. */
    public void forget() {
        for (int at = 0; at < raised.size(); at++) {
            setWeight(raised.get(at), baseWeight);
        }
        raised.clear();
    }

    private void setWeight(int limit, double value) {
        penalty -= penalty(limit);
        weight[limit] = value;
        penalty += penalty(limit);
    }
}
