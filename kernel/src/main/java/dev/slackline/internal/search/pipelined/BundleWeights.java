package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.CountMatrix;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;
import dev.slackline.internal.state.Loads;

/**
 * Where the weight of each bundle's two ends lies, by node and by rack. The weight of a bundled edge is taken to be the
 * product of its ends' shares, so an instance's cost on a node needs no look at its partners.
 */
final class BundleWeights {
    private static final double WHOLE = 0x1p40;

    private final Graph graph;
    private final Network network;
    private final int[] nodeOf;
    private final End senders;
    private final End receivers;

    /** One end of all bundles. */
    private final class End {
        final boolean sending;
        final double[][] weight;
        final double[] massPerWeight = new double[graph.bundles.length];
        final CountMatrix onNode = CountMatrix.perBundle(graph, graph.nodes.count);
        final CountMatrix inRack = CountMatrix.perBundle(graph, network.rackCount);

        End(boolean sending, double[][] weight) {
            this.sending = sending;
            this.weight = weight;
        }

        double weightOf(Bundle bundle, int vertex) {
            return weight[bundle.index][vertex - (sending ? bundle.firstSender : bundle.firstReceiver)];
        }

        void recount() {
            onNode.clear();
            inRack.clear();
            for (Bundle bundle : graph.bundles) {
                double total = 0;
                for (double part : weight[bundle.index]) {
                    total += part;
                }
                massPerWeight[bundle.index] = total > 0 ? WHOLE / total : 0;
                int first = sending ? bundle.firstSender : bundle.firstReceiver;
                for (int vertex = first; vertex < first + weight[bundle.index].length; vertex++) {
                    update(bundle, vertex, nodeOf[vertex], 1);
                }
            }
        }

        void update(Bundle bundle, int vertex, int node, int sign) {
            long mass = sign * (long) (weightOf(bundle, vertex) * massPerWeight[bundle.index]);
            onNode.add(bundle.index, node, mass);
            inRack.add(bundle.index, network.rackOf[node], mass);
        }

        /** The seconds that a partner saves, on average over this end, by being on a node rather than in another rack. */
        double saving(Bundle bundle, int node) {
            double sameNode = (double) onNode.get(bundle.index, node) * network.typicalTransfer(bundle.size);
            double sameRack = (double) inRack.get(bundle.index, network.rackOf[node])
                    * (network.crossRackLatency - network.rackLatency);
            return (sameNode + sameRack) * (1 / WHOLE);
        }
    }

    BundleWeights(Loads loads, SurrogateWeights weights) {
        graph = loads.graph;
        network = graph.network;
        nodeOf = loads.nodeOf;
        senders = new End(true, weights.ofSender);
        receivers = new End(false, weights.ofReceiver);
    }

    /** Takes in new weights. */
    void recount() {
        senders.recount();
        receivers.recount();
    }

    void update(int vertex, int node, int sign) {
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            senders.update(bundle, vertex, node, sign);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            receivers.update(bundle, vertex, node, sign);
        }
    }

    /** The weighted transfer time of a vertex's bundled edges if it were on a node, less a constant. */
    double cost(int vertex, int node) {
        double saved = 0;
        for (Bundle bundle : graph.bundlesOutOf(vertex)) {
            saved += senders.weightOf(bundle, vertex) * receivers.saving(bundle, node);
        }
        for (Bundle bundle : graph.bundlesInto(vertex)) {
            saved += receivers.weightOf(bundle, vertex) * senders.saving(bundle, node);
        }
        return -saved;
    }
}
