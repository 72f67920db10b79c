package dev.slackline.internal.measure;

import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.Optional;

/** The pairs of different instances, one from each selection, that are {@code sharing} a place or that are not. */
public record Pairs(boolean sharing, Scope scope, Selection some, Selection others) implements Measure {
    @Override
    public double of(PlacementView placement) {
        int[] partners = placement.vertices(others);
        long pairs = 0;
        for (int a : placement.vertices(some)) {
            Optional<String> place = placeOf(placement, a);
            for (int b : partners) {
                boolean shared = place.isPresent() && place.equals(placeOf(placement, b));
                pairs += a != b && shared == sharing ? 1 : 0;
            }
        }
        return (double) pairs;
    }

    private Optional<String> placeOf(PlacementView placement, int vertex) {
        return scope.placeOf(placement.node(placement.nodeOf(vertex)));
    }
}
