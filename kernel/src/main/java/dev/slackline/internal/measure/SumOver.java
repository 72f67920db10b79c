package dev.slackline.internal.measure;

import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Operator;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;

/** See {@link dev.slackline.spi.Measures#sumOver}. */
public record SumOver(double limit, Scope scope, Selection selection, ToDoubleFunction<Operator> amount)
        implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        IntToDoubleFunction amountOf = vertex -> amount.applyAsDouble(placement.operator(vertex));
        List<Breach> found = new ArrayList<>();
        Place.holding(placement, scope, selection).forEach((name, place) -> {
            double sum = name.isEmpty()
                    ? 0
                    : place.vertices().intStream().mapToDouble(amountOf).sum();
            if (Tolerance.exceeds(sum, limit)) {
                place.vertices().removeIf(vertex -> amountOf.applyAsDouble(vertex) == 0);
                found.add(new Breach(List.of(place), sum, limit, "its instances take %s and may take %s"));
            }
        });
        return found;
    }
}
