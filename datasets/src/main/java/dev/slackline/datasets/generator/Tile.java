package dev.slackline.datasets.generator;

import dev.slackline.ApplicationResult;
import dev.slackline.InstanceResult;
import dev.slackline.NodeResult;
import dev.slackline.Result;
import dev.slackline.Slackline;
import dev.slackline.model.Application;
import dev.slackline.model.Cluster;
import dev.slackline.model.Node;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A few jobs with nodes and racks of their own. Each limit is drawn, and then raised to what the jobs' placement needs, so no
 * search has a part in the problem.
 */
final class Tile {
    static final String MEMORY = "memory";
    static final String LABEL = "ssd";

    /** What a raised limit has, over what the placement needs. */
    private static final double HEADROOM = 1.1;

    /** Tiles of one kind differ only in the prefix of their ids. */
    record Kind(long seed, int vertices, int nodes, boolean namesNodes) {}

    /** What all tiles of a problem share. */
    record Setting(boolean contention, double latency, double crossRackLatency, double remoteWork, double pricePerGB) {
        static Setting draw(Rng rng, boolean contention) {
            double latency = Rounding.down(rng.logUniform(1e-4, 1e-3));
            return new Setting(
                    contention,
                    latency,
                    Rounding.up(latency * rng.pick(List.of(1, 4, 200))),
                    rng.chance(0.3) ? Rounding.down(rng.logUniform(1e-6, 3e-5)) : 0,
                    rng.chance(0.4) ? 0.02 : 0);
        }

        Cluster.Builder cluster() {
            return Cluster.builder()
                    .maxUtilization(Machine.MAX_UTILIZATION)
                    .latency(latency)
                    .crossRackLatency(crossRackLatency)
                    .remoteWorkPerTuple(remoteWork)
                    .crossRackPricePerGB(pricePerGB);
        }
    }

    /** A node as it was drawn, with what has been put on it. */
    static final class Host {
        final String id;
        final String rack;
        boolean labelled;

        private final double cores;
        private final double speed;
        private final double memory;
        private final double backgroundLoad;
        private double usedCores;
        private double usedMemory;

        private Host(Rng rng, String id, String rack) {
            this.id = id;
            this.rack = rack;
            labelled = rng.chance(0.3);
            cores = rng.pick(List.of(2, 2, 4));
            speed = rng.pick(List.of(0.6, 1.0, 1.0, 1.8));
            memory = rng.pick(List.of(6, 9, 12));
            backgroundLoad = rng.chance(0.1) ? 0.5 : 0;
            usedCores = backgroundLoad;
        }

        boolean hasRoom(double busy, double moreMemory) {
            return usedCores + busy / speed <= cores * Machine.MAX_UTILIZATION && usedMemory + moreMemory <= memory;
        }

        void add(double busy, double moreMemory) {
            usedCores += busy / speed;
            usedMemory += moreMemory;
        }

        private Node.Builder node() {
            return Node.builder(id).rack(rack).speed(speed).backgroundLoad(backgroundLoad);
        }
    }

    private final Rng rng;
    private final Setting setting;
    private final List<String> racks;
    private final List<Host> hosts = new ArrayList<>();
    private final List<Application> jobs = new ArrayList<>();
    private final Placement placement;

    /** What the placement needs: cores and bytes a second by node, and bytes a second from rack to rack. */
    private final Map<String, Double> load = new HashMap<>();

    private final Map<String, Double> sent = new HashMap<>();
    private final Map<String, Double> received = new HashMap<>();
    private final Map<List<String>, Double> betweenRacks = new HashMap<>();

    static Generated generate(Kind kind, Setting setting, String prefix) {
        return new Tile(kind, setting, prefix).build();
    }

    private Tile(Kind kind, Setting setting, String prefix) {
        this.setting = setting;
        rng = new Rng(kind.seed);
        racks = IntStream.range(0, Math.min(kind.nodes, 1 + rng.below(3)))
                .mapToObj(k -> prefix + "r" + k)
                .toList();
        for (int k = 0; k < kind.nodes; k++) {
            hosts.add(new Host(rng, prefix + "n" + k, racks.get(k % racks.size())));
        }
        Placement.Builder placed = Placement.builder();
        for (int left = kind.vertices; left > 0; ) {
            TileJob job = new TileJob(rng, prefix + "job" + jobs.size(), hosts, left, kind.namesNodes);
            jobs.add(job.application());
            job.addTo(placed);
            left -= job.instances();
        }
        placement = placed.build();
    }

    private Generated build() {
        measureNeeds();
        Cluster.Builder cluster = setting.cluster();
        hosts.forEach(host -> cluster.node(node(host)));
        addLinks(cluster);
        Problem unpromised = problem(cluster);
        List<ApplicationResult> reached =
                Slackline.evaluate(unpromised, placement).applications();
        List<Application> promised = IntStream.range(0, jobs.size())
                .mapToObj(k -> withServiceLevels(jobs.get(k), reached.get(k)))
                .toList();
        return new Generated(unpromised.toBuilder().applications(promised).build(), placement);
    }

    private Problem problem(Cluster.Builder cluster) {
        return Problem.builder()
                .contention(setting.contention)
                .applications(jobs)
                .cluster(cluster.build())
                .build();
    }

    /** Loads and bytes depend on no limit, so nodes without their limits give them. */
    private void measureNeeds() {
        Cluster.Builder bare = setting.cluster();
        Map<String, String> rackOf = new HashMap<>();
        for (Host host : hosts) {
            bare.node(host.node().resource(MEMORY, host.usedMemory).build());
            rackOf.put(host.id, host.rack);
        }
        Result result = Slackline.evaluate(problem(bare), placement);
        for (NodeResult node : result.nodes()) {
            load.put(node.id(), node.load());
        }
        for (InstanceResult sender : result.instances()) {
            result.neighbours(sender.instance()).forEach((other, bytes) -> {
                String to = placement.nodeOf(other.application(), other.operator(), other.index());
                // Every stream leads to an operator with a later id.
                if (sender.instance().operator().compareTo(other.operator()) < 0 && !to.equals(sender.node())) {
                    sent.merge(sender.node(), bytes, Double::sum);
                    received.merge(to, bytes, Double::sum);
                    betweenRacks.merge(List.of(rackOf.get(sender.node()), rackOf.get(to)), bytes, Double::sum);
                }
            });
        }
    }

    private Node node(Host host) {
        double cores = Math.max(host.cores, Math.ceil(load.getOrDefault(host.id, 0.0) / Machine.MAX_UTILIZATION));
        double watts = Math.ceil(cores * host.speed * rng.between(15, 30));
        Node.Builder node = host.node()
                .cores(cores)
                .resource(MEMORY, Math.max(host.memory, host.usedMemory))
                .idlePower(watts)
                .maxPower(2 * watts)
                .pricePerHour(Rounding.down(rng.logUniform(0.2, 1)));
        if (host.labelled) {
            node.label(LABEL);
        }
        if (rng.chance(0.15)) {
            node.lowerState(0.7, Math.ceil(0.8 * watts), Math.ceil(1.3 * watts));
        }
        if (rng.chance(0.25)) {
            node.bandwidth(bandwidth(sent.getOrDefault(host.id, 0.0), received.getOrDefault(host.id, 0.0)));
        }
        return node.build();
    }

    /** The racks of a tile are mostly near each other, however far those of other tiles are. */
    private void addLinks(Cluster.Builder cluster) {
        boolean near = rng.chance(0.7);
        for (int k = 1; near && k < racks.size(); k++) {
            String to = racks.get(k);
            for (String from : racks.subList(0, k)) {
                cluster.rackLink(from, to, link -> {
                    link.latency(2 * setting.latency);
                    if (rng.chance(0.3)) {
                        link.bandwidth(bandwidth(
                                betweenRacks.getOrDefault(List.of(from, to), 0.0),
                                betweenRacks.getOrDefault(List.of(to, from), 0.0)));
                    }
                });
            }
        }
        if (hosts.size() > 1 && rng.chance(0.2)) {
            cluster.link(hosts.get(0).id, hosts.get(1).id, link -> link.latency(Rounding.down(setting.latency / 10)));
        }
    }

    private double bandwidth(double oneWay, double otherWay) {
        return Rounding.up(Math.max(rng.logUniform(2e6, 4e7), HEADROOM * Math.max(oneWay, otherWay)));
    }

    private Application withServiceLevels(Application job, ApplicationResult reached) {
        Application.Builder promised = job.toBuilder();
        if (rng.chance(0.4)) {
            promised.maxLatency(Rounding.up(HEADROOM * reached.latency()));
        }
        if (rng.chance(0.2)) {
            promised.minThroughput(Rounding.down(reached.maxThroughput().orElseThrow() / HEADROOM));
        }
        return promised.build();
    }
}
