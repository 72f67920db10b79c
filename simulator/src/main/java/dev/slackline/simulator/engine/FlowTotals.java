package dev.slackline.simulator.engine;

/**
 * What has flowed through applications since time 0.
 *
 * @param completed tuples from outside that are fully processed; one that is partly processed counts in part
 * @param delivered tuples that have left a sink
 * @param summedAge the sum of their ages, in seconds
 */
public record FlowTotals(double completed, long delivered, double summedAge) {
    /** Nothing has flowed. */
    public static final FlowTotals NONE = new FlowTotals(0, 0, 0);

    FlowTotals plus(FlowTotals other) {
        return new FlowTotals(completed + other.completed, delivered + other.delivered, summedAge + other.summedAge);
    }

    /** What has flowed since an earlier snapshot. */
    public FlowTotals since(FlowTotals earlier) {
        return new FlowTotals(
                completed - earlier.completed, delivered - earlier.delivered, summedAge - earlier.summedAge);
    }

    /** The mean age of the delivered tuples, or NaN if there are none. */
    public double meanAge() {
        return delivered == 0 ? Double.NaN : summedAge / delivered;
    }
}
