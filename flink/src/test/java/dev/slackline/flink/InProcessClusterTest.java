package dev.slackline.flink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Operator;
import dev.slackline.model.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Measures and rescales a job on Flink's own cluster, in this JVM and on loopback. */
class InProcessClusterTest {
    private static final int RATE = 400;
    private static final Duration REFRESH = Duration.ofSeconds(1);
    private static final Map<String, String> SETTINGS = Map.ofEntries(
            Map.entry("jobmanager.scheduler", "adaptive"),
            Map.entry("jobmanager.adaptive-scheduler.scaling-interval.min", "0 s"),
            Map.entry("jobmanager.adaptive-scheduler.resource-stabilization-timeout", "5 s"),
            Map.entry("taskmanager.memory.segment-size", "4 kb"),
            Map.entry("metrics.fetcher.update-interval", REFRESH.toMillis() + " ms"),
            Map.entry("web.refresh-interval", "100"),
            Map.entry("rest.address", "127.0.0.1"),
            Map.entry("rest.bind-address", "127.0.0.1"),
            Map.entry("rest.bind-port", "0"),
            Map.entry("jobmanager.bind-host", "127.0.0.1"),
            Map.entry("taskmanager.bind-host", "127.0.0.1"));

    @Test
    @Timeout(180)
    void aKeyedCountIsExactAcrossARescale() throws Exception {
        MiniCluster cluster = new MiniCluster(new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(SETTINGS))
                .setCommonBindAddress("127.0.0.1")
                .setNumSlotsPerTaskManager(8)
                .build());
        try {
            cluster.start();
            StreamExecutionEnvironment environment = new StreamExecutionEnvironment();
            CountingJob.addTo(environment, RATE);
            cluster.submitJob(environment.getStreamGraph().getJobGraph()).get();
            awaitCountOf(RATE);
            Rest rest = new Rest(cluster.getRestAddress().get().toString(), null, Duration.ofSeconds(60));
            Flink flink = new Flink(rest, REFRESH);

            Problem measured = measure(flink);
            String job = measured.applications().get(0).id();
            Problem wider = measured.withOperator(job, "count", operator -> operator.parallelism(6));
            assertEquals(Optional.empty(), flink.prepare(wider).get(0).apply(Duration.ofSeconds(90)));

            // Every key is counted again.
            awaitCountOf(CountingJob.LATEST.get() + CountingJob.KEYS + RATE);
            assertEquals(0, CountingJob.MISCOUNTED.get());
            String id = Descriptions.jobId(measured.applications().get(0)).orElseThrow();
            assertEquals(List.of(1, 6, 2, 2), Job.read(rest, id).widths());
            assertThrows(InvalidInputException.class, () -> flink.prepare(measured));
        } finally {
            cluster.closeAsync().get();
        }
    }

    /** Asserts only what holds on a machine of any speed. */
    private static Problem measure(Flink flink) {
        MeasuredJobs measured = flink.measure(List.of(), Duration.ofSeconds(3));
        List<Operator> operators = measured.problem().applications().get(0).operators();
        Operator count = operators.get(1);
        assertEquals(RATE, operators.get(0).rate(), 0.25 * RATE, measured.notes()::toString);
        assertTrue(count.work() > 0 && count.work() + count.waitTime() > 0.002, measured.notes()::toString);
        assertTrue(count.totalState() > 0, measured.notes()::toString);
        assertEquals(128, count.partitions().orElseThrow());
        return measured.problem();
    }

    private static void awaitCountOf(long number) throws InterruptedException {
        while (CountingJob.LATEST.get() < number && CountingJob.MISCOUNTED.get() == 0) {
            Thread.sleep(50);
        }
    }
}
