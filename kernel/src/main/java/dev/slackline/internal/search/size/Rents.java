package dev.slackline.internal.search.size;

import dev.slackline.internal.graph.Figure;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.NodeCost;
import dev.slackline.internal.term.Bounds;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What the catalogue's nodes cost. A node's <em>rent</em> is its part of a figure whatever it holds. */
final class Rents {
    /** Added to each rent in a {@link Cover}, so that fewer nodes settle a tie. */
    final double perNode;

    private final Catalogue catalogue;
    private final Figure figure;
    private final Loss loss;
    private final double[] rent;

    Rents(Catalogue catalogue, Figure figure, Loss loss) {
        this.catalogue = catalogue;
        this.figure = figure;
        this.loss = loss;
        Graph given = catalogue.given;
        rent = new double[given.nodes.count];
        if (!given.exclusive || figure != Figure.POWER) {
            for (NodeCost cost : given.dimensions.costsOf(figure)) {
                Arrays.setAll(
                        rent,
                        node -> rent[node]
                                + Arrays.stream(cost.fixed[node]).min().orElseThrow());
            }
        }
        perNode = 1e-6 * Arrays.stream(rent).max().orElseThrow();
    }

    boolean areAllZero() {
        return perNode == 0;
    }

    double of(BitSet nodes) {
        return nodes.stream().mapToDouble(node -> rent[node]).sum();
    }

    /** The choice of nodes for some widths. Of each kind it takes the kept ones first, and then those that a plan fills most. */
    Cover cover(Design whole, BitSet kept, @Nullable Design plan) {
        int[] residents = new int[rent.length];
        BitSet chosen = plan == null ? kept : plan.chosen();
        if (plan != null) {
            plan.used().forEach(node -> residents[node]++);
        }
        Comparator<Integer> order = Comparator.<Integer, Boolean>comparing(kept::get)
                .thenComparingInt(node -> residents[node])
                .thenComparing(node -> chosen.get(node));
        int[][] kinds = Arrays.stream(catalogue.kinds)
                .map(kind -> Arrays.stream(kind)
                        .boxed()
                        .sorted(order.reversed())
                        .mapToInt(node -> node)
                        .toArray())
                .toArray(int[][]::new);
        double[] price = Arrays.stream(kinds)
                .mapToDouble(kind -> rent[kind[0]] + perNode)
                .toArray();
        int[] least = Arrays.stream(kinds)
                .mapToInt(kind -> (int) Arrays.stream(kind).filter(kept::get).count())
                .toArray();
        return new Cover(whole.graph(), kinds, price, least, loss);
    }

    /**
     * No plan has less of the figure, given the graph of the least widths. Costs by node only grow with the widths, which other
     * figures need not. After the loss of any one of R racks the rest must cost the bound, so all cost R / (R - 1) times that.
     */
    double bound(Graph floor) {
        double bound = floor.dimensions.costsOf(figure).length == 0 ? 0 : new Bounds(floor).of(figure);
        int racks = floor.network.rackCount;
        boolean spreads = loss == Loss.RACK && figure == Figure.COST && racks > 1 && catalogue.alwaysOn.isEmpty();
        return spreads ? bound * racks / (racks - 1) : bound;
    }
}
