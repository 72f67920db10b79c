package dev.slackline.storm.experiment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.utils.Utils;
import org.yaml.snakeyaml.Yaml;

/** ZooKeeper, Nimbus and the supervisors, each a process started from a Storm home that the script has laid out. */
final class ProcessCluster implements AutoCloseable {
    static final int SUPERVISORS = 3;

    private static final String NIMBUS = "nimbus";

    final CpuCaps caps;
    private final Path home;
    private final Map<String, Object> conf;
    private final Map<String, Process> daemons = new HashMap<>();

    ProcessCluster(Path home, CpuCaps caps, int reportSeconds) {
        this.home = home;
        this.caps = caps;
        conf = Utils.findAndReadConfigFile(home.resolve("conf/storm.yaml").toString());
        conf.put(Config.EXECUTOR_METRICS_FREQUENCY_SECS, reportSeconds);
    }

    void startZooKeeper() throws IOException {
        Path file = Files.writeString(home.resolve("zoo.cfg"), """
                tickTime=2000
                dataDir=%s
                clientPort=2181
                clientPortAddress=127.0.0.1
                admin.enableServer=false
                forceSync=no
                """.formatted(home.resolve("zookeeper")));
        start(
                "zookeeper",
                Map.of(),
                "org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServerMain",
                file.toString());
    }

    /** Each has a loopback address of its own, since Storm blacklists by host name. */
    void startSupervisors() throws IOException {
        for (int i = 1; i <= SUPERVISORS; i++) {
            String host = host(i);
            Map<String, Object> own = new HashMap<>(caps.declared(i));
            own.put(Config.STORM_LOCAL_HOSTNAME, host);
            own.put(DaemonConfig.SUPERVISOR_SLOTS_PORTS, List.of(6700 + i));
            own.put(Config.SUPERVISOR_THRIFT_PORT, 6630 + i);
            start(host, own, "org.apache.storm.daemon.supervisor.Supervisor");
        }
    }

    private static String host(int supervisor) {
        return "127.0.0." + (10 + supervisor);
    }

    /** Call it once the workers are warm: under a small cap, a JVM takes minutes to start. */
    void capWorkers() throws IOException {
        for (int i = 1; i <= SUPERVISORS; i++) {
            caps.limit(i, daemons.get(host(i)).descendants().toList());
        }
    }

    void uncapWorkers() throws IOException {
        for (int i = 1; i <= SUPERVISORS; i++) {
            caps.lift(i);
        }
    }

    double cpuSecondsOfWorkers() {
        return daemons.values().stream()
                        .flatMap(Process::descendants)
                        .mapToLong(worker -> worker.info()
                                .totalCpuDuration()
                                .orElse(Duration.ZERO)
                                .toNanos())
                        .sum()
                / 1e9;
    }

    /** Replaces the running Nimbus, if there is one. */
    void startNimbus(String scheduler) throws IOException {
        kill(NIMBUS);
        start(
                NIMBUS,
                Map.of(
                        DaemonConfig.STORM_SCHEDULER,
                        scheduler,
                        "slackline.files.dir",
                        home.resolve("files").toString()),
                "org.apache.storm.daemon.nimbus.Nimbus");
    }

    /** Whether any supervisor still has a worker. */
    boolean hasWorkers() {
        return daemons.values().stream()
                .anyMatch(daemon -> daemon.children().findAny().isPresent());
    }

    /** Ends a daemon and all it started at once, as a power cut would. A supervisor's name is its host. */
    void kill(String name) {
        Process daemon = daemons.remove(name);
        if (daemon != null) {
            List<ProcessHandle> descendants = daemon.descendants().toList();
            daemon.destroyForcibly().onExit().join();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Override
    public void close() {
        List.copyOf(daemons.keySet()).forEach(this::kill);
    }

    private void start(String name, Map<String, Object> own, String... mainAndArguments) throws IOException {
        Path folder = Files.createDirectories(home.resolve(name));
        Map<String, Object> whole = new HashMap<>(conf);
        whole.putAll(own);
        whole.put(Config.STORM_LOCAL_DIR, folder.toString());
        Path file = Files.writeString(folder.resolve("storm.yaml"), new Yaml().dump(whole));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@daemon.options",
                "-cp",
                home.resolve("lib") + "/*:" + home.resolve("extlib-daemon") + "/*",
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + folder,
                "-Dstorm.conf.file=" + file));
        command.addAll(List.of(mainAndArguments));
        daemons.put(
                name,
                new ProcessBuilder(command)
                        .directory(home.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.appendTo(
                                folder.resolve("daemon.log").toFile()))
                        .start());
    }
}
