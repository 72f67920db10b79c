package dev.slackline.storm;

import dev.slackline.storm.internal.cluster.Assignment;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.config.Deadline;
import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.SettingsOrigin;
import dev.slackline.storm.internal.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Places Storm's topologies with Slackline. Name this class in {@code storm.scheduler}; it needs no other setting.
 *
 * <p>It is not thread-safe; Nimbus calls it from one thread at a time. Between {@link #prepare} and {@link #cleanup} it
 * has one daemon thread, which reads the topologies' figures from Nimbus.
 */
public final class SlacklineScheduler implements IScheduler {
    private static final Logger LOG = LoggerFactory.getLogger(SlacklineScheduler.class);
    private final Function<Map<String, Object>, Monitor> newMonitor;
    private final LongSupplier nanoClock;
    private final Map<String, TopologyManager> managers = new TreeMap<>();
    private Map<String, Object> conf = Map.of();
    private Monitor monitor = new Monitor(topologyId -> List.of());

    /** Called by Nimbus. */
    public SlacklineScheduler() {
        this(conf -> new Monitor(Monitor.nimbus(conf)), System::nanoTime);
    }

    SlacklineScheduler(Function<Map<String, Object>, Monitor> newMonitor, LongSupplier nanoClock) {
        this.newMonitor = newMonitor;
        this.nanoClock = nanoClock;
    }

    /** Takes the cluster's {@code slackline.*} settings and starts the monitor. */
    @Override
    public void prepare(Map<String, Object> conf, StormMetricsRegistry metrics) {
        this.conf = conf;
        SettingsOrigin.addRecord(conf);
        List<String> warnings = new ArrayList<>();
        Duration interval = new Settings(conf, Map.of(), warnings).monitorInterval;
        warnings.forEach(LOG::warn);
        monitor = newMonitor.apply(conf);
        if (!interval.isZero()) {
            monitor.start(interval);
        }
    }

    /** Assigns all of a topology's unassigned executors or none, and sets a status that says which. Never throws. */
    @Override
    public void schedule(Topologies topologies, Cluster cluster) {
        // Anything thrown from here would end Nimbus.
        try {
            managers.keySet().retainAll(topologies.getAllIds());
            new Round(cluster).run(topologies);
        } catch (RuntimeException | LinkageError e) {
            LOG.error("Slackline skipped a round", e);
        }
    }

    /** Returns an empty map: there is nothing for Storm's UI to show. */
    @Override
    public Map<String, Map<String, Double>> config() {
        return Map.of();
    }

    /** Stops the monitor. */
    @Override
    public void cleanup() {
        monitor.close();
    }

    /** One call of {@link #schedule}. */
    private final class Round {
        private final Cluster cluster;
        private final ClusterSnapshot snapshot;
        private final Deadline deadline = Deadline.ofRound(nanoClock);
        private final Map<String, String> failures = new HashMap<>();

        Round(Cluster cluster) {
            this.cluster = cluster;
            snapshot = new ClusterSnapshot(cluster, conf, monitor::latest, false);
        }

        /**
         * Repairs, then new topologies, then those that are whole; within each by priority. Equals keep Nimbus' order, so
         * that scarce slots go where its default scheduler would put them.
         */
        void run(Topologies topologies) {
            List<TopologyManager> all = new ArrayList<>();
            for (TopologyDetails topology : topologies) {
                isolate(
                        topology,
                        () -> all.add(managers.compute(
                                topology.getId(),
                                (id, old) -> old == null
                                        ? new TopologyManager(topology, conf, nanoClock)
                                        : old.updatedFor(topology))));
            }
            all.sort(Comparator.comparingInt(manager -> manager.topology.getTopologyPriority()));
            List<TopologyManager> incomplete = all.stream()
                    .filter(manager -> !isWhole(manager.topology))
                    .sorted(Comparator.comparing(manager -> !manager.hasRun(cluster)))
                    .toList();
            for (int i = 0; i < incomplete.size(); i++) {
                TopologyManager manager = incomplete.get(i);
                Deadline share = deadline.share(incomplete.size() - i);
                isolate(manager.topology, () -> manager.place(snapshot, share));
            }
            incomplete.stream()
                    .filter(TopologyManager::isRefused)
                    .forEach(manager -> isolate(manager.topology, () -> preempt(manager, incomplete)));
            all.stream()
                    .filter(manager -> isWhole(manager.topology))
                    .forEach(manager -> isolate(manager.topology, () -> manager.review(snapshot, deadline)));
            topologies.getAllIds().forEach(this::publishStatus);
            monitor.watch(topologies.getTopologies().stream()
                    .collect(Collectors.toMap(TopologyDetails::getId, this::wholeAssignment)));
        }

        /** Empty unless it is whole: a part of a topology is not worth measuring. */
        private Map<ExecutorDetails, WorkerSlot> wholeAssignment(TopologyDetails topology) {
            return isWhole(topology) ? Assignment.slotsOf(cluster, topology.getId()) : Map.of();
        }

        private boolean isWhole(TopologyDetails topology) {
            return cluster.getUnassignedExecutors(topology).isEmpty();
        }

        /** What is left of a topology that cannot be completed is stopped only if that lets another one run. */
        private void preempt(TopologyManager manager, List<TopologyManager> incomplete) {
            List<TopologyManager> yielding = incomplete.stream()
                    .filter(other -> other.yieldsTo(manager, cluster))
                    .toList();
            if (!yielding.isEmpty()) {
                manager.preempt(snapshot, yielding, deadline);
            }
        }

        /** Confines a failure to the topology that causes it. */
        private void isolate(TopologyDetails topology, Runnable step) {
            try {
                step.run();
            } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError | OutOfMemoryError e) {
                String status = "Slackline failed, and left the topology as it was: " + e;
                failures.put(topology.getId(), status);
                if (!status.equals(cluster.getStatus(topology.getId()))) {
                    LOG.error("Slackline could not schedule {}", topology.getId(), e);
                }
            }
        }

        private void publishStatus(String id) {
            TopologyManager manager = managers.get(id);
            String status = failures.get(id);
            if (status == null && manager != null) {
                List<String> notes = new ArrayList<>(manager.monitorNotes());
                monitor.failure(id).ifPresent(failure -> notes.add(0, failure));
                status = manager.status() + (notes.isEmpty() ? "" : " Monitor: " + String.join("; ", notes) + ".");
            }
            // Each call logs a line.
            if (status != null && !status.equals(cluster.getStatus(id))) {
                cluster.setStatus(id, status);
            }
        }
    }
}
