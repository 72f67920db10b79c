package dev.slackline.internal.measure;

import dev.slackline.spi.Measure;
import dev.slackline.spi.PlacementView;
import java.util.List;

/** A measure whose form the kernel knows. It is the sum of its breaches' excess. */
public sealed interface Declared extends Measure
        permits HeldDuringMoves, InstanceCosts, Near, NodeCosts, NodesOver, Pairs, Spread, SumOver {

    /** In the order of the nodes. */
    List<Breach> breaches(PlacementView placement);

    @Override
    default double of(PlacementView placement) {
        return breaches(placement).stream().mapToDouble(Breach::excess).sum();
    }
}
