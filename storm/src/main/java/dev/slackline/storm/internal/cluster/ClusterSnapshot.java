package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Node;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.config.ConfReader;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.monitor.Measurement.Activity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.storm.Config;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;

/** Reads the supervisors as one topology finds them. To it, the others are resources taken and background load. */
public final class ClusterSnapshot {
    private static final double LEAST_FIGURE = 1e-6;
    private static final double GREATEST_FIGURE = 1e15;

    private final Cluster cluster;
    private final ExecutorGraph graph;
    private final boolean useBlacklisted;
    private final Collection<String> warnings;
    private final Map<String, String> rackOfHost = new HashMap<>();
    private final Map<String, Map<String, Double>> heldByOthers = new HashMap<>();
    private final Map<String, Double> loadOfOthers = new HashMap<>();

    private ClusterSnapshot(Cluster cluster, ExecutorGraph graph, boolean useBlacklisted, Collection<String> warnings) {
        this.cluster = cluster;
        this.graph = graph;
        this.useBlacklisted = useBlacklisted;
        this.warnings = warnings;
        cluster.getNetworkTopography().forEach((rack, hosts) -> hosts.forEach(host -> rackOfHost.put(host, rack)));
    }

    /**
     * One offer for each supervisor that has a slot for the topology, in the order of their ids.
     *
     * @param useBlacklisted whether blacklisted hosts are offered too, as unfavored ones
     */
    public static List<ResourceOffer> offers(
            Cluster cluster,
            ExecutorGraph graph,
            Function<String, Optional<Measurement>> measurements,
            boolean useBlacklisted,
            Collection<String> warnings) {
        var snapshot = new ClusterSnapshot(cluster, graph, useBlacklisted, warnings);
        cluster.getAssignments().forEach((id, assignment) -> {
            if (!id.equals(graph.id())) {
                snapshot.countOther(assignment, measurements.apply(id));
            }
        });
        return snapshot.offers();
    }

    private void countOther(SchedulerAssignment assignment, Optional<Measurement> measurement) {
        assignment
                .getScheduledResources()
                .forEach((slot, worker) -> Resources.from(worker.get_resources())
                        .forEach((resource, amount) -> heldOn(slot.getNodeId()).merge(resource, amount, Double::sum)));
        assignment
                .getNodeIdToTotalSharedOffHeapNodeMemory()
                .forEach((node, megabytes) -> heldOn(node).merge(Resources.MEMORY, megabytes, Double::sum));
        TopologyDetails topology = cluster.getTopologies().getById(assignment.getTopologyId());
        assignment
                .getExecutorToSlot()
                .forEach((executor, slot) ->
                        loadOfOthers.merge(slot.getNodeId(), busy(topology, executor, measurement), Double::sum));
    }

    /** The cores that one executor keeps busy. Storm times no spout, so theirs is always assumed. */
    private static double busy(TopologyDetails topology, ExecutorDetails executor, Optional<Measurement> measurement) {
        return measurement
                .map(figures -> figures.byExecutor().get(executor))
                .filter(activity -> activity.emitted() == 0)
                .map(Activity::busy)
                .orElseGet(() -> Resources.assumedBusy(Optional.ofNullable(topology.getTotalCpuReqTask(executor))
                        .orElse(0.0)));
    }

    private Map<String, Double> heldOn(String node) {
        return heldByOthers.computeIfAbsent(node, id -> new HashMap<>());
    }

    private List<ResourceOffer> offers() {
        Map<String, SortedMap<Integer, List<Executor>>> running = new TreeMap<>();
        cluster.getSupervisors().keySet().forEach(id -> running.put(id, new TreeMap<>()));
        Assignment.running(cluster, graph)
                .workers()
                .forEach((slot, executors) -> running.computeIfAbsent(slot.getNodeId(), id -> new TreeMap<>())
                        .put(slot.getPort(), executors));
        List<ResourceOffer> offers = new ArrayList<>();
        running.forEach((id, workers) -> {
            SupervisorDetails supervisor = cluster.getSupervisorById(id);
            offers.add(
                    supervisor == null
                            ? new ResourceOffer(
                                    Node.builder(id).build(), Preference.EXCLUDED, Map.of(), List.of(), workers, true)
                            : offer(supervisor, workers));
        });
        offers.removeIf(ResourceOffer::isEmpty);
        return offers;
    }

    private ResourceOffer offer(SupervisorDetails supervisor, SortedMap<Integer, List<Executor>> running) {
        Map<String, Double> resources =
                Resources.from(supervisor.getTotalResources().toNormalizedMap());
        Map<String, Double> held = heldOn(supervisor.getId());
        resources.replaceAll((resource, total) -> Math.max(0, total - held.getOrDefault(resource, 0.0)));
        Preference preference = preference(supervisor);
        Set<Integer> used = cluster.getUsedPorts(supervisor);
        List<Integer> ports = preference == Preference.EXCLUDED
                ? List.of()
                : supervisor.getAllPorts().stream()
                        .filter(port -> !used.contains(port))
                        .sorted()
                        .toList();
        return new ResourceOffer(
                machine(supervisor), preference, resources, ports, running, preference == Preference.EXCLUDED);
    }

    private Preference preference(SupervisorDetails supervisor) {
        if (cluster.isBlackListed(supervisor.getId())) {
            return useBlacklisted ? Preference.UNFAVORED : Preference.EXCLUDED;
        }
        if (cluster.getGreyListedSupervisors().contains(supervisor.getId())
                || names(Config.TOPOLOGY_SCHEDULER_UNFAVORED_NODES, supervisor)) {
            return Preference.UNFAVORED;
        }
        return names(Config.TOPOLOGY_SCHEDULER_FAVORED_NODES, supervisor) ? Preference.FAVORED : Preference.NEUTRAL;
    }

    private boolean names(String key, SupervisorDetails supervisor) {
        return graph.topology.getConf().get(key) instanceof Collection<?> hosts && hosts.contains(supervisor.getHost());
    }

    private Node machine(SupervisorDetails supervisor) {
        double cores = supervisor.getTotalCpu() / Resources.CPU_PER_CORE;
        // The model has no part of a core, so that is one slow core.
        double part = cores > 0 ? Math.min(1, cores) : 1;
        Node.Builder node = Node.builder(supervisor.getId())
                .cores(Math.max(1, cores))
                .speed(part)
                .backgroundLoad(loadOfOthers.getOrDefault(supervisor.getId(), 0.0) / part);
        Optional.ofNullable(supervisor.getHost()).ifPresent(node::description);
        Optional.ofNullable(rackOfHost.get(supervisor.getHost())).ifPresent(node::rack);
        if (supervisor.getSchedulerMeta() instanceof Map<?, ?> map) {
            var meta = new ConfReader(map, "supervisor.scheduler.meta of " + supervisor.getHost(), warnings);
            meta.read("speed", ConfReader.number(LEAST_FIGURE, GREATEST_FIGURE))
                    .ifPresent(speed -> node.speed(speed * part));
            meta.read("bandwidth", ConfReader.number(1, GREATEST_FIGURE)).ifPresent(node::bandwidth);
            double idlePower = meta.read("idlePower", ConfReader.number(0, GREATEST_FIGURE))
                    .orElse(0.0);
            node.idlePower(idlePower);
            meta.read("maxPower", ConfReader.number(idlePower, GREATEST_FIGURE)).ifPresent(node::maxPower);
        }
        return node.build();
    }
}
