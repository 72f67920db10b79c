package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Dimensions;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.state.Loads;
import dev.slackline.internal.state.NodeChange;
import java.util.Arrays;

/** A {@link CapacityPenalty} for each dimension that has a limit. */
final class CapacityPenalties {
    private final Graph graph;
    private final Loads loads;
    private final Dimensions dimensions;

    /** By {@link Dimension#index}. A link has one price, on the fuller of its two directions. */
    private final CapacityPenalty[] penalty;

    CapacityPenalties(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        dimensions = graph.dimensions;
        NodeChange all = new NodeChange(graph);
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            all.add(vertex, graph.service(vertex, vertex % graph.nodes.count), 1);
        }
        all.addTraffic(graph.allBytes(), graph.allBytes(), 0);
        penalty = Arrays.stream(dimensions.all)
                .map(row -> new CapacityPenalty(
                        row.capacity, loads.increase(row, all) / loads.graph.vertexCount, at -> usage(row, at)))
                .toArray(CapacityPenalty[]::new);
    }

    void reset() {
        for (CapacityPenalty each : penalty) {
            each.reset();
        }
    }

    /** See {@link CapacityPenalty#adjust}. */
    void adjust(double costScale, double penaltyStiffness, double hardPenaltyFactor) {
        leaveRoomForThroughput();
        for (Dimension row : dimensions.all) {
            if (row.limited) {
                penalty[row.index].adjust(costScale, penaltyStiffness, hardPenaltyFactor);
            }
        }
    }

    /** A cost, plus the rise in every penalty of a node after a change to it. */
    double plusRise(double cost, NodeChange change) {
        int node = change.node;
        Dimension cpu = dimensions.cpu;
        double total = cost + penalty[cpu.index].rise(node, loads.load(node), loads.increase(cpu, change));
        for (Dimension row : dimensions.traffic) {
            total += penalty[row.index].rise(node, loads.used(row, node), loads.increase(row, change));
        }
        for (int k = 0; k < change.touchedCount; k++) {
            Dimension row = change.touched[k];
            total += penalty[row.index].rise(node, loads.used(row, node), change.demand(row));
        }
        return total;
    }

    /** The rise in the penalties of a link that carries so many more bytes a second. */
    double linkRise(int channel, double bytes) {
        double rise = 0;
        for (Dimension link : dimensions.links) {
            rise += penalty[link.index].rise(channel, usage(link, channel), bytes);
        }
        return rise;
    }

    private double usage(Dimension row, int at) {
        return row.scope == Dimension.Scope.PAIR
                ? Math.max(loads.used(row, at), loads.used(row, at ^ 1))
                : loads.used(row, at);
    }

    /** An application whose minThroughput is above its rate may fill its nodes only to rate / minThroughput. */
    private void leaveRoomForThroughput() {
        for (Dimension row : dimensions.onNodes) {
            penalty[row.index].restoreLimits();
        }
        for (int application = 0; application < graph.applicationCount; application++) {
            if (graph.minThroughput[application] > graph.offered[application]) {
                double fullest = graph.offered[application] / graph.minThroughput[application];
                int end = graph.firstVertexOf[application + 1];
                for (int vertex = graph.firstVertexOf[application]; vertex < end; vertex++) {
                    int node = loads.nodeOf[vertex];
                    penalty[dimensions.cpu.index].tighten(node, fullest * graph.nodes.reliableCores[node]);
                    for (Dimension row : dimensions.traffic) {
                        penalty[row.index].tighten(node, fullest * row.capacity[node]);
                    }
                }
            }
        }
    }
}
