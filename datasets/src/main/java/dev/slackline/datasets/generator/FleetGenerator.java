package dev.slackline.datasets.generator;

import dev.slackline.ApplicationResult;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Draws jobs, places them by {@link FirstFit}, and sets the cluster and the service levels from that placement. */
final class FleetGenerator {
    private static final int ZONES = 3;
    private static final double MEDIAN_JOB = 30;
    private static final int SMALLEST_JOB = 8;
    private static final int LARGEST_JOB = 500;
    private static final int LARGE_JOBS = 3;

    private static final int SENSOR_JOB = 7;
    private static final int INSTANCES_PER_GATEWAY = 300;
    private static final int MOST_GATEWAYS = 8;
    private static final double GATEWAY_BANDWIDTH = 1.25e7;
    private static final double UPLINK_BANDWIDTH = 4e6;
    private static final double UPLINK_LATENCY = 0.02;

    private static final double SERVER_BANDWIDTH = 1.25e9;

    /** Keeps the transfer times sensible in a narrow fleet so small that hardly a byte leaves a node. */
    private static final double NARROWEST_BANDWIDTH = 1.25e7;

    /** What a limit that is meant to bind has, over what the placement needs. */
    private static final double HEADROOM = 1.1;

    private final Rng rng;
    private final FleetVariant variant;
    private final List<FleetJob> jobs = new ArrayList<>();
    private final FirstFit firstFit;

    FleetGenerator(Rng rng, FleetVariant variant, int vertices, OptionalInt nodes) {
        this.rng = rng;
        this.variant = variant;
        int mostNodes = nodes.orElse(Families.MOST_NODES);
        int gateways = variant == FleetVariant.EDGE && vertices >= SENSOR_JOB
                ? Math.min(Math.min(MOST_GATEWAYS, mostNodes / 2), 1 + vertices / INSTANCES_PER_GATEWAY)
                : 0;
        drawJobs(vertices - gateways * SENSOR_JOB);
        for (int k = 0; k < gateways; k++) {
            jobs.add(new FleetJob(rng, "sensors" + k, JobTemplate.SENSORS, SENSOR_JOB, Optional.of("site" + k)));
        }
        firstFit = fitInto(mostNodes, gateways);
        firstFit.addSpareServers(
                nodes.orElse(Math.min(mostNodes, (int) Math.ceil(firstFit.nodeCount() * variant.nodeFactor))));
    }

    private void drawJobs(int vertices) {
        for (int left = vertices; left > 0; ) {
            int wanted = variant == FleetVariant.LARGE
                    ? (vertices + LARGE_JOBS - 1) / LARGE_JOBS
                    : (int) Math.max(SMALLEST_JOB, Math.min(LARGEST_JOB, rng.logNormal(MEDIAN_JOB, 0.95)));
            int instances = left - wanted < SMALLEST_JOB ? left : wanted;
            JobTemplate template = rng.pick(JobTemplate.COMMON);
            if (variant == FleetVariant.ACKED || (variant == FleetVariant.EDGE && rng.chance(0.2))) {
                template = template.withAcker();
            }
            jobs.add(new FleetJob(rng, "job" + jobs.size(), template, instances, Optional.empty()));
            left -= instances;
        }
    }

    /** Enlarges the servers until the fleet and its spare ones are no more than the nodes allowed. */
    private FirstFit fitInto(int mostNodes, int gateways) {
        int mostUsed = Math.max(1, (int) ((mostNodes - gateways) / variant.nodeFactor));
        double scale = 1;
        while (true) {
            FirstFit trial = new FirstFit(rng, jobs, Math.min(ZONES, mostUsed), scale);
            int used = trial.nodeCount() - gateways;
            if (used <= mostUsed) {
                return trial;
            }
            scale *= Math.max(1.02, (double) used / mostUsed);
        }
    }

    int nodeCount() {
        return firstFit.nodeCount();
    }

    Generated build(Problem.Builder problem) {
        List<Application> applications = jobs.stream()
                .map(job -> job.application(firstFit.scale(), variant == FleetVariant.TAILORED))
                .toList();
        Problem unlimited =
                problem.applications(applications).cluster(cluster()).build();
        Placement placement = firstFit.placement();
        List<ApplicationResult> reached =
                Slackline.evaluate(unlimited, placement).applications();
        List<Application> limited = new ArrayList<>();
        for (int k = 0; k < applications.size(); k++) {
            double maxLatency =
                    Rounding.up(variant.latencyFactor * reached.get(k).latency());
            limited.add(applications.get(k).toBuilder().maxLatency(maxLatency).build());
        }
        return new Generated(unlimited.toBuilder().applications(limited).build(), placement);
    }

    private Cluster cluster() {
        Cluster.Builder cluster = Cluster.builder()
                .maxUtilization(Machine.MAX_UTILIZATION)
                .latency(150e-6)
                .crossRackLatency(0.001);
        List<Machine> servers = firstFit.servers();
        double busiest = servers.stream()
                .mapToDouble(server -> Math.max(server.bytesIn, server.bytesOut))
                .max()
                .orElseThrow();
        double bandwidth = Math.max(
                variant == FleetVariant.NARROW ? NARROWEST_BANDWIDTH : SERVER_BANDWIDTH,
                Rounding.up(HEADROOM * busiest));
        servers.forEach(server -> cluster.node(node(server).bandwidth(bandwidth).build()));
        for (Machine gateway : firstFit.gateways()) {
            cluster.node(node(gateway)
                    .bandwidth(GATEWAY_BANDWIDTH)
                    .label(gateway.rack)
                    .alwaysOn(true)
                    .build());
            for (Machine server : servers) {
                cluster.link(
                        gateway.id,
                        server.id,
                        link -> link.latency(UPLINK_LATENCY).bandwidth(UPLINK_BANDWIDTH));
            }
        }
        return cluster.build();
    }

    private Node.Builder node(Machine machine) {
        Machine.Kind kind = machine.kind;
        double size = machine.cores / kind.cores();
        Node.Builder node = Node.builder(machine.id)
                .rack(machine.rack)
                .cores(machine.cores)
                .speed(kind.speed())
                .idlePower(size * (variant == FleetVariant.RENTED ? kind.maxWatts() : kind.idleWatts()))
                .maxPower(size * kind.maxWatts());
        return variant == FleetVariant.TAILORED
                ? node.resource(FleetJob.MEMORY, Math.floor(HEADROOM * machine.usedMemory))
                        .resource(FleetJob.DISK, Math.floor(HEADROOM * machine.usedDisk))
                : node.resource(FleetJob.MEMORY, machine.memory);
    }
}
