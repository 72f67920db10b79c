package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.storm.internal.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SchedulerAssignmentImpl;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;

/** Plays Nimbus: each round it builds a fresh {@link Cluster} from what the last one left, and calls the scheduler. */
final class FakeNimbus {
    final Map<String, Object> conf = new HashMap<>(TestTopologies.DEFAULTS);
    final Map<String, SupervisorDetails> supervisors = new TreeMap<>();
    final Set<String> blacklistedHosts = new HashSet<>();
    final Map<String, List<String>> racks = new HashMap<>();
    final FakeMetrics metrics = new FakeMetrics();
    Monitor monitor;
    Cluster cluster;

    /** How far the scheduler's clock moves whenever it is read. */
    long nanosPerReading;

    private final Map<String, TopologyDetails> topologies = new TreeMap<>();
    private final Map<String, Map<ExecutorDetails, WorkerSlot>> slots = new HashMap<>();
    private Map<String, Map<ExecutorDetails, WorkerSlot>> slotsBefore = Map.of();
    private final Set<WorkerSlot> hidden = new HashSet<>();

    /** For each topology that the last round changed, the cluster as it stood then. */
    private final Map<String, Cluster> turns = new HashMap<>();

    /** Null between rounds. */
    private String lastAssigned;

    private final AtomicLong nanos = new AtomicLong();
    private IScheduler scheduler = slackline();

    FakeNimbus() {
        conf.put("slackline.monitor.interval", "0s");
        conf.put("slackline.iterations", 5);
    }

    IScheduler slackline() {
        monitor = new Monitor(metrics);
        return new SlacklineScheduler(ignored -> monitor, () -> nanos.addAndGet(nanosPerReading));
    }

    FakeNimbus under(IScheduler other) {
        scheduler = other;
        cluster = null;
        return this;
    }

    /** Supervisors s0, s1, ... on hosts h0, h1, ..., with ample CPU. */
    FakeNimbus supervisors(int count, int ports, double memory) {
        IntStream.range(0, count).forEach(i -> supervisor(ports, memory, Map.of(), null));
        return this;
    }

    FakeNimbus supervisor(int ports, double memory, Map<String, Double> more, Map<String, ?> meta) {
        Map<String, Double> resources = new HashMap<>(
                Map.of(Config.SUPERVISOR_MEMORY_CAPACITY_MB, memory, Config.SUPERVISOR_CPU_CAPACITY, 400.0));
        resources.putAll(more);
        int number = supervisors.size();
        List<Integer> all = IntStream.range(6700, 6700 + ports).boxed().toList();
        supervisors.put("s" + number, new SupervisorDetails("s" + number, "h" + number, meta, all, resources));
        return this;
    }

    FakeNimbus submit(TopologyDetails topology) {
        topologies.put(topology.getId(), topology);
        return this;
    }

    /** The supervisor and its workers die. */
    FakeNimbus lose(String supervisor) {
        supervisors.remove(supervisor);
        return stopWorkers(slot -> slot.getNodeId().equals(supervisor));
    }

    FakeNimbus stopWorkers(Predicate<WorkerSlot> which) {
        slots.values().forEach(executors -> executors.values().removeIf(which));
        return this;
    }

    /** The worker dies, and Nimbus withholds its port for the next round. */
    FakeNimbus kill(WorkerSlot worker) {
        hidden.add(worker);
        return stopWorkers(worker::equals);
    }

    /** As if some scheduler had assigned it so. */
    FakeNimbus assign(String id, Map<ExecutorDetails, WorkerSlot> assignment) {
        slots.put(id, new HashMap<>(assignment));
        return this;
    }

    /** As {@code storm rebalance} does. */
    FakeNimbus rebalance(String id) {
        slots.remove(id);
        return this;
    }

    /**
     * Another Nimbus with one topology in the given slots. It has the ports and resources that the others left at that
     * topology's turn in the last round, or at its end if the topology did not change.
     */
    FakeNimbus alone(String id, Map<ExecutorDetails, WorkerSlot> running) {
        var other = new FakeNimbus().submit(topologies.get(id));
        var rest = new Cluster(turns.getOrDefault(id, cluster));
        rest.unassign(id);
        var recounted = new Cluster(rest);
        cluster.getSupervisors()
                .forEach((name, supervisor) -> other.supervisors.put(
                        name,
                        new SupervisorDetails(
                                name,
                                supervisor.getHost(),
                                null,
                                recounted.getAvailablePorts(supervisor),
                                Map.of(
                                        Config.SUPERVISOR_MEMORY_CAPACITY_MB,
                                        Math.max(
                                                0,
                                                supervisor.getTotalMemory()
                                                        - recounted.getScheduledMemoryForNode(name)),
                                        Config.SUPERVISOR_CPU_CAPACITY,
                                        Math.max(
                                                0,
                                                supervisor.getTotalCpu() - recounted.getScheduledCpuForNode(name))))));
        return other.assign(id, running).stopWorkers(recounted::isSlotOccupied);
    }

    /** Lets time pass, and the monitor read the figures. */
    FakeNimbus after(Duration time) {
        monitor.poll();
        nanos.addAndGet(time.toNanos());
        metrics.advance(time);
        monitor.poll();
        return this;
    }

    FakeNimbus run() {
        var registry = new StormMetricsRegistry();
        Map<String, String> statuses = cluster == null ? Map.of() : cluster.getStatusMap();
        if (cluster == null) {
            scheduler.prepare(conf, registry);
        }
        Map<String, SchedulerAssignmentImpl> assignments = new HashMap<>();
        slots.forEach((id, executors) -> assignments.put(id, new SchedulerAssignmentImpl(id, executors, null, null)));
        var all = new Topologies(topologies);
        turns.clear();
        cluster =
                new Cluster(
                        new Nimbus.StandaloneINimbus(), new ResourceMetrics(registry), offered(), Map.of(), all, conf) {
                    @Override
                    public void assign(WorkerSlot slot, String id, Collection<ExecutorDetails> executors) {
                        if (lastAssigned != null && !id.equals(lastAssigned)) {
                            turns.put(id, new Cluster(this));
                            lastAssigned = id;
                        }
                        super.assign(slot, id, executors);
                    }
                };
        cluster.setAssignments(assignments, true);
        cluster.setStatusMap(statuses);
        cluster.setBlacklistedHosts(blacklistedHosts);
        if (!racks.isEmpty()) {
            cluster.setNetworkTopography(racks);
        }
        lastAssigned = "";
        scheduler.schedule(all, cluster);
        lastAssigned = null;
        hidden.clear();
        slotsBefore = Map.copyOf(slots);
        slots.clear();
        cluster.getAssignments()
                .forEach((id, assignment) -> slots.put(id, new HashMap<>(assignment.getExecutorToSlot())));
        return this;
    }

    private Map<String, SupervisorDetails> offered() {
        Map<String, SupervisorDetails> offered = new HashMap<>(supervisors);
        for (WorkerSlot slot : hidden) {
            offered.computeIfPresent(
                    slot.getNodeId(),
                    (id, whole) -> new SupervisorDetails(
                            id,
                            whole.getHost(),
                            whole.getSchedulerMeta(),
                            whole.getAllPorts().stream()
                                    .filter(port -> port != slot.getPort())
                                    .toList(),
                            whole.getTotalResources().toNormalizedMap()));
        }
        return offered;
    }

    TopologyDetails topology(String id) {
        return topologies.get(id);
    }

    boolean isWhole(String id) {
        return slots(id).keySet().equals(topologies.get(id).getExecutors());
    }

    List<String> rackOf(WorkerSlot slot) {
        String host = supervisors.get(slot.getNodeId()).getHost();
        return racks.values().stream()
                .filter(hosts -> hosts.contains(host))
                .findFirst()
                .orElse(List.of());
    }

    Duration elapsed() {
        return Duration.ofNanos(nanos.get());
    }

    String status(String id) {
        return cluster.getStatus(id);
    }

    Map<ExecutorDetails, WorkerSlot> slots(String id) {
        return Map.copyOf(slots.getOrDefault(id, Map.of()));
    }

    /** The components in each worker, one entry for each executor. */
    Map<WorkerSlot, List<String>> workers(String id) {
        Map<WorkerSlot, List<String>> workers = new TreeMap<>(Comparator.comparing(WorkerSlot::getId));
        slots(id)
                .forEach((executor, slot) -> workers.computeIfAbsent(slot, key -> new ArrayList<>())
                        .add(topologies.get(id).getComponentFromExecutor(executor)));
        workers.values().forEach(components -> components.sort(null));
        return workers;
    }

    Set<String> nodes(String id) {
        return slots(id).values().stream().map(WorkerSlot::getNodeId).collect(Collectors.toSet());
    }

    WorkerSlot workerOf(String id, String component) {
        return slots(id)
                .get(topologies
                        .get(id)
                        .getComponentToExecutors()
                        .get(component)
                        .iterator()
                        .next());
    }

    FakeNimbus assertWhole(String id) {
        assertTrue(isWhole(id), status(id));
        return this;
    }

    FakeNimbus assertPlaced(String id) {
        return assertWhole(id).assertSound();
    }

    FakeNimbus assertRefused(String id, String reason) {
        assertEquals(Map.of(), slots(id));
        return assertStatus(id, reason);
    }

    FakeNimbus assertStatus(String id, String part) {
        assertTrue(status(id).contains(part), status(id));
        return this;
    }

    /** By Storm's own accounts: each topology whole, absent or untouched by the round, in real slots, and nothing overcommitted. */
    FakeNimbus assertSound() {
        Map<String, Map<String, Double>> used = new HashMap<>();
        for (SchedulerAssignment assignment : cluster.getAssignments().values()) {
            TopologyDetails topology = topologies.get(assignment.getTopologyId());
            assertTrue(assignment.getExecutors().isEmpty()
                    || assignment.getExecutors().equals(topology.getExecutors())
                    || assignment.getExecutorToSlot().equals(slotsBefore.get(topology.getId())));
            assignment.getScheduledResources().forEach((slot, worker) -> {
                assertTrue(supervisors.get(slot.getNodeId()).getAllPorts().contains(slot.getPort()));
                assertFalse(assignment.getSlotToExecutors().get(slot).isEmpty());
                assertTrue(worker.get_mem_on_heap() <= topology.getTopologyWorkerMaxHeapSize(), "heap");
                worker.get_resources()
                        .forEach((name, amount) -> used.computeIfAbsent(slot.getNodeId(), id -> new HashMap<>())
                                .merge(name, amount, Double::sum));
            });
        }
        // A copy, because a Cluster goes on counting a node's shared memory after its slots are freed.
        var recounted = new Cluster(cluster);
        used.forEach((id, amounts) -> {
            SupervisorDetails supervisor = supervisors.get(id);
            assertTrue(recounted.getScheduledCpuForNode(id) <= supervisor.getTotalCpu(), "CPU");
            assertTrue(recounted.getScheduledMemoryForNode(id) <= supervisor.getTotalMemory(), "memory");
            assertTrue(
                    amounts.getOrDefault("gpu", 0.0)
                            <= supervisor.getTotalGenericResources().getOrDefault("gpu", 0.0),
                    "gpu");
        });
        return this;
    }
}
