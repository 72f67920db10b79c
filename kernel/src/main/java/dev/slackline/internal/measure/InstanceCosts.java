package dev.slackline.internal.measure;

import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Selection;
import java.util.Arrays;
import java.util.function.ToDoubleBiFunction;

/** See {@link dev.slackline.spi.Measures#cost}. */
public record InstanceCosts(Selection selection, ToDoubleBiFunction<Instance, Node> cost) implements Measure {
    @Override
    public double of(PlacementView placement) {
        return Arrays.stream(placement.vertices(selection))
                .mapToDouble(vertex ->
                        cost.applyAsDouble(placement.instance(vertex), placement.node(placement.nodeOf(vertex))))
                .sum();
    }
}
