package dev.slackline.storm;

import dev.slackline.storm.internal.config.Settings;
import dev.slackline.storm.internal.config.SettingsOrigin;
import dev.slackline.storm.internal.monitor.Monitor;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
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
            monitor.watch(topologies.getAllIds());
            List<TopologyDetails> ordered = topologies.getTopologies().stream()
                    .sorted(byUrgency(cluster))
                    .toList();
            for (TopologyDetails topology : ordered) {
                isolate(
                        topology,
                        cluster,
                        () -> managers.compute(
                                        topology.getId(),
                                        (id, manager) -> manager == null
                                                ? new TopologyManager(topology, conf, monitor, nanoClock)
                                                : manager.updatedFor(topology))
                                .schedule(cluster));
            }
            ordered.forEach(topology -> isolate(topology, cluster, () -> preempt(topology, cluster)));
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

    /** What is left of a topology that cannot be completed is stopped only if that lets another one run. */
    private void preempt(TopologyDetails topology, Cluster cluster) {
        TopologyManager manager = managers.get(topology.getId());
        if (manager != null && manager.isRefused()) {
            List<TopologyManager> incomplete = managers.values().stream()
                    .filter(other -> other.yieldsTo(manager, cluster))
                    .toList();
            if (!incomplete.isEmpty()) {
                manager.preempt(cluster, incomplete);
            }
        }
    }

    /** Confines a failure to the topology that causes it. */
    private static void isolate(TopologyDetails topology, Cluster cluster, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError | OutOfMemoryError e) {
            String status = "Slackline failed, and left the topology as it was: " + e;
            if (!status.equals(cluster.getStatus(topology.getId()))) {
                LOG.error("Slackline could not schedule {}", topology.getId(), e);
                cluster.setStatus(topology.getId(), status);
            }
        }
    }

    /** Repairs, then new topologies, then those that are whole; within each by priority, then by age. */
    private static Comparator<TopologyDetails> byUrgency(Cluster cluster) {
        return Comparator.comparing((TopologyDetails topology) ->
                        cluster.getUnassignedExecutors(topology).isEmpty())
                .thenComparing(topology ->
                        cluster.getUsedSlotsByTopologyId(topology.getId()).isEmpty())
                .thenComparingInt(TopologyDetails::getTopologyPriority)
                .thenComparingInt(TopologyDetails::getLaunchTime)
                .thenComparing(TopologyDetails::getId);
    }
}
