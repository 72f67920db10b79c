package dev.slackline.internal.measure;

import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.Operator;
import dev.slackline.spi.PlacementView;
import dev.slackline.spi.Scope;
import dev.slackline.spi.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** See {@link dev.slackline.spi.Measures#heldDuringMoves}. */
public record HeldDuringMoves(String resource) implements Declared {

    public double demand(Operator operator) {
        return operator.instanceDemands().getOrDefault(resource, 0.0);
    }

    /** By node: what the instances that run there leave of the resource. */
    public double[] room(PlacementView placement) {
        double[] room = new double[placement.nodeCount()];
        Arrays.setAll(room, node -> placement.node(node).resources().getOrDefault(resource, 0.0));
        for (int vertex = 0; vertex < placement.vertexCount(); vertex++) {
            int origin = placement.origin(vertex);
            if (origin >= 0) {
                room[origin] = Math.max(0, room[origin] - demand(placement.operator(vertex)));
            }
        }
        return room;
    }

    @Override
    public List<Breach> breaches(PlacementView placement) {
        double[] room = room(placement);
        IntToDoubleFunction demandOf = vertex -> demand(placement.operator(vertex));
        List<Breach> found = new ArrayList<>();
        for (Place place : Place.holding(placement, Scope.NODE, Selection.all()).values()) {
            place.vertices()
                    .removeIf(
                            vertex -> placement.origin(vertex) == place.node() || demandOf.applyAsDouble(vertex) == 0);
            double arriving = place.vertices().intStream().mapToDouble(demandOf).sum();
            if (Tolerance.exceeds(arriving, room[place.node()])) {
                String wording = "the instances that arrive need %s, and %s is free until those that leave have moved";
                found.add(new Breach(List.of(place), arriving, room[place.node()], wording));
            }
        }
        return found;
    }
}
