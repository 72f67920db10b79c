package dev.slackline.bench;

import dev.slackline.storm.SlacklineScheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.daemon.nimbus.Nimbus;
import org.apache.storm.metric.StormMetricsRegistry;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.Topologies;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.scheduler.resource.normalization.ResourceMetrics;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One call of {@code schedule} that gives a new topology its first assignment, beside Storm's own schedulers on the
 * same {@link Cluster}. The topology is a chain of ten equal components, shuffle and fields in turn, that fills 70% of
 * the supervisors' memory and CPU.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 7, time = 2)
@Measurement(iterations = 4, time = 1)
public class StormSchedulerBenchmark extends Suite {
    private static final String TOPOLOGY = "chain";
    private static final int COMPONENTS = 10;
    private static final List<Integer> PORTS = List.of(6700, 6701, 6702, 6703);
    private static final double FILL = 0.7;
    private static final double DEFAULT_MEGABYTES = 128;
    private static final double DEFAULT_CPU = 10;

    @Param({"slackline", "resource-aware", "default"})
    public String scheduler;

    @Param("5000")
    public int executors;

    @Param("256")
    public int supervisors;

    private final Map<String, Object> conf = new HashMap<>(Utils.readDefaultConfig());
    private final Map<String, SupervisorDetails> machines = new HashMap<>();
    private Topologies topologies;
    private IScheduler subject;
    private Cluster cluster;

    @Setup
    public void describe() {
        double perWorker = Math.max(2, Math.ceil(executors / FILL / supervisors / PORTS.size()));
        Map<String, Double> capacity = Map.of(
                Config.SUPERVISOR_MEMORY_CAPACITY_MB, PORTS.size() * perWorker * DEFAULT_MEGABYTES,
                Config.SUPERVISOR_CPU_CAPACITY, PORTS.size() * perWorker * DEFAULT_CPU);
        for (int i = 0; i < supervisors; i++) {
            machines.put("s" + i, new SupervisorDetails("s" + i, "host" + i, null, PORTS, capacity));
        }
        conf.put(Config.TOPOLOGY_NAME, TOPOLOGY);
        conf.put(Config.TOPOLOGY_SUBMITTER_USER, "user");
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, 0);
        conf.put(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, perWorker * DEFAULT_MEGABYTES);
        conf.put("slackline.time", "0s");
        conf.put("slackline.monitor.interval", "0s");
        topologies = new Topologies(chain());
    }

    /** A scheduler that has not seen the topology before, and a cluster with nothing on it. */
    @Setup(Level.Invocation)
    public void startAfresh() {
        var metrics = new StormMetricsRegistry();
        subject = switch (scheduler) {
            case "slackline" -> new SlacklineScheduler();
            case "resource-aware" -> new ResourceAwareScheduler();
            case "default" -> new DefaultScheduler();
            default -> throw new IllegalArgumentException("There is no scheduler called " + scheduler);
        };
        subject.prepare(conf, metrics);
        cluster = new Cluster(
                new Nimbus.StandaloneINimbus(), new ResourceMetrics(metrics), machines, Map.of(), topologies, conf);
    }

    @Benchmark
    public Cluster firstAssignment() {
        subject.schedule(topologies, cluster);
        return cluster;
    }

    @TearDown(Level.Invocation)
    public void checkThatAllWerePlaced() {
        subject.cleanup();
        if (!cluster.getUnassignedExecutors(topologies.getById(TOPOLOGY)).isEmpty()) {
            throw new IllegalStateException(scheduler + " left executors out: " + cluster.getStatus(TOPOLOGY));
        }
    }

    private TopologyDetails chain() {
        int parallelism = Math.max(1, executors / COMPONENTS);
        var builder = new TopologyBuilder();
        builder.setSpout("c0", new TestWordSpout(), parallelism);
        for (int i = 1; i < COMPONENTS; i++) {
            BoltDeclarer bolt = builder.setBolt("c" + i, new TestWordCounter(), parallelism);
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
        int workers = Math.min(2 * supervisors, 2 * parallelism);
        return new TopologyDetails(TOPOLOGY, conf, builder.createTopology(), workers, components, 0, "user");
    }
}
