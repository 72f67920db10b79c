package dev.slackline.internal.tally;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.util.CompensatedSums;
import java.util.Arrays;

/** All bytes a second between racks. */
public final class CrossRackBytes extends RackTraffic {
    /** Under this share of all bytes, the total is what rounding has left of the products of masses. */
    private static final double ROUND_OFF = 1e-13;

    private final CompensatedSums total = new CompensatedSums(1);
    private final double negligible;

    /** By bundle: the masses that are placed. */
    private final long[] sending;

    private final long[] receiving;

    public CrossRackBytes(Graph graph) {
        super(graph);
        negligible = ROUND_OFF * graph.allBytes();
        sending = new long[graph.bundles.length];
        receiving = new long[graph.bundles.length];
    }

    /** Of a whole placement. */
    public static double of(Graph graph, int[] nodeOf) {
        if (graph.network.rackCount == 1 || !graph.flows) {
            return 0;
        }
        CrossRackBytes bytes = new CrossRackBytes(graph);
        for (int vertex = 0; vertex < nodeOf.length; vertex++) {
            bytes.update(vertex, nodeOf[vertex], 1);
        }
        return bytes.value();
    }

    @Override
    void addEdge(int from, int to, double bytes) {
        total.add(0, bytes);
    }

    @Override
    void addMass(Bundle bundle, boolean sends, int rack, long mass) {
        long elsewhere = sends
                ? receiving[bundle.index] - receivers.get(bundle.index, rack)
                : sending[bundle.index] - senders.get(bundle.index, rack);
        total.add(0, bundle.bytes(mass, elsewhere));
        (sends ? sending : receiving)[bundle.index] += mass;
    }

    @Override
    public double value() {
        return total.get(0) > negligible ? total.get(0) : 0;
    }

    @Override
    public void clear() {
        super.clear();
        total.clear();
        Arrays.fill(sending, 0);
        Arrays.fill(receiving, 0);
    }
}
