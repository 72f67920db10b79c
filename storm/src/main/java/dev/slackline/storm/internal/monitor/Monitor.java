package dev.slackline.storm.internal.monitor;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.Config;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads running topologies' figures from Nimbus on a thread of its own, since one call can take seconds. */
public final class Monitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);
    private static final int CALL_TIMEOUT_MILLIS = 30_000;
    private static final int STOP_MILLIS = 2000;

    /** A Nimbus that leads again after so long must not plan from its old measurements. */
    private static final Duration STALE_AFTER = Duration.ofMinutes(5);

    /** Where the figures come from. */
    public interface Source {
        List<ExecutorSummary> executorsOf(String topologyId) throws TException;
    }

    private final Source source;
    private final Map<String, RateMeter> meters = new HashMap<>();
    private final Map<String, Measurement> latest = new ConcurrentHashMap<>();
    private volatile Set<String> watched = Set.of();
    private final AtomicBoolean roundSincePoll = new AtomicBoolean();
    private volatile Optional<String> failure = Optional.empty();
    private volatile boolean closed;
    private Optional<Thread> thread = Optional.empty();

    public Monitor(Source source) {
        this.source = source;
    }

    /** Touches Storm's client only when polled, on the monitor's thread. */
    @SuppressWarnings("deprecation") // NimbusClient.Builder is absent from Storm 2.6.3 and earlier.
    public static Source nimbus(Map<String, Object> conf) {
        // Storm's client swallows interrupts between retries, and would outlive close(). The next poll is the retry.
        Map<String, Object> withoutRetries = new HashMap<>(conf);
        withoutRetries.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        return topologyId -> {
            var withoutErrors = new GetInfoOptions();
            withoutErrors.set_num_err_choice(NumErrorsChoice.NONE);
            try (var nimbus = NimbusClient.getConfiguredClient(withoutRetries, CALL_TIMEOUT_MILLIS)) {
                return nimbus.getClient()
                        .getTopologyInfoWithOpts(topologyId, withoutErrors)
                        .get_executors();
            }
        };
    }

    public void start(Duration interval) {
        var poller = new Thread(() -> pollUntilClosed(interval), "slackline-monitor");
        poller.setDaemon(true);
        // Nimbus' default handler ends the process.
        poller.setUncaughtExceptionHandler((ended, error) -> {
            failure = Optional.of(error.toString());
            latest.clear();
            LOG.error("The monitor stopped; topologies are placed without measurements", error);
        });
        poller.start();
        thread = Optional.of(poller);
    }

    /** Called in each round, and allows one more poll. A Nimbus that is not the leader has no rounds, so it asks nothing. */
    public void watch(Collection<String> topologyIds) {
        watched = Set.copyOf(topologyIds);
        roundSincePoll.set(true);
    }

    /** What stopped the monitor, such as a class that this version of Storm lacks. */
    public Optional<String> failure() {
        return failure;
    }

    /** The last whole measurement, which outlasts a worker's death so that the repair can use it. */
    public Optional<Measurement> latest(String topologyId) {
        return Optional.ofNullable(latest.get(topologyId));
    }

    public void poll() {
        Set<String> ids = watched;
        meters.keySet().retainAll(ids);
        latest.keySet().retainAll(ids);
        for (String id : ids) {
            if (closed) {
                return;
            }
            try {
                meters.computeIfAbsent(id, key -> new RateMeter())
                        .read(source.executorsOf(id))
                        .ifPresent(measurement -> latest.put(id, measurement));
            } catch (TException | RuntimeException e) {
                LOG.warn("Could not read the figures of {}: {}", id, e.toString());
            }
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.ifPresent(poller -> {
            poller.interrupt();
            try {
                poller.join(STOP_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private void pollUntilClosed(Duration interval) {
        try {
            long lastPoll = System.nanoTime();
            while (!closed) {
                Thread.sleep(Math.max(1, interval.toMillis()));
                if (roundSincePoll.getAndSet(false)) {
                    poll();
                    lastPoll = System.nanoTime();
                } else if (System.nanoTime() - lastPoll > STALE_AFTER.toNanos()) {
                    meters.clear();
                    latest.clear();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
