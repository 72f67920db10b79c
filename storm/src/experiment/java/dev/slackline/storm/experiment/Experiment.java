package dev.slackline.storm.experiment;

import dev.slackline.storm.experiment.Comparison.Sample;
import dev.slackline.storm.experiment.Run.Window;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.storm.generated.ClusterSummary;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.utils.NimbusClient;
import org.apache.storm.utils.Utils;

/** Drives the cluster: compares the schedulers, then shows a re-placement and a recovery. */
final class Experiment {
    private static final String OURS = "slackline";
    private static final Map<String, String> SCHEDULERS = Map.of(
            "default",
            "org.apache.storm.scheduler.DefaultScheduler",
            "resource-aware",
            "org.apache.storm.scheduler.resource.ResourceAwareScheduler",
            OURS,
            "dev.slackline.storm.SlacklineScheduler");
    private static final int NIMBUS_PORT = 6627;
    private static final int PACED_SECONDS = 2;

    /** From a worker's start to the flow of tuples, and some to spare. */
    private static final int START_SECONDS = 3;

    private final long began = System.nanoTime();
    private final int warmUp = Integer.parseInt(option("WARM_UP"));
    private final int window = Integer.parseInt(option("WINDOW"));
    private final Comparison comparison = new Comparison();
    private final Path home;
    private final ProcessCluster cluster;
    private String scheduler = "";

    private Experiment(Path home, ProcessCluster cluster) {
        this.home = home;
        this.cluster = cluster;
    }

    public static void main(String[] args) throws Exception {
        Path home = Path.of(args[0]);
        var caps = new CpuCaps(words("CAPS").stream().map(Integer::parseInt).toList(), option("CPU_GROUPS"));
        // Workers first report after the peak, so that Slackline measures at the fixed rate.
        int reportSeconds = START_SECONDS + Integer.parseInt(option("WARM_UP")) + Integer.parseInt(option("WINDOW"));
        try (var cluster = new ProcessCluster(home, caps, reportSeconds)) {
            cluster.startZooKeeper();
            cluster.startSupervisors();
            var experiment = new Experiment(home, cluster);
            if (Boolean.parseBoolean(option("REMOTE_WORK"))) {
                experiment.use("default");
                System.out.println(new RemoteWork(home, cluster, experiment.warmUp, experiment.window).measure());
                return;
            }
            experiment.compare();
            if (Boolean.parseBoolean(option("CHANGES"))) {
                experiment.showChanges();
            }
        }
    }

    /** Every other repeat takes the schedulers in reverse, so that a drift of the machine favours none. */
    private void compare() throws Exception {
        List<String> schedulers = new ArrayList<>(words("SCHEDULERS"));
        for (int repeat = Integer.parseInt(option("REPEATS")); repeat > 0; repeat--) {
            for (String next : schedulers) {
                String[] nameAndObjective = next.split(":", 2);
                use(nameAndObjective[0]);
                Map<String, Object> settings = new HashMap<>(cluster.caps.topologySettings());
                settings.put("slackline.rebalance", true);
                if (nameAndObjective.length > 1) {
                    settings.put("slackline.objective", nameAndObjective[1]);
                }
                for (Workload workload : List.of(Workload.wordCount(), Workload.topN(), Workload.heavyPipeline())) {
                    if (words("TOPOLOGIES").contains(workload.name())) {
                        measure(workload, next, settings);
                    }
                }
            }
            Collections.reverse(schedulers);
        }
        System.out.println(comparison.markdown());
    }

    /** Under Slackline it measures the first placement, and then what the first measurement makes of it. */
    private void measure(Workload workload, String label, Map<String, Object> settings) throws Exception {
        try (var run = new Run(home, workload, settings)) {
            Sample first = sample(run, workload, label);
            if (!scheduler.equals(OURS)) {
                record(workload, label, first);
            } else {
                Sample next = first.predicted(run.awaitPrediction());
                record(workload, label + ", first", next);
                say("  %s", run.status());
                if (run.status().contains("Re-placed")) {
                    cluster.uncapWorkers();
                    run.awaitRestart();
                    next = sample(run, workload, label).predicted(run.awaitNextPrediction());
                    say("  %s", run.status());
                }
                record(workload, label + ", re-placed", next);
            }
        }
        cluster.uncapWorkers();
        Await.until("the workers to stop", () -> !cluster.hasWorkers());
    }

    /** Leaves the topology running at its fixed rate. */
    private Sample sample(Run run, Workload workload, String label) throws Exception {
        run.offer(Run.UNLIMITED);
        run.awaitFlow();
        say("%s under %s: %s", workload.name(), label, run.layout());
        TimeUnit.SECONDS.sleep(warmUp);
        cluster.capWorkers();
        TimeUnit.MILLISECONDS.sleep(500);
        Window peak = run.watch(window);
        run.offer(fixedRate(workload));
        TimeUnit.MILLISECONDS.sleep(500);
        Window paced = run.watch(PACED_SECONDS);
        say("  at peak: %s; at the fixed rate: %s", describe(peak), describe(paced));
        return new Sample(peak, paced, Double.NaN);
    }

    private void record(Workload workload, String label, Sample sample) throws IOException {
        comparison.add(workload.name(), fixedRate(workload), label, sample);
        Files.writeString(home.resolve("table.md"), comparison.markdown());
    }

    private void showChanges() throws Exception {
        use(OURS);
        Workload fork = Workload.fork();
        try (var run = new Run(home, fork, Map.of("slackline.rebalance", true))) {
            Await.until("an assignment", () -> !run.layout().isEmpty());
            Map<String, List<String>> guessed = run.layout();
            List<String> besideSpout = guessed.get(hostOf("camera", guessed));
            int far = besideSpout.containsAll(List.of("east1", "east2", "east3")) ? 1 : 0;
            run.useStream(far);
            run.offer(fixedRate(fork));
            run.awaitFlow();
            say("All frames go %s: %s", Workload.BRANCHES.get(far), guessed);
            report(run);

            Await.until("a re-placement", () -> !run.layout().equals(guessed));
            say("Re-placed: %s (%s)", run.layout(), run.status());
            TimeUnit.SECONDS.sleep(window);
            run.awaitFlow();
            say("Tuples flow");
            report(run);

            String victim = hostOf("camera", run.layout());
            cluster.kill(victim);
            say("Killed the supervisor at %s and its worker", victim);
            Await.until("a repair", () -> !run.layout().containsKey(victim));
            say("Repaired: %s (%s)", run.layout(), run.status());
            run.awaitFlow();
            say("Tuples flow");
            report(run);
        }
    }

    private void report(Run run) throws IOException, InterruptedException {
        TimeUnit.SECONDS.sleep(window);
        say("  %s", describe(run.watch(window)));
    }

    private void use(String next) throws Exception {
        if (!next.equals(scheduler)) {
            scheduler = next;
            cluster.startNimbus(SCHEDULERS.getOrDefault(next, next));
            Await.until("Nimbus; see nimbus/daemon.log", Experiment::ready);
            say("Nimbus runs the %s scheduler", next);
        }
    }

    private static boolean ready() throws Exception {
        try {
            new Socket(InetAddress.getLoopbackAddress(), NIMBUS_PORT).close();
        } catch (IOException notListeningYet) {
            return false;
        }
        try (var nimbus = NimbusClient.Builder.withConf(Utils.readStormConfig())
                .buildWithNimbusHostPort("127.0.0.1", NIMBUS_PORT)) {
            ClusterSummary summary = nimbus.getClient().getClusterInfo();
            return summary.get_supervisors_size() == ProcessCluster.SUPERVISORS
                    && summary.get_nimbuses().stream().anyMatch(NimbusSummary::is_isLeader);
        }
    }

    private static int fixedRate(Workload workload) {
        return workload.fixedRate() * Integer.parseInt(option("LOAD")) / 100;
    }

    private static String hostOf(String component, Map<String, List<String>> layout) {
        return layout.keySet().stream()
                .filter(host -> layout.get(host).contains(component))
                .findFirst()
                .orElseThrow();
    }

    private static String describe(Window window) {
        return String.format(
                Locale.ROOT,
                "%.0f tuples/s, %.1f ms, %.0f bytes per tuple, %d failed",
                window.tuplesPerSecond(),
                window.latencyMillis(),
                window.bytesPerTuple(),
                window.failed());
    }

    private void say(String pattern, Object... values) {
        System.out.printf(
                Locale.ROOT,
                "%5.0f s  %s%n",
                (System.nanoTime() - began) / 1e9,
                String.format(Locale.ROOT, pattern, values));
    }

    private static List<String> words(String name) {
        return Stream.of(option(name).split(" ", -1))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    /** The script gives each a default. */
    private static String option(String name) {
        return System.getenv(name);
    }
}
