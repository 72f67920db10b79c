package dev.slackline.datasets.generator;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The kinds of fleet, each with the room that it leaves around its first-fit placement. */
enum FleetVariant {
    ROOMY(1.8, 3),
    TIGHT(1.04, 1.2),
    /** The network cards are hardly faster than the busiest node needs. */
    NARROW(1.3, 2),
    /** Some jobs start on gateways behind slow, thin links. */
    EDGE(1.4, 2),
    /** Every job has Storm's ackers. */
    ACKED(1.4, 2),
    /** Three jobs, however many instances. */
    LARGE(1.4, 2),
    /** A node costs the same at any load. */
    RENTED(2.4, 3),
    /** Each node has hardly more memory and disk than it needs. */
    TAILORED(1, 1.5);

    /** Nodes in all, for each that the placement uses. */
    final double nodeFactor;

    /** A job's {@code maxLatency}, over its latency in the placement. */
    final double latencyFactor;

    FleetVariant(double nodeFactor, double latencyFactor) {
        this.nodeFactor = nodeFactor;
        this.latencyFactor = latencyFactor;
    }

    static Optional<FleetVariant> of(String family) {
        return Arrays.stream(values())
                .filter(variant -> variant.family().equals(family))
                .findFirst();
    }

    String family() {
        return this == ROOMY ? "fleet" : "fleet-" + name().toLowerCase(Locale.ROOT);
    }
}
