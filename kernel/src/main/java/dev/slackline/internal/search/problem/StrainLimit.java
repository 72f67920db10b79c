package dev.slackline.internal.search.problem;

/**
 * A limit on the used share of every thread, node and line, by which a search lowers the strain.
 *
 * @param replacesRules whether it stands in the place of the rules on load and of the service levels, as it does for a
 *     problem that is overloaded anyway
 */
public record StrainLimit(double share, boolean replacesRules) {
    public static final StrainLimit NONE = new StrainLimit(Double.POSITIVE_INFINITY, false);

    /** The share that may be used where the rules allow so much. */
    public double of(double byRules) {
        return replacesRules ? share : Math.min(share, byRules);
    }
}
