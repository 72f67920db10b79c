package dev.slackline.internal.search.fleet.move;

import dev.slackline.internal.search.fleet.problem.Parameters;
import dev.slackline.internal.search.fleet.problem.Parameters.Name;
import dev.slackline.internal.search.fleet.problem.SpeedPrice;
import dev.slackline.internal.util.Rng;

/** The preferences by which a {@link GreedyInsertion} places one job. A search draws new ones for each try. */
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

    /**
     * Whether lanes are taken apart, and the operators that exchange least for their size go last. The others then have
     * the first nodes to themselves.
     */
    public boolean splits;

    /** What a second of the job's latency costs beyond its weight in the objective, as a multiple of 1 / its limit. */
    public double urgency;

    /** How much the job prefers nodes that could hold much of it, and how much it prefers local transfers. */
    public double roominess;

    public double cohesion;

    /** A unit takes a node faster than {@link #ordinarySpeed} only if it has more weighted seconds per size than this. */
    public double speedPrice;

    public double ordinarySpeed;

    /** How much a unit prefers the node whose free room has the same proportions as it has. */
    public double alignment;

    /** How much the job prefers the nodes that it could fill without waste. */
    public double snugness;

    /** The spread of a random preference among nodes. */
    public double noise;

    /** Whether a unit goes to another rack rather than overfill a node of its own. */
    public boolean spills;

    public void draw(Rng rng, Parameters parameters, SpeedPrice price, double someSpeed) {
        order = ORDERS[rng.below(ORDERS.length)];
        splits = rng.fraction() * (1 + parameters.get(Name.SPLIT_ODDS)) > 1;
        urgency = rng.below(2) == 0 ? 0 : between(rng, 0.01, 3);
        roominess = rng.below(4) == 0 ? 0 : between(rng, 0.03, 3);
        cohesion = between(rng, 0.3, 10);
        speedPrice = 0.003 + price.price() * between(rng, 0.03, 1) * parameters.get(Name.MOST_SPEED_PRICE);
        ordinarySpeed = rng.below(2) == 0 ? price.ordinarySpeed() : someSpeed;
        alignment = rng.below(2) == 0 ? 0 : between(rng, 0.01, 1);
        snugness = rng.below(4) == 0 ? between(rng, 0.3, 30) : 0;
        noise = between(rng, 0.001, parameters.get(Name.MOST_NOISE));
        spills = rng.below(4) == 0;
    }

    /** Nearly uniform on a logarithmic scale, as the bits of a double are nearly its logarithm. */
    private static double between(Rng rng, double least, double most) {
        long low = Double.doubleToRawLongBits(least);
        return Double.longBitsToDouble(
                low + (long) (rng.fraction() * (double) (Double.doubleToRawLongBits(most) - low)));
    }
}
