package dev.slackline.internal.measure;

import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import java.util.Arrays;

/** See {@link dev.slackline.spi.Measures#nodesOver}. */
public record NodesOver(int limit, Selection selection) implements Measure {
    @Override
    public double of(PlacementView placement) {
        long nodes = Arrays.stream(placement.vertices(selection))
                .map(placement::nodeOf)
                .distinct()
                .count();
        return (double) Math.max(0, nodes - limit);
    }
}
