package dev.slackline.internal.graph;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Tally} in the table of dimensions: the excess of a rule, or a part of some sums.
 *
 * @param factory makes one for each placement that is followed
 * @param concerns by vertex: whether the tally must hear of it
 * @param rule what a value above 0 breaks, or null
 * @param figures the sums to which it adds {@code weight} times its value
 * @param typical the value of an ordinary placement, roughly, for searches that scale their costs
 * @param opaque whether it is a user's function, which is slow and says nothing of a partial placement
 */
public record TallyRow(
        Supplier<Tally> factory,
        IntPredicate concerns,
        @Nullable Rule rule,
        List<Figure> figures,
        double weight,
        double typical,
        boolean opaque) {
    public static TallyRow ofRule(Rule rule, IntPredicate concerns, Supplier<Tally> factory) {
        return new TallyRow(factory, concerns, rule, List.of(), 0, 1, false);
    }

    /** What a unit of its value costs, given the weight of each sum by {@link Figure#index}. */
    public double weightIn(double[] ofSums) {
        double total = 0;
        for (Figure figure : figures) {
            total += weight * ofSums[figure.index];
        }
        return total;
    }
}
