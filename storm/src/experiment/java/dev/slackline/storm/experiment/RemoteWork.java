package dev.slackline.storm.experiment;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;

/** Measures the CPU that a tuple costs at each end: of a relay in one worker, and what two workers add. */
final class RemoteWork {
    private static final int SMALL = 16;
    private static final int LARGE = 4096;

    private final Path home;
    private final ProcessCluster cluster;
    private final int warmUp;
    private final int window;

    RemoteWork(Path home, ProcessCluster cluster, int warmUp, int window) {
        this.home = home;
        this.cluster = cluster;
        this.warmUp = warmUp;
        this.window = window;
    }

    /** Needs Storm's default scheduler, which deals two executors to two workers. */
    String measure() throws Exception {
        double local = cpuPerTuple(SMALL, 1) / 2;
        double small = cpuPerTuple(SMALL, 2) / 2 - local;
        double large = (cpuPerTuple(LARGE, 2) - cpuPerTuple(LARGE, 1)) / 2;
        double perByte = (large - small) / (LARGE - SMALL);
        return String.format(
                Locale.ROOT,
                "slackline.local.work.per.tuple: %.2e%nslackline.remote.work.per.tuple: %.2e%nslackline.remote.work.per.byte: %.2e",
                local,
                small - SMALL * perByte,
                perByte);
    }

    private double cpuPerTuple(int bytes, int workers) throws Exception {
        double seconds;
        try (var run = new Run(home, Workload.relay(bytes), Map.of(Config.TOPOLOGY_WORKERS, workers))) {
            run.offer(Run.UNLIMITED);
            run.awaitFlow();
            TimeUnit.SECONDS.sleep(warmUp);
            double before = cluster.cpuSecondsOfWorkers();
            double tuples = run.watch(window).tuplesPerSecond() * window;
            seconds = (cluster.cpuSecondsOfWorkers() - before) / tuples;
            System.out.printf(
                    Locale.ROOT,
                    "%d bytes in %d workers: %.2f microseconds of CPU for each of %.0f tuples%n",
                    bytes,
                    workers,
                    1e6 * seconds,
                    tuples);
        }
        Await.until("the workers to stop", () -> !cluster.hasWorkers());
        return seconds;
    }
}
