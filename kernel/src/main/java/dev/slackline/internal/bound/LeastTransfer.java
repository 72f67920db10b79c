package dev.slackline.internal.bound;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Network;

/** The least that a transfer between two different nodes can take. */
public final class LeastTransfer {
    /** With more zones than this, their pairs are not looked at one by one. */
    private static final int MOST_ZONES = 64;

    private double latency = Double.POSITIVE_INFINITY;
    private double secondsPerByte = Double.POSITIVE_INFINITY;
    private boolean uniform = true;

    LeastTransfer(Graph graph) {
        Network network = graph.network;
        if (graph.nodes.count == 1) {
            admit(0, 0);
        } else if (network.zoneCount <= MOST_ZONES) {
            admitPairsOfZones(network);
        } else {
            admitExtremes(graph);
        }
    }

    /** Seconds. */
    public double least(double size) {
        return latency + size * secondsPerByte;
    }

    double leastPerByte() {
        return secondsPerByte;
    }

    /** Whether all pairs of nodes are equally far apart, so that {@link #least} is exact. */
    public boolean areUniform() {
        return uniform;
    }

    /** Whether some pair of nodes may exchange anything in no time. */
    boolean areFree() {
        return latency == 0 && secondsPerByte == 0;
    }

    private void admitPairsOfZones(Network network) {
        for (int zone = 0; zone < network.zoneCount; zone++) {
            int a = network.nodesByZone.items[network.nodesByZone.first[zone]];
            for (int other = zone; other < network.zoneCount; other++) {
                int b = network.otherNodeIn(other, a);
                if (a != b) {
                    admit(network.latency(a, b), network.secondsPerByte(a, b));
                }
            }
        }
    }

    private void admitExtremes(Graph graph) {
        Network network = graph.network;
        double nearest = Math.min(
                graph.problem.cluster().latency(), graph.problem.cluster().crossRackLatency());
        for (double betweenRacks : network.rackLinks.latency) {
            nearest = Math.min(nearest, betweenRacks);
        }
        for (double bandwidth : network.bandwidth) {
            admit(nearest, Math.min(Double.MAX_VALUE, 1 / bandwidth));
        }
        for (int channel = 0; channel < network.linkEnd.length; channel += 2) {
            int a = network.linkEnd[channel];
            int b = network.linkEnd[channel + 1];
            admit(network.latency(a, b), network.secondsPerByte(a, b));
        }
        uniform = false;
    }

    private void admit(double pairLatency, double pairSecondsPerByte) {
        uniform &= Double.isInfinite(latency) || (pairLatency == latency && pairSecondsPerByte == secondsPerByte);
        latency = Math.min(latency, pairLatency);
        secondsPerByte = Math.min(secondsPerByte, pairSecondsPerByte);
    }
}
