package dev.slackline.internal.search.move;

import dev.slackline.internal.search.problem.NodeRows;
import dev.slackline.internal.search.problem.SpeedPrice;
import dev.slackline.internal.util.Rng;

/** The preferences by which an {@link Insertion} places one job. A search draws new ones for each try. */
public final class InsertionRule {
    public enum Order {
        /** Operators with few instances first, so that they gather on the node that the others then fill. */
        NARROW_FIRST,
        /** Each operator in proportion, so that each node gets a slice of the whole job. */
        IN_PROPORTION,
        /** As that, with a random pace for each operator. */
        AT_RANDOM_PACE,
        LARGEST_FIRST,
        DOWNSTREAM
    }

    private static final Order[] ORDERS = Order.values();

    public Order order = Order.NARROW_FIRST;

    /** Whether lanes are taken apart. */
    boolean splits;

    /**
     * The operators whose bytes for their size are under about this multiple of the mean go last, and leave the best nodes
     * to the others.
     */
    public double deferral;

    /** What the job's latency costs beyond its weight in the objective, as a share of the penalty for passing its limit. */
    public double urgency;

    /** The preference for nodes that could hold much of the job, and that for nodes which it could fill without waste. */
    public double worstFit;

    public double bestFit;

    /** The preference for nodes whose free room has a unit's proportions, as in dot-product packing. */
    public double alignment;

    /** The factor on the latency that local transfers save. */
    public double cohesion;

    /** What the room is worth that local traffic or {@code costs} save on a node. */
    double roomPrice = 1;

    /** A size of 1 pays speedPrice × (1 - ordinarySpeed / speed) on a faster node; see {@link SpeedPrice}. */
    public double speedPrice;

    public double ordinarySpeed;

    /** Distance is free within the radius that holds spread × (the job's size in mean nodes) nodes. */
    public double spread;

    /** The spread of a random preference among nodes. */
    double noise;

    /** The factor on penalties: the greater, the farther a unit goes rather than break a limit. */
    public double caution;

    /** A job that is late gets some urgency in any case. */
    void draw(NodeRows rows, boolean late, Rng rng) {
        order = ORDERS[rng.below(ORDERS.length)];
        splits = rng.fraction() < 0.3;
        deferral = rng.fraction() < 0.4 ? 0 : between(rng, 0.2, 1.5);
        urgency = !late && rng.below(2) == 0 ? 0 : between(rng, 0.01, 3);
        worstFit = rng.below(4) == 0 ? 0 : between(rng, 0.03, 3);
        bestFit = rng.below(6) == 0 ? between(rng, 0.3, 30) : 0;
        alignment = rng.below(2) == 0 ? 0 : between(rng, 0.01, 1);
        cohesion = between(rng, 0.3, 10);
        roomPrice = between(rng, 0.03, 3);
        speedPrice = 0.003 + rows.speedPrice.price() * between(rng, 0.1, 3);
        ordinarySpeed = rng.below(2) == 0
                ? rows.speedPrice.ordinarySpeed()
                : rows.effectiveSpeed[rng.below(rows.effectiveSpeed.length)];

        spread = between(rng, 0.1, 2);
        noise = between(rng, 0.001, 0.1);
        caution = between(rng, 1, 30);
    }

    /** Nearly uniform on a logarithmic scale, as the bits of a double are nearly its logarithm. */
    private static double between(Rng rng, double least, double most) {
        long low = Double.doubleToRawLongBits(least);
        return Double.longBitsToDouble(
                low + (long) (rng.fraction() * (double) (Double.doubleToRawLongBits(most) - low)));
    }
}
