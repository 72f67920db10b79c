package dev.slackline.internal.measure;

import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pairs of different instances, one from each selection, that are {@code sharing} a place or that are not. */
public record Pairs(boolean sharing, Scope scope, Selection some, Selection others) implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        int[] partners = placement.vertices(others);
        Map<Optional<String>, Place> ofPartners = Place.holding(placement, scope, others);
        List<Breach> found = new ArrayList<>();
        Place.holding(placement, scope, some).forEach((name, place) -> {
            Place beside = name.isEmpty() ? null : ofPartners.get(name);
            double all = place.vertices().size();
            double withThemselves = (double) place.vertices()
                    .intStream()
                    .filter(vertex -> Arrays.binarySearch(partners, vertex) >= 0)
                    .count();
            double shared = beside == null ? 0 : all * beside.vertices().size() - withThemselves;
            double pairs = sharing ? shared : all * partners.length - withThemselves - shared;
            if (sharing && beside != null) {
                place.vertices().addAll(beside.vertices());
            }
            if (pairs > 0) {
                String wording = sharing
                        ? "the pairs that must be apart number %s"
                        : "the pairs with a partner elsewhere number %s";
                found.add(new Breach(List.of(place), pairs, 0, wording));
            }
        });
        return found;
    }
}
