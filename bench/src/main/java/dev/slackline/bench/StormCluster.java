package dev.slackline.bench;

import dev.slackline.storm.SlacklineScheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.storm.Config;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SchedulerAssignment;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.ComponentConfigurationDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;

/** Supervisors and topologies as Nimbus hands them to a scheduler. */
final class StormCluster {
    private static final int FIRST_PORT = 6700;
    private static final int COMPONENTS = 10;
    private static final double MEGABYTES = 128;
    private static final double CPU = 10;

    final Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
    final Map<String, SupervisorDetails> supervisors = new HashMap<>();

    private final Map<String, TopologyDetails> topologies = new HashMap<>();

    StormCluster() {
        conf.put("slackline.monitor.interval", "0s");
    }

    /** Each has memory and CPU for so many executors in every slot. */
    void addSupervisors(int count, int slots, int perWorker) {
        List<Integer> ports =
                IntStream.range(FIRST_PORT, FIRST_PORT + slots).boxed().toList();
        Map<String, Double> capacity = Map.of(
                Config.SUPERVISOR_MEMORY_CAPACITY_MB, slots * perWorker * MEGABYTES,
                Config.SUPERVISOR_CPU_CAPACITY, slots * perWorker * CPU);
        for (int i = 0; i < count; i++) {
            supervisors.put("s" + i, new SupervisorDetails("s" + i, "host" + i, null, ports, capacity));
        }
    }

    /**
     * A chain of ten equal components, shuffle and fields in turn.
     *
     * @param perWorker if present, it declares its resources and a heap for that many executors
     */
    void submit(String id, int executors, int workers, OptionalInt perWorker) {
        int parallelism = Math.max(1, executors / COMPONENTS);
        var builder = new TopologyBuilder();
        declare(builder.setSpout("c0", new TestWordSpout(), parallelism), perWorker.isPresent());
        for (int i = 1; i < COMPONENTS; i++) {
            BoltDeclarer bolt = builder.setBolt("c" + i, new TestWordCounter(), parallelism);
            declare(bolt, perWorker.isPresent());
            if (i % 2 == 1) {
                bolt.shuffleGrouping("c" + (i - 1));
            } else {
                bolt.fieldsGrouping("c" + (i - 1), new Fields("word"));
            }
        }
        Map<ExecutorDetails, String> components = new HashMap<>();
        for (int task = 1; task <= COMPONENTS * parallelism; task++) {
            components.put(new ExecutorDetails(task, task), "c" + (task - 1) / parallelism);
        }
        Map<String, Object> own = new HashMap<>(conf);
        own.put(Config.TOPOLOGY_NAME, id);
        own.put(Config.TOPOLOGY_SUBMITTER_USER, "user");
        own.put(Config.TOPOLOGY_ACKER_EXECUTORS, 0);
        perWorker.ifPresent(count -> own.put(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, count * MEGABYTES));
        topologies.put(id, new TopologyDetails(id, own, builder.createTopology(), workers, components, 0, "user"));
    }

    IScheduler start(String name) {
        IScheduler scheduler = switch (name) {
            case "slackline" -> new SlacklineScheduler();
            case "resource-aware" -> new ResourceAwareScheduler();
            case "default" -> new DefaultScheduler();
            default -> throw new IllegalArgumentException("There is no scheduler called " + name);
        };
        scheduler.prepare(conf, new StormMetricsRegistry());
        return scheduler;
    }

    Cluster cluster(Map<String, SchedulerAssignment> assignments) {
        return new Cluster(
                new Nimbus.StandaloneINimbus(),
                new ResourceMetrics(new StormMetricsRegistry()),
                supervisors,
                assignments,
                new Topologies(topologies),
                conf);
    }

    static void checkThatAllRun(Cluster cluster) {
        for (TopologyDetails topology : cluster.getTopologies()) {
            if (!cluster.getUnassignedExecutors(topology).isEmpty()) {
                throw new IllegalStateException("Executors were left out: " + cluster.getStatus(topology.getId()));
            }
        }
    }

    private static void declare(ComponentConfigurationDeclarer<?> component, boolean resources) {
        if (resources) {
            component.setMemoryLoad(MEGABYTES);
            component.setCPULoad(CPU);
        }
    }
}
