package dev.slackline.storm.internal.monitor;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.storm.Config;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GetInfoOptions;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.generated.NumErrorsChoice;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.thrift.TException;
import org.apache.storm.thrift.transport.TTransportException;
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

    /** So many failed polls in a row end a measurement's life. */
    private static final int STALE_AFTER_FAILURES = 10;

    /** The reply for about 750 executors passes Storm's default of 1 MB. */
    private static final int MAX_REPLY_BYTES = 64 << 20;

    private record Failure(String cause, int polls) {}

    /** Where the figures come from. */
    public interface Source {
        List<ExecutorSummary> executorsOf(String topologyId) throws TException;
    }

    private final Source source;
    private final Map<String, RateMeter> meters = new HashMap<>();
    private final Map<String, Measurement> latest = new ConcurrentHashMap<>();
    private final Map<String, Failure> failures = new ConcurrentHashMap<>();
    private volatile Map<String, Map<ExecutorDetails, WorkerSlot>> watched = Map.of();
    private final AtomicBoolean roundSincePoll = new AtomicBoolean();
    private volatile Optional<String> stoppedBy = Optional.empty();
    private volatile boolean closed;
    private Optional<Thread> thread = Optional.empty();

    public Monitor(Source source) {
        this.source = source;
    }

    /** Touches Storm's client only when polled, on the monitor's thread. */
    @SuppressWarnings("deprecation") // NimbusClient.Builder is absent from Storm 2.6.3 and earlier.
    public static Source nimbus(Map<String, Object> conf) {
        Map<String, Object> own = new HashMap<>(conf);
        own.compute(
                Config.NIMBUS_THRIFT_MAX_BUFFER_SIZE,
                (key, bytes) -> Math.max(MAX_REPLY_BYTES, bytes instanceof Number set ? set.intValue() : 0));
        // Storm's client swallows interrupts between retries, and would outlive close(). The next poll is the retry.
        own.put(Config.STORM_NIMBUS_RETRY_TIMES, 0);
        return topologyId -> {
            var withoutErrors = new GetInfoOptions();
            withoutErrors.set_num_err_choice(NumErrorsChoice.NONE);
            try (var nimbus = NimbusClient.getConfiguredClient(own, CALL_TIMEOUT_MILLIS)) {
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
            stoppedBy = Optional.of("stopped by " + error);
            latest.clear();
            LOG.error("The monitor stopped; topologies are placed without measurements", error);
        });
        poller.start();
        thread = Optional.of(poller);
    }

    /**
     * Called in each round with each topology's assignment, and allows one more poll. A Nimbus that is not the leader has
     * no rounds, so it asks nothing.
     */
    public void watch(Map<String, Map<ExecutorDetails, WorkerSlot>> assignments) {
        watched = Map.copyOf(assignments);
        roundSincePoll.set(true);
    }

    /** Why a topology's figures are not being read, such as a class that this version of Storm lacks. */
    public Optional<String> failure(String topologyId) {
        return stoppedBy.or(() -> Optional.ofNullable(failures.get(topologyId)).map(Failure::cause));
    }

    /** The last busy measurement. It outlasts an idle spell or a worker's death, so that the next placement can use it. */
    public Optional<Measurement> latest(String topologyId) {
        return Optional.ofNullable(latest.get(topologyId));
    }

    public void poll() {
        Map<String, Map<ExecutorDetails, WorkerSlot>> assignments = watched;
        List.of(meters, latest, failures).forEach(byId -> byId.keySet().retainAll(assignments.keySet()));
        assignments.forEach((id, slots) -> {
            if (!closed) {
                poll(id, slots);
            }
        });
    }

    private void poll(String id, Map<ExecutorDetails, WorkerSlot> slots) {
        RateMeter meter =
                meters.compute(id, (key, old) -> old != null && old.isFor(slots) ? old : new RateMeter(slots));
        try {
            meter.read(source.executorsOf(id)).ifPresent(measurement -> latest.put(id, measurement));
            failures.remove(id);
        } catch (NotAliveException killed) {
            failures.remove(id);
        } catch (TException | RuntimeException e) {
            LOG.warn("Could not read the figures of {}: {}", id, e.toString());
            Failure failure = failures.merge(
                    id, new Failure(describe(e), 1), (old, fresh) -> new Failure(fresh.cause(), old.polls() + 1));
            if (failure.polls() >= STALE_AFTER_FAILURES) {
                latest.remove(id);
            }
        }
    }

    private static String describe(Exception e) {
        String failed = "could not read its figures (" + e + ")";
        if (e instanceof AuthorizationException) {
            return failed + ", so add Nimbus' principal to " + Config.NIMBUS_ADMINS;
        }
        return e instanceof TTransportException
                ? failed + ", so check that they fit in " + Config.NIMBUS_THRIFT_MAX_BUFFER_SIZE
                : failed;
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
