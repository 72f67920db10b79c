package dev.slackline.internal.measure;

import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.List;

/** See {@link dev.slackline.spi.Measures#nodesOver}. */
public record NodesOver(int limit, Selection selection) implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        List<Place> nodes =
                List.copyOf(Place.holding(placement, Scope.NODE, selection).values());
        return nodes.size() > limit
                ? List.of(new Breach(nodes, nodes.size(), limit, "its instances are on %s nodes and may be on %s"))
                : List.of();
    }
}
