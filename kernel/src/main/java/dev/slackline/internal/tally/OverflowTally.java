package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Tally;
import dev.slackline.internal.util.CompensatedSums;
import dev.slackline.internal.util.Tolerance;

/** By how much the vertices' amounts pass a limit, summed over places. */
public final class OverflowTally implements Tally {
    private final int[] placeOf;
    private final double[] limit;
    private final double[] amount;
    private final CompensatedSums held;
    private final CountedSum overflow = new CountedSum();

    /** Takes each node's place and the limit there, and each vertex's amount. */
    public OverflowTally(int[] placeOf, double[] limit, double[] amount) {
        this.placeOf = placeOf;
        this.limit = limit;
        this.amount = amount;
        held = new CompensatedSums(placeOf.length);
    }

    @Override
    public void update(int vertex, int node, int sign) {
        overflow.add(-1, overflowAt(node));
        held.add(placeOf[node], sign * amount[vertex]);
        overflow.add(1, overflowAt(node));
    }

    @Override
    public double value() {
        return overflow.value();
    }

    @Override
    public void clear() {
        held.clear();
        overflow.clear();
    }

    private double overflowAt(int node) {
        double used = held.get(placeOf[node]);
        return Tolerance.exceeds(used, limit[node]) ? used - limit[node] : 0;
    }
}
