package dev.slackline.internal.measure;

import dev.slackline.model.Node;
import dev.slackline.model.Operator;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** See {@link dev.slackline.spi.Measures#nodeCost}. */
public record NodeCosts(
        Selection selection,
        List<ToDoubleFunction<Operator>> amounts,
        Function<Node, ToDoubleFunction<double[]>> costOn)
        implements Declared {

    @Override
    public List<Breach> breaches(PlacementView placement) {
        Map<Optional<String>, Place> held = Place.holding(placement, Scope.NODE, selection);
        List<Breach> found = new ArrayList<>();
        for (int node = 0; node < placement.nodeCount(); node++) {
            Place place = held.getOrDefault(
                    Scope.NODE.placeOf(placement.node(node)), new Place(Scope.NODE, node, IntList.of()));
            double[] sums = amounts.stream()
                    .mapToDouble(amount -> place.vertices()
                            .intStream()
                            .mapToDouble(vertex -> amount.applyAsDouble(placement.operator(vertex)))
                            .sum())
                    .toArray();
            double cost = costOn.apply(placement.node(node)).applyAsDouble(sums);
            if (cost != 0) {
                found.add(new Breach(List.of(place), cost, 0, "what it holds costs %s"));
            }
        }
        return found;
    }
}
