package dev.slackline.internal.measure;

import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** See {@link dev.slackline.spi.Measures#spread}. */
public record Spread(int least, Scope scope, Selection selection) implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        Map<Optional<String>, Place> held = Place.holding(placement, scope, selection);
        int places = held.size() - (held.containsKey(Optional.empty()) ? 1 : 0);
        return places < least && !held.isEmpty()
                ? List.of(new Breach(
                        List.copyOf(held.values()), least, places, "its instances need %s places and have %s"))
                : List.of();
    }
}
