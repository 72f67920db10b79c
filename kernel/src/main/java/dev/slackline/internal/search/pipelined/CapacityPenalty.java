package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.util.Tolerance;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * The augmented Lagrangian penalty of one dimension, such as cores or memory, on each node. A node's price
 * rises while it is overfull and sinks while it is not, and the cost curves upward from there, so that a search may
 * overfill a node for a while and is drawn back. Late in a cooling, a hard penalty starts at the limit itself.
 */
final class CapacityPenalty {
    private static final double PRICE_RATE = 0.5;

    private final double[] ownLimit;
    private final double[] limit;

    /** The inverse of each node's own limit, or of a typical one where that is 0 or infinite. */
    private final double[] perUnit;

    private final double[] price;
    private final IntToDoubleFunction usage;

    /** The share of a node that a typical vertex takes. */
    private final double grain;

    private double stiffness;
    private double halfCompliance;
    private double hardPenalty;

    CapacityPenalty(double[] limits, double typicalDemand, IntToDoubleFunction usage) {
        this.usage = usage;
        ownLimit = limits;
        limit = limits.clone();
        price = new double[limits.length];
        double typicalLimit = Arrays.stream(limits)
                .filter(CapacityPenalty::isOrdinary)
                .average()
                .orElse(isOrdinary(typicalDemand) ? typicalDemand : 1);
        perUnit = Arrays.stream(limits)
                .map(room -> 1 / (isOrdinary(room) ? room : typicalLimit))
                .toArray();
        grain = Math.min(1, Math.max(1e-4, typicalDemand / typicalLimit));
    }

    void reset() {
        Arrays.fill(price, 0);
    }

    void restoreLimits() {
        System.arraycopy(ownLimit, 0, limit, 0, limit.length);
    }

    void tighten(int node, double lowerLimit) {
        limit[node] = lowerLimit < limit[node] ? lowerLimit : limit[node];
    }

    /**
     * Updates the prices.
     *
     * @param costScale the cost that a typical vertex has a part in
     * @param penaltyStiffness how steeply the cost curves, in cost scales
     * @param hardPenaltyFactor the hard penalty per typical vertex beyond the limit, in cost scales
     */
    void adjust(double costScale, double penaltyStiffness, double hardPenaltyFactor) {
        stiffness = penaltyStiffness * costScale / (grain * Math.sqrt(grain));
        halfCompliance = 0.5 / stiffness;
        hardPenalty = hardPenaltyFactor * costScale / grain;
        for (int node = 0; node < price.length; node++) {
            double over = (usage.applyAsDouble(node) - limit[node]) * perUnit[node];
            price[node] = Math.max(0, price[node] + PRICE_RATE * stiffness * Math.max(-1, Math.min(1, over)));
        }
    }

    /** What it costs to go from using so much of a node to using {@code added} more, which may be negative. */
    double rise(int node, double used, double added) {
        double before = (used - limit[node]) * perUnit[node];
        double after = before + added * perUnit[node];
        if (price[node] == 0 && before <= 0 && after <= 0) {
            return 0;
        }
        return level(node, after) - level(node, before);
    }

    private double level(int node, double over) {
        double slope = price[node] + stiffness * over;
        return (slope > 0 ? slope * (slope * halfCompliance) : 0)
                + (over > Tolerance.RELATIVE ? hardPenalty * (over + grain) : 0);
    }

    private static boolean isOrdinary(double amount) {
        return amount > 1e-100 && Double.isFinite(amount);
    }
}
