package dev.slackline.simulator.engine;

import dev.slackline.model.Cluster;
import dev.slackline.model.Link;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The wires between nodes. A tuple takes its turn on the sender's outgoing wire, on the receiver's incoming wire, on the pair's own link if they have one, and on the link between their racks. It streams through all of them at once, so it waits for the longest backlog, not
 * for their sum.
 */
final class Network {
    private final SimulationState shared;
    private final double latency;
    private final double crossRackLatency;
    private final double bufferBytes;
    private final Cluster cluster;

    /** By the numbers of two racks, sender first. */
    private final Map<Long, Route> rackRoutes = new HashMap<>();

    private final Map<Optional<String>, Integer> racks = new HashMap<>();

    /** Each wire buffers as many tuples of the largest size as a queue holds. */
    Network(SimulationState shared, Cluster cluster, double largestTuple) {
        this.shared = shared;
        this.cluster = cluster;
        latency = cluster.latency();
        crossRackLatency = cluster.crossRackLatency();
        bufferBytes = largestTuple * shared.queueCapacity;
        for (Link link : cluster.rackLinks()) {
            int from = rackNumber(Optional.of(link.from()));
            int to = rackNumber(Optional.of(link.to()));
            for (long pair : new long[] {pair(from, to), pair(to, from)}) {
                rackRoutes.put(
                        pair,
                        new Route(
                                link.latency().orElse(crossRackLatency),
                                link.bandwidth().orElse(Double.POSITIVE_INFINITY),
                                new Wire(link.bandwidth())));
            }
        }
    }

    Port newPort(Optional<String> rack, OptionalDouble bandwidth) {
        return new Port(rackNumber(rack), new Wire(bandwidth), new Wire(bandwidth));
    }

    /** Adds one direction of a link. */
    void connect(Port from, Port to, Link link) {
        Route route = new Route(
                link.latency().orElse(usualLatency(from, to)),
                link.bandwidth().orElse(usualBandwidth(from, to)),
                new Wire(link.bandwidth()));
        from.routes.put(to, route);
    }

    /** The seconds that some bytes take between two different nodes when nothing else is sent. */
    double transferTime(Port from, Port to, double bytes) {
        Route route = from.routeTo(to);
        return route == null
                ? usualLatency(from, to) + bytes / usualBandwidth(from, to)
                : route.latency() + bytes / route.bandwidth();
    }

    /** The work that each end spends on a tuple. */
    double remoteWork(double bytes) {
        return cluster.remoteWorkPerTuple() + bytes * cluster.remoteWorkPerByte();
    }

    /** Puts a tuple on the wires and returns the time at which it arrives. */
    double send(Port from, Port to, double bytes) {
        double departure = Math.max(from.out.reserve(bytes), to.in.reserve(bytes));
        Route route = from.routeTo(to);
        if (route != null) {
            departure = Math.max(departure, route.wire().reserve(bytes));
        }
        Route ofRacks = rackRoute(from, to);
        if (ofRacks != null) {
            departure = Math.max(departure, ofRacks.wire().reserve(bytes));
        }
        return departure + transferTime(from, to, bytes);
    }

    /** The time from which no buffer between two nodes is overfull. */
    double roomAt(Port from, Port to) {
        double time = Math.max(from.out.roomAt(), to.in.roomAt());
        Route route = from.routeTo(to);
        time = route == null ? time : Math.max(time, route.wire().roomAt());
        Route ofRacks = rackRoute(from, to);
        return ofRacks == null ? time : Math.max(time, ofRacks.wire().roomAt());
    }

    private double usualLatency(Port from, Port to) {
        Route ofRacks = rackRoute(from, to);
        return from.rack == to.rack ? latency : ofRacks == null ? crossRackLatency : ofRacks.latency();
    }

    private double usualBandwidth(Port from, Port to) {
        Route ofRacks = rackRoute(from, to);
        double ofNodes = Math.min(from.out.bandwidth, to.in.bandwidth);
        return ofRacks == null ? ofNodes : Math.min(ofNodes, ofRacks.bandwidth());
    }

    private @Nullable Route rackRoute(Port from, Port to) {
        return rackRoutes.isEmpty() || from.rack == to.rack ? null : rackRoutes.get(pair(from.rack, to.rack));
    }

    private int rackNumber(Optional<String> rack) {
        return racks.computeIfAbsent(rack, unused -> racks.size());
    }

    private static long pair(int from, int to) {
        return (long) from << Integer.SIZE | to;
    }

    /** Where one node meets the network. */
    static final class Port {
        private final int rack;
        private final Wire out;
        private final Wire in;
        private final Map<Port, Route> routes = new HashMap<>();

        private Port(int rack, Wire out, Wire in) {
            this.rack = rack;
            this.out = out;
            this.in = in;
        }

        /** The seconds that it takes to receive some bytes from outside the cluster. */
        double downloadTime(double bytes) {
            return bytes / in.bandwidth;
        }

        private @Nullable Route routeTo(Port other) {
            return routes.isEmpty() ? null : routes.get(other);
        }
    }

    private record Route(double latency, double bandwidth, Wire wire) {}

    /** Carries one tuple at a time, in the order of sending. */
    private final class Wire {
        private final double bandwidth;
        private final double bufferSeconds;
        private double freeAt;

        Wire(OptionalDouble limit) {
            bandwidth = limit.orElse(Double.POSITIVE_INFINITY);
            bufferSeconds = limit.isPresent() ? Math.min(bufferBytes / bandwidth, Double.MAX_VALUE) : 0;
        }

        /** Returns the time at which the tuple's turn begins. */
        double reserve(double bytes) {
            double turn = Math.max(freeAt, shared.now);
            freeAt = turn + bytes / bandwidth;
            return turn;
        }

        double roomAt() {
            return freeAt - bufferSeconds;
        }
    }
}
