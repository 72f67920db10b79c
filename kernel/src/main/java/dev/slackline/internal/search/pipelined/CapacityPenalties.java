package dev.slackline.internal.search.pipelined;

import dev.slackline.internal.graph.Bundle;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rules;
import dev.slackline.internal.state.Loads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** The {@link CapacityPenalty} of every limit on an amount. */
final class CapacityPenalties {
    final CapacityPenalty cpu;
    final CapacityPenalty sending;
    final CapacityPenalty receiving;
    final CapacityPenalty[] resources;

    /** By link, on the fuller of its two directions. */
    final CapacityPenalty links;

    private final Graph graph;
    private final Loads loads;
    private final List<CapacityPenalty> all = new ArrayList<>();

    CapacityPenalties(Loads loads) {
        this.loads = loads;
        graph = loads.graph;
        Rules rules = graph.rules;
        double busy = 0;
        double[] demand = new double[rules.supply.length];
        double bytes = Arrays.stream(graph.edges.bytes).sum()
                + Arrays.stream(graph.feedback.bytes).sum();
        for (Bundle bundle : graph.bundles) {
            bytes += bundle.bytes(bundle.allSenders, bundle.allReceivers);
        }
        for (int vertex = 0; vertex < graph.vertexCount; vertex++) {
            busy += graph.rate[vertex] * graph.service(vertex, vertex % graph.nodes.count);
            int operator = graph.operatorOf[vertex];
            for (int k = 0; k < rules.demands[operator].length; k++) {
                demand[rules.demandedResources[operator][k]] += rules.demands[operator][k];
            }
        }
        cpu = toll(graph.nodes.capacity, busy, loads::load);
        sending = toll(graph.network.bandwidth, bytes, loads.traffic::sent);
        receiving = toll(graph.network.bandwidth, bytes, loads.traffic::received);
        links = toll(graph.network.linkBandwidth, bytes, this::overLink);
        resources = new CapacityPenalty[demand.length];
        Arrays.setAll(
                resources,
                resource -> toll(rules.supply[resource], demand[resource], node -> loads.used(resource, node)));
    }

    double overLink(int link) {
        return Math.max(loads.traffic.overChannel(2 * link), loads.traffic.overChannel(2 * link + 1));
    }

    void reset() {
        all.forEach(CapacityPenalty::reset);
    }

    /** See {@link CapacityPenalty#adjust}. */
    void adjust(double costScale, double penaltyStiffness, double hardPenaltyFactor) {
        leaveRoomForThroughput();
        for (CapacityPenalty toll : all) {
            toll.adjust(costScale, penaltyStiffness, hardPenaltyFactor);
        }
    }

    /** An application that must be able to take more than it is offered needs that much spare on the nodes that hold it. */
    private void leaveRoomForThroughput() {
        cpu.restoreLimits();
        sending.restoreLimits();
        receiving.restoreLimits();
        for (int application = 0; application < graph.applicationCount; application++) {
            if (graph.minThroughput[application] > graph.offered[application]) {
                double fullest = graph.offered[application] / graph.minThroughput[application];
                for (int vertex = graph.firstVertexOf[application];
                        vertex < graph.firstVertexOf[application + 1];
                        vertex++) {
                    int node = loads.nodeOf[vertex];
                    cpu.tighten(node, fullest * graph.nodes.reliableCores[node]);
                    sending.tighten(node, fullest * graph.network.bandwidth[node]);
                    receiving.tighten(node, fullest * graph.network.bandwidth[node]);
                }
            }
        }
    }

    private CapacityPenalty toll(double[] limit, double totalDemand, IntToDoubleFunction usage) {
        CapacityPenalty toll = new CapacityPenalty(limit, totalDemand / graph.vertexCount, usage);
        all.add(toll);
        return toll;
    }
}
