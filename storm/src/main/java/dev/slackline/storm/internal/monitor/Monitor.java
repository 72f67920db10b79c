package dev.slackline.storm.internal.monitor;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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

    /** Where the figures come from. */
    public interface Source {
        List<ExecutorSummary> executorsOf(String topologyId) throws TException;
    }

    private final Source source;
    private final Map<String, RateMeter> meters = new HashMap<>();
    private final Map<String, Measurement> latest = new ConcurrentHashMap<>();
    private volatile Set<String> watched = Set.of();
    private volatile boolean closed;
    private Optional<Thread> thread = Optional.empty();

    public Monitor(Source source) {
        this.source = source;
    }

    public static Source nimbus(Map<String, Object> conf) {
        var withoutErrors = new GetInfoOptions();
        withoutErrors.set_num_err_choice(NumErrorsChoice.NONE);
        // Storm's client swallows interrupts between retries, and would outlive close(). The next poll is the retry.
        Map<String, Object> withoutRetries = new HashMap<>(conf);
        withoutRetries.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        return topologyId -> {
            try (var nimbus = NimbusClient.Builder.withConf(withoutRetries)
                    .withTimeout(CALL_TIMEOUT_MILLIS)
                    .build()) {
                return nimbus.getClient()
                        .getTopologyInfoWithOpts(topologyId, withoutErrors)
                        .get_executors();
            }
        };
    }

    public void start(Duration interval) {
        var poller = new Thread(() -> pollUntilClosed(interval), "slackline-monitor");
        poller.setDaemon(true);
        poller.start();
        thread = Optional.of(poller);
    }

    /** A Nimbus that is not the leader schedules nothing, and so watches nothing. */
    public void watch(Collection<String> topologyIds) {
        watched = Set.copyOf(topologyIds);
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
            while (!closed) {
                Thread.sleep(Math.max(1, interval.toMillis()));
                poll();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
