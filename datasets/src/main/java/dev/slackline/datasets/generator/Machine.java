package dev.slackline.datasets.generator;

import java.util.List;

/** A node of a fleet, with what has been put on it. */
final class Machine {
    static final double MAX_UTILIZATION = 0.8;

    /** Memory is in megabytes. */
    record Kind(String name, double cores, double speed, double memory, double idleWatts, double maxWatts) {}

    static final Kind GATEWAY = new Kind("gateway", 4, 0.6, 2048, 15, 40);

    private static final Kind COMPUTE = new Kind("compute", 16, 1.25, 32_768, 120, 400);
    private static final Kind GENERAL = new Kind("general", 8, 1, 32_768, 70, 210);
    private static final Kind MEMORY = new Kind("memory", 8, 1, 65_536, 90, 240);
    private static final Kind OLD = new Kind("old", 4, 0.7, 16_384, 80, 160);

    /** Each kind as often as it is in ten servers. */
    static final List<Kind> SERVERS =
            List.of(COMPUTE, COMPUTE, COMPUTE, GENERAL, GENERAL, GENERAL, GENERAL, MEMORY, MEMORY, OLD);

    final String id;
    final String rack;
    final Kind kind;
    final double cores;
    final double memory;

    /** In cores of speed 1. */
    double usedCores;

    double usedMemory;
    double usedDisk;
    double bytesIn;
    double bytesOut;

    /** Has {@code scale} times the cores and the memory of its kind. */
    Machine(String id, String rack, Kind kind, double scale) {
        this.id = id;
        this.rack = rack;
        this.kind = kind;
        cores = Math.ceil(kind.cores() * scale);
        memory = Math.ceil(kind.memory() * scale);
    }

    boolean hasRoom(double moreCores, double moreMemory) {
        return usedCores + moreCores <= cores * kind.speed() * MAX_UTILIZATION && usedMemory + moreMemory <= memory;
    }
}
