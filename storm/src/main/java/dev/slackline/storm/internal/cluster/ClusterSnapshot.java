package dev.slackline.storm.internal.cluster;

import dev.slackline.model.Node;
import dev.slackline.storm.internal.cluster.ResourceOffer.Preference;
import dev.slackline.storm.internal.config.ConfReader;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.monitor.Measurement;
import dev.slackline.storm.internal.monitor.Measurement.Activity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.storm.Config;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;

/**
 * Reads topologies and supervisors during one round. To a topology, the others are resources taken and background load.
 */
public final class ClusterSnapshot {
    private static final double LEAST_FIGURE = 1e-6;
    private static final double GREATEST_FIGURE = 1e15;

    /** What the other topologies take of one supervisor. */
    private static final class Taken {
        final Map<String, Double> requested = new HashMap<>();
        final Map<String, Double> declared = new HashMap<>();
        double cores;
    }

    public final Cluster cluster;
    public final Map<String, Object> conf;

    private final Function<String, Optional<Measurement>> measurements;
    private final boolean allDeclared;
    private final Map<String, String> rackOfHost = new HashMap<>();
    private final Map<String, Declarations> declarations = new HashMap<>();

    /**
     * @param conf Nimbus' configuration
     * @param allDeclared whether default figures are limits too, as under the Resource Aware Scheduler
     */
    public ClusterSnapshot(
            Cluster cluster,
            Map<String, Object> conf,
            Function<String, Optional<Measurement>> measurements,
            boolean allDeclared) {
        this.cluster = cluster;
        this.conf = conf;
        this.measurements = measurements;
        this.allDeclared = allDeclared;
        cluster.getNetworkTopography().forEach((rack, hosts) -> hosts.forEach(host -> rackOfHost.put(host, rack)));
    }

    /** A copy in which those topologies have no workers. */
    public ClusterSnapshot without(Collection<String> topologyIds) {
        var scratch = new Cluster(cluster);
        topologyIds.forEach(scratch::unassign);
        return new ClusterSnapshot(scratch, conf, measurements, allDeclared);
    }

    public ExecutorGraph graph(TopologyDetails topology, Settings settings, Collection<String> warnings) {
        return new ExecutorGraph(topology, declarationsOf(topology), settings, warnings);
    }

    public Optional<Measurement> measurement(TopologyDetails topology) {
        return measurements.apply(topology.getId()).filter(figures -> figures.describes(topology));
    }

    /** One offer for each supervisor that has a slot for the topology at present, in the order of their ids. */
    public List<ResourceOffer> offers(ExecutorGraph graph, Assignment running, Collection<String> warnings) {
        Map<String, List<WorkerSlot>> slots = new TreeMap<>();
        running.workers()
                .keySet()
                .forEach(slot -> slots.computeIfAbsent(slot.getNodeId(), id -> new ArrayList<>())
                        .add(slot));
        cluster.getSupervisors()
                .forEach((id, supervisor) -> supervisor.getAllPorts().stream()
                        .sorted()
                        .map(port -> new WorkerSlot(id, port))
                        .filter(slot -> !cluster.isSlotOccupied(slot))
                        .forEach(slot -> slots.computeIfAbsent(id, key -> new ArrayList<>())
                                .add(slot)));
        Map<String, Taken> taken = new HashMap<>();
        slots.keySet().forEach(id -> taken.put(id, new Taken()));
        cluster.getAssignments().values().stream()
                .filter(assignment -> !assignment.getTopologyId().equals(graph.id()))
                .forEach(assignment -> count(assignment, taken));
        List<ResourceOffer> offers = new ArrayList<>();
        slots.forEach((id, own) -> {
            SupervisorDetails supervisor = cluster.getSupervisorById(id);
            if (supervisor == null) {
                offers.add(ResourceOffer.none(Node.builder(id).build(), own));
            } else {
                Taken others = Objects.requireNonNull(taken.get(id));
                offers.add(new ResourceOffer(
                        machine(supervisor, others.cores, warnings),
                        preference(supervisor, graph),
                        left(supervisor, others.declared),
                        left(supervisor, others.requested),
                        own));
            }
        });
        return offers;
    }

    private Declarations declarationsOf(TopologyDetails topology) {
        return declarations.computeIfAbsent(topology.getId(), id -> new Declarations(topology, conf, allDeclared));
    }

    private void count(SchedulerAssignment assignment, Map<String, Taken> byNode) {
        TopologyDetails topology = cluster.getTopologies().getById(assignment.getTopologyId());
        Declarations declared = declarationsOf(topology);
        Optional<Measurement> measurement = measurements.apply(topology.getId());
        Map<WorkerSlot, Collection<ExecutorDetails>> executors = assignment.getSlotToExecutors();
        assignment.getScheduledResources().forEach((slot, worker) -> {
            Taken taken = byNode.get(slot.getNodeId());
            if (taken != null) {
                Map<String, Double> own = new HashMap<>(Resources.from(worker.get_shared_resources()));
                for (ExecutorDetails executor : executors.getOrDefault(slot, List.of())) {
                    add(declared.demandsOf(topology.getComponentFromExecutor(executor)), own);
                    taken.cores += busy(topology, executor, measurement);
                }
                own.computeIfPresent(Resources.CPU, (cpu, amount) -> Math.max(amount, cluster.getMinWorkerCpu()));
                add(own, taken.declared);
                add(Resources.from(worker.get_resources()), taken.requested);
            }
        });
        assignment.getNodeIdToTotalSharedOffHeapNodeMemory().forEach((node, megabytes) -> {
            Taken taken = byNode.get(node);
            if (taken != null) {
                taken.declared.merge(Resources.MEMORY, megabytes, Double::sum);
                taken.requested.merge(Resources.MEMORY, megabytes, Double::sum);
            }
        });
    }

    private static void add(Map<String, Double> amounts, Map<String, Double> sums) {
        amounts.forEach((resource, amount) -> sums.merge(resource, amount, Double::sum));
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

    private static Map<String, Double> left(SupervisorDetails supervisor, Map<String, Double> taken) {
        Map<String, Double> resources =
                Resources.from(supervisor.getTotalResources().toNormalizedMap());
        resources.replaceAll((resource, total) -> Math.max(0, total - taken.getOrDefault(resource, 0.0)));
        return resources;
    }

    private Preference preference(SupervisorDetails supervisor, ExecutorGraph graph) {
        if (cluster.isBlackListed(supervisor.getId())) {
            return Preference.BLACKLISTED;
        }
        Predicate<String> namedIn = key -> graph.topology.getConf().get(key) instanceof Collection<?> hosts
                && hosts.contains(supervisor.getHost());
        if (cluster.getGreyListedSupervisors().contains(supervisor.getId())
                || namedIn.test(Config.TOPOLOGY_SCHEDULER_UNFAVORED_NODES)) {
            return Preference.UNFAVORED;
        }
        return namedIn.test(Config.TOPOLOGY_SCHEDULER_FAVORED_NODES) ? Preference.FAVORED : Preference.NEUTRAL;
    }

    private Node machine(SupervisorDetails supervisor, double backgroundCores, Collection<String> warnings) {
        double cores = supervisor.getTotalCpu() / Resources.CPU_PER_CORE;
        // The model has no part of a core, so that is one slow core.
        double part = cores > 0 ? Math.min(1, cores) : 1;
        Node.Builder node = Node.builder(supervisor.getId())
                .cores(Math.max(1, cores))
                .speed(part)
                .backgroundLoad(backgroundCores / part);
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
