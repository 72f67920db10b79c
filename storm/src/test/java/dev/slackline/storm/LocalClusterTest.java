package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.storm.experiment.Await;
import dev.slackline.storm.experiment.SharedCounters;
import dev.slackline.storm.experiment.SharedCounters.Cell;
import dev.slackline.storm.experiment.Workload;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.LocalCluster;
import org.apache.storm.daemon.supervisor.Supervisor;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.shade.org.apache.zookeeper.server.ServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Storm's own Nimbus, supervisors and workers, in this JVM. */
class LocalClusterTest {
    private static final String LOOPBACK = "127.0.0.1";

    @TempDir
    Path folder;

    private ServerCnxnFactory zooKeeper;
    private LocalCluster cluster;
    private NimbusClient.LocalOverride nimbusWithoutSocket;

    /** Where a client looks for Nimbus while the cluster closes. It is bound, so that no one else can answer there. */
    private final Socket refusing = new Socket();

    @BeforeEach
    void start() throws Exception {
        // LocalCluster's own ZooKeeper would listen on every interface.
        zooKeeper = ServerCnxnFactory.createFactory(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        zooKeeper.startup(new ZooKeeperServer(folder.toFile(), folder.toFile(), 2000));
        Map<String, Object> conf = new HashMap<>();
        conf.put(Config.STORM_ZOOKEEPER_SERVERS, List.of(LOOPBACK));
        conf.put(Config.STORM_ZOOKEEPER_PORT, zooKeeper.getLocalPort());
        conf.put(Config.STORM_LOCAL_HOSTNAME, LOOPBACK);
        conf.put(Config.NIMBUS_SEEDS, List.of(LOOPBACK));
        refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        conf.put(Config.NIMBUS_THRIFT_PORT, refusing.getLocalPort());
        conf.put(Config.STORM_WORKERS_ARTIFACTS_DIR, folder.resolve("artifacts").toString());
        conf.put(DaemonConfig.STORM_ROCKSDB_LOCATION, folder.resolve("rocks").toString());
        conf.put(DaemonConfig.STORM_SCHEDULER, SlacklineScheduler.class.getName());
        conf.put(DaemonConfig.NIMBUS_MONITOR_FREQ_SECS, 1);
        conf.put(DaemonConfig.NIMBUS_TASK_TIMEOUT_SECS, 5);
        conf.put(DaemonConfig.NIMBUS_TASK_LAUNCH_SECS, 10);
        conf.put(DaemonConfig.SUPERVISOR_MONITOR_FREQUENCY_SECS, 1);
        conf.put(Config.SUPERVISOR_WORKER_SHUTDOWN_SLEEP_SECS, 0);
        conf.put(Config.TASK_REFRESH_POLL_SECS, 1);
        conf.put(Config.EXECUTOR_METRICS_FREQUENCY_SECS, 1);
        conf.put("slackline.monitor.interval", "500ms");
        conf.put("slackline.files.dir", folder.toString());
        cluster = new LocalCluster.Builder()
                .withSupervisors(3)
                .withPortsPerSupervisor(1)
                .withDaemonConf(conf)
                .build();
        nimbusWithoutSocket = new NimbusClient.LocalOverride(cluster);
    }

    @AfterEach
    void stop() throws Exception {
        cluster.close();
        nimbusWithoutSocket.close();
        zooKeeper.shutdown();
        refusing.close();
        assertEquals(
                List.of(),
                Thread.getAllStackTraces().entrySet().stream()
                        .filter(thread -> thread.getKey().getName().startsWith("slackline"))
                        .map(thread -> thread.getKey() + " at " + List.of(thread.getValue()))
                        .toList());
    }

    @Test
    void tuplesFlowAreMeasuredAndFlowAgainAfterASupervisorDies() throws Exception {
        Path file = folder.resolve("counters");
        var counters = new SharedCounters(file);
        counters.set(Cell.RATE, 200);
        cluster.submitTopology(
                "words",
                Map.of(
                        SharedCounters.FILE,
                        file.toString(),
                        Config.TOPOLOGY_WORKERS,
                        2,
                        Config.TOPOLOGY_ENABLE_MESSAGE_TIMEOUTS,
                        true,
                        Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS,
                        3,
                        Config.TOPOLOGY_MAX_SPOUT_PENDING,
                        20,
                        Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT,
                        0),
                Workload.wordCount().topology());
        String id = cluster.getTopologySummaryByName("words").get_id();
        assertTrue(cluster.getTopologyConf(id).contains("slackline.inherited"), "Nimbus saves the record");
        counters.awaitAcks(100);
        Await.until("measured rates in the problem file", () -> hasMeasuredRates(folder.resolve(id + ".problem.json")));

        List<Integer> before = portsOf(id);
        assertEquals(2, before.size());
        Supervisor victim = supervisorWith(before.get(0));
        victim.shutdownAllWorkers(null, null);
        cluster.killSupervisor(victim.getId());
        Await.until("a repair", () -> !portsOf(id).contains(before.get(0)));
        assertEquals(2, portsOf(id).size());
        assertTrue(portsOf(id).contains(before.get(1)));
        counters.awaitAcks(100);
    }

    /** No two supervisors have a port in common. */
    private List<Integer> portsOf(String id) throws Exception {
        return cluster.getTopologyInfo(id).get_executors().stream()
                .map(ExecutorSummary::get_port)
                .distinct()
                .sorted()
                .toList();
    }

    private Supervisor supervisorWith(int port) throws Exception {
        return cluster.getClusterInfo().get_supervisors().stream()
                .map(summary -> cluster.getSupervisor(summary.get_supervisor_id()))
                .filter(supervisor ->
                        List.of(port).equals(supervisor.getConf().get(DaemonConfig.SUPERVISOR_SLOTS_PORTS)))
                .findFirst()
                .orElseThrow();
    }

    /** A sentence has eight words, which only a measurement can have told the scheduler. */
    private static boolean hasMeasuredRates(Path file) {
        return Files.exists(file)
                && ProblemFiles.read(file).applications().get(0).streams().stream()
                        .anyMatch(stream -> stream.to().equals("count") && Math.abs(stream.share() - 8) < 3);
    }
}
