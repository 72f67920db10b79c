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
 * @param mostFall the most that the move of one vertex is expected to lower it by
 * @param opaque whether it has a user's function, which says nothing of a partial placement
 * @param form present if it adds up by place
 */
public record TallyRow(
        Supplier<Tally> factory,
        IntPredicate concerns,
        @Nullable Rule rule,
        List<Figure> figures,
        double weight,
        double typical,
        double mostFall,
        boolean opaque,
        @Nullable PlaceSums form) {

    /** A measure that is neither a rule nor a figure yet. */
    public static TallyRow of(Supplier<Tally> factory, IntPredicate concerns, double typical, double mostFall) {
        return new TallyRow(factory, concerns, null, List.of(), 0, typical, mostFall, false, null);
    }

    public TallyRow asRule(Rule broken) {
        return new TallyRow(factory, concerns, broken, List.of(), 0, typical, mostFall, opaque, form);
    }

    public TallyRow asPartOf(List<Figure> sums, double factor) {
        return new TallyRow(factory, concerns, null, sums, factor, typical, mostFall, opaque, form);
    }

    /** Its form, if it is listed under its nodes and not under its vertices. */
    public @Nullable PlaceSums byNode() {
        return form != null && form.listedByNode ? form : null;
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
