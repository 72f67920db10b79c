package dev.slackline.internal.measure;

import dev.slackline.model.Instance;
import dev.slackline.model.Node;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleBiFunction;

/** See {@link dev.slackline.spi.Measures#cost}. */
public record InstanceCosts(Selection selection, ToDoubleBiFunction<Instance, Node> cost) implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        List<Breach> found = new ArrayList<>();
        for (Place place : Place.holding(placement, Scope.NODE, selection).values()) {
            IntToDoubleFunction costOf =
                    vertex -> cost.applyAsDouble(placement.instance(vertex), placement.node(place.node()));
            double sum = place.vertices().intStream().mapToDouble(costOf).sum();
            place.vertices().removeIf(vertex -> costOf.applyAsDouble(vertex) == 0);
            if (sum != 0) {
                found.add(new Breach(List.of(place), sum, 0, "its instances cost %s"));
            }
        }
        return found;
    }
}
