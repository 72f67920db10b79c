package dev.slackline.internal.measure;

import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** See {@link dev.slackline.spi.Measures#near}. */
public record Near(Scope scope, Selection some, Selection others) implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        Map<Optional<String>, Place> served = Place.holding(placement, scope, others);
        return Place.holding(placement, scope, some).entrySet().stream()
                .filter(held -> held.getKey().isEmpty() || !served.containsKey(held.getKey()))
                .map(held ->
                        new Breach(List.of(held.getValue()), 1, 0, "its instances lack those that they must be near"))
                .toList();
    }
}
