package dev.slackline.storm.experiment;

import dev.slackline.storm.experiment.SharedCounters.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.KillOptions;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** One topology on the cluster, from its submission until it is closed. */
final class Run implements AutoCloseable {
    static final int UNLIMITED = 1_000_000_000;

    private static final Pattern PREDICTION = Pattern.compile("predicted peak is ([\\d.]+)");
    private static final Pattern FIRST_PREDICTION = Pattern.compile("peak (?:is|from) ([\\d.]+)");

    /** What a stretch of time showed. A tuple is one that a spout emitted, with all that came of it. */
    record Window(double tuplesPerSecond, double latencyMillis, double bytesPerTuple, long failed) {}

    private final String name;
    private final SharedCounters counters;
    private final NimbusClient nimbus;

    Run(Path home, Workload workload, Map<String, Object> settings) throws IOException, TException {
        name = workload.name();
        Path file = Files.createTempFile(home, name, ".counters");
        counters = new SharedCounters(file);
        Map<String, Object> conf = new HashMap<>(settings);
        conf.put(SharedCounters.FILE, file.toString());
        conf.putIfAbsent(Config.TOPOLOGY_WORKERS, ProcessCluster.SUPERVISORS);
        conf.put(Config.TOPOLOGY_ACKER_EXECUTORS, workload.ackers());
        nimbus = NimbusClient.Builder.withConf(Utils.readStormConfig()).build();
        StormSubmitter.submitTopology(name, conf, workload.topology());
    }

    void offer(int tuplesPerSecond) {
        counters.set(Cell.RATE, tuplesPerSecond);
    }

    void useStream(int index) {
        counters.set(Cell.STREAM, index);
    }

    /** Returns once tuples are being acked. */
    void awaitFlow() throws Exception {
        counters.awaitAcks(1000);
    }

    /** Returns once the workers that a re-placement touches have stopped: a second has passed without an ack. */
    void awaitRestart() throws Exception {
        Await.until("workers to restart", () -> watch(1).tuplesPerSecond() == 0);
    }

    Window watch(int seconds) throws IOException, InterruptedException {
        long bytes = loopbackBytes();
        long start = System.nanoTime();
        long ackedBefore = counters.get(Cell.ACKED);
        long latency = counters.get(Cell.LATENCY_NANOS);
        long failed = counters.get(Cell.FAILED);
        TimeUnit.SECONDS.sleep(seconds);
        double acked = counters.get(Cell.ACKED) - ackedBefore;
        return new Window(
                acked * 1e9 / (System.nanoTime() - start),
                (counters.get(Cell.LATENCY_NANOS) - latency) / 1e6 / acked,
                (loopbackBytes() - bytes) / acked,
                counters.get(Cell.FAILED) - failed);
    }

    /** For each host, the component of each of its executors. */
    Map<String, List<String>> layout() throws TException {
        Map<String, List<String>> layout = new TreeMap<>();
        for (ExecutorSummary executor : info().get_executors()) {
            layout.computeIfAbsent(executor.get_host(), host -> new ArrayList<>())
                    .add(executor.get_component_id());
        }
        layout.values().forEach(components -> components.sort(null));
        return layout;
    }

    /** Waits for Slackline's first measurement, and returns the peak that it predicts for the layout that was measured. */
    double awaitPrediction() throws Exception {
        return awaitFigure(FIRST_PREDICTION);
    }

    /** Waits for the first measurement after a re-placement. */
    double awaitNextPrediction() throws Exception {
        return awaitFigure(PREDICTION);
    }

    private double awaitFigure(Pattern pattern) throws Exception {
        var found = new AtomicReference<String>();
        Await.until("a prediction in the status", () -> {
            pattern.matcher(status()).results().findFirst().ifPresent(match -> found.set(match.group(1)));
            return found.get() != null;
        });
        return Double.parseDouble(found.get());
    }

    String status() throws TException {
        return info().get_sched_status();
    }

    @Override
    public void close() throws TException {
        try (nimbus) {
            offer(0);
            var atOnce = new KillOptions();
            atOnce.set_wait_secs(0);
            nimbus.getClient().killTopologyWithOpts(name, atOnce);
        }
    }

    private TopologyInfo info() throws TException {
        return nimbus.getClient().getTopologyInfoByName(name);
    }

    /** The namespace holds nothing but the cluster, so these are its bytes, TCP headers and heartbeats included. */
    private static long loopbackBytes() throws IOException {
        return Files.readAllLines(Path.of("/proc/net/dev")).stream()
                .map(line -> line.strip().split("[:\\s]+", -1))
                .filter(columns -> columns[0].equals("lo"))
                .mapToLong(columns -> Long.parseLong(columns[1]))
                .sum();
    }
}
