package dev.slackline.datasets.generator;

import dev.slackline.datasets.generator.FleetJob.Edge;
import dev.slackline.datasets.generator.FleetJob.Stage;
import dev.slackline.model.Grouping;
import dev.slackline.model.Instance;
import dev.slackline.model.Placement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Places a fleet by a plain rule, and adds machines as it needs them: job by job into the zone with the fewest machines, and
 * lane by lane on the first machine there with room. The lanes of a chain go on from where the one before went.
 */
final class FirstFit {
    private final Rng rng;
    private final double scale;
    private final List<List<Machine>> zones = new ArrayList<>();
    private final List<Machine> gateways = new ArrayList<>();
    private final Map<Stage, Machine[]> hosts = new HashMap<>();
    private final List<FleetJob> jobs;

    /** Servers are {@code scale} times their usual size. */
    FirstFit(Rng rng, List<FleetJob> jobs, int zoneCount, double scale) {
        this.rng = rng;
        this.jobs = jobs;
        this.scale = scale;
        IntStream.range(0, zoneCount).forEach(unused -> zones.add(new ArrayList<>()));
        jobs.forEach(this::place);
    }

    double scale() {
        return scale;
    }

    List<Machine> servers() {
        return zones.stream().flatMap(List::stream).toList();
    }

    List<Machine> gateways() {
        return gateways;
    }

    int nodeCount() {
        return gateways.size() + zones.stream().mapToInt(List::size).sum();
    }

    void addSpareServers(int nodesInAll) {
        while (nodeCount() < nodesInAll) {
            addServer(smallestZone());
        }
    }

    private int smallestZone() {
        return zones.indexOf(Collections.min(zones, Comparator.comparingInt(List::size)));
    }

    private void addServer(int zone) {
        Machine.Kind kind = rng.pick(Machine.SERVERS);
        String rack = "zone" + zone;
        zones.get(zone)
                .add(new Machine(
                        kind.name() + "-" + rack + "-" + zones.get(zone).size(), rack, kind, scale));
    }

    private void place(FleetJob job) {
        job.stages.forEach(stage -> hosts.put(stage, new Machine[stage.parallelism]));
        List<List<Stage>> chains = job.chains;
        if (job.site.isPresent()) {
            Machine gateway = new Machine("gateway" + gateways.size(), job.site.get(), Machine.GATEWAY, 1);
            gateways.add(gateway);
            for (int lane = 0; lane < job.stages.get(0).parallelism; lane++) {
                assign(job, chains.get(0), lane, gateway);
            }
            chains = chains.subList(1, chains.size());
        }
        int zone = smallestZone();
        chains.forEach(chain -> place(job, chain, zone));
        job.edges.stream().filter(edge -> edge.grouping != Grouping.FORWARD).forEach(edge -> addTraffic(job, edge));
    }

    private void place(FleetJob job, List<Stage> chain, int zone) {
        List<Machine> servers = zones.get(zone);
        int mostLanes =
                chain.stream().mapToInt(stage -> stage.limit(scale)).min().orElseThrow();
        double memory = chain.stream().mapToDouble(stage -> stage.step.memory()).sum();
        int server = 0;
        int lanesThere = 0;
        for (int lane = 0; lane < chain.get(0).parallelism; lane++) {
            double cores = 0;
            for (Stage stage : chain) {
                cores += job.busy(stage, lane);
            }
            while (server < servers.size()
                    && (lanesThere == mostLanes || !servers.get(server).hasRoom(cores, memory))) {
                server++;
                lanesThere = 0;
            }
            if (server == servers.size()) {
                addServer(zone);
            }
            assign(job, chain, lane, servers.get(server));
            lanesThere++;
        }
    }

    private void assign(FleetJob job, List<Stage> chain, int lane, Machine machine) {
        for (Stage stage : chain) {
            hosts(stage)[lane] = machine;
            machine.usedCores += job.busy(stage, lane);
            machine.usedMemory += stage.step.memory();
            machine.usedDisk += stage.disk;
        }
    }

    private Machine[] hosts(Stage stage) {
        return Objects.requireNonNull(hosts.get(stage));
    }

    /** A machine that sends s of the S bytes and receives the fraction r has s (1 - r) going out and (S - s) r coming in. */
    private void addTraffic(FleetJob job, Edge edge) {
        Map<Machine, Double> sent = new LinkedHashMap<>();
        Map<Machine, Double> received = new LinkedHashMap<>();
        for (int sender = 0; sender < edge.from.parallelism; sender++) {
            sent.merge(hosts(edge.from)[sender], job.bytes(edge, sender), Double::sum);
        }
        for (int receiver = 0; receiver < edge.to.parallelism; receiver++) {
            received.merge(hosts(edge.to)[receiver], edge.fraction(receiver), Double::sum);
        }
        double total = sent.values().stream().mapToDouble(Double::doubleValue).sum();
        sent.forEach((machine, bytes) -> machine.bytesOut += bytes * (1 - received.getOrDefault(machine, 0.0)));
        received.forEach((machine, part) -> machine.bytesIn += (total - sent.getOrDefault(machine, 0.0)) * part);
    }

    Placement placement() {
        Placement.Builder placement = Placement.builder();
        for (FleetJob job : jobs) {
            for (Stage stage : job.stages) {
                for (int index = 0; index < stage.parallelism; index++) {
                    placement.assign(Instance.of(job.id, stage.step.id(), index), hosts(stage)[index].id);
                }
            }
        }
        return placement.build();
    }
}
