package dev.slackline.spi;

/**
 * A finite number, 0 or more, that depends on a placement: how far it breaks a rule, or a figure to lower. A rule holds
 * at exactly 0. Searches do best if the number falls with every step towards that.
 *
 * <p>Several threads call a measure at once, so it must keep no state. What it throws ends the call and reaches the caller.
 */
@FunctionalInterface
public interface Measure {
    /** The measure of a whole placement. */
    double of(PlacementView placement);

    /**
     * The measure after one vertex has moved to another node. Override it where that is quicker than {@link #of}; the test
     * kit's {@code Invariants.checkMeasure} compares the two.
     *
     * @param placement before the move
     * @param value the measure of that placement
     */
    default double afterMove(PlacementView placement, double value, int vertex, int node) {
        return of(placement.withMove(vertex, node));
    }
}
