package dev.slackline.internal.measure;

import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Operator;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** See {@link dev.slackline.spi.Measures#sumOver}. */
public record SumOver(double limit, Scope scope, Selection selection, ToDoubleFunction<Operator> amount)
        implements Measure {
    @Override
    public double of(PlacementView placement) {
        Map<String, Double> sums = new HashMap<>();
        for (int vertex : placement.vertices(selection)) {
            scope.placeOf(placement.node(placement.nodeOf(vertex)))
                    .ifPresent(
                            place -> sums.merge(place, amount.applyAsDouble(placement.operator(vertex)), Double::sum));
        }
        return sums.values().stream()
                .mapToDouble(sum -> Tolerance.exceeds(sum, limit) ? sum - limit : 0)
                .sum();
    }
}
