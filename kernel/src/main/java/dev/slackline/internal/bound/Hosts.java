package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Network;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The nodes that some operators may use, at their best: the most that one of them holds, and the least that it takes to leave
 * one of them or to reach it.
 *
 * @param largest by dimension of the {@link VertexSizes}
 */
@SuppressWarnings("ArrayRecordComponent")
record Hosts(double[] largest, double latency, double secondsPerByte) {
    /** With more zones than this, the nodes count as being as near to the others as any two are. */
    private static final int MOST_ZONES = 256;

    /** Takes time in the nodes, and in the pairs of zones. */
    static Hosts of(BestCase best, VertexSizes sizes, int[] nodes) {
        double[] largest = new double[sizes.largest.length];
        Arrays.setAll(
                largest,
                dimension -> Arrays.stream(nodes)
                        .mapToDouble(node -> sizes.supply[dimension][node])
                        .max()
                        .orElse(0));
        Network network = best.graph.network;
        if (network.zoneCount > MOST_ZONES
                || nodes.length == 0
                || nodes.length == best.usableNodes.length
                || best.graph.nodes.count == 1) {
            return new Hosts(largest, best.distances.least(0), best.distances.leastPerByte());
        }
        double latency = Double.POSITIVE_INFINITY;
        double perByte = Double.POSITIVE_INFINITY;
        BitSet seen = new BitSet();
        for (int node : nodes) {
            for (int zone = seen.get(network.zoneOf[node]) ? network.zoneCount : 0; zone < network.zoneCount; zone++) {
                int other = network.otherNodeIn(zone, node);
                latency = other == node ? latency : Math.min(latency, network.latency(node, other));
                perByte = other == node ? perByte : Math.min(perByte, network.secondsPerByte(node, other));
            }
            seen.set(network.zoneOf[node]);
        }
        return new Hosts(largest, latency, perByte);
    }

    double transfer(double size) {
        return latency + size * secondsPerByte;
    }
}
