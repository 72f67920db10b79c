package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.slackline.storm.internal.monitor.Monitor;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class MonitorTest {
    @Test
    void itsThreadEndsOnCloseThoughNimbusRefusesConnections() throws Exception {
        try (var refusing = new Socket()) {
            refusing.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Map<String, Object> conf = new HashMap<>(TestTopologies.DEFAULTS);
            conf.put(Config.NIMBUS_SEEDS, List.of("127.0.0.1"));
            conf.put(Config.NIMBUS_THRIFT_PORT, refusing.getLocalPort());
            Monitor.Source nimbus = Monitor.nimbus(conf);
            var poller = new CompletableFuture<Thread>();
            var monitor = new Monitor(topologyId -> {
                poller.complete(Thread.currentThread());
                return nimbus.executorsOf(topologyId);
            });
            monitor.watch(List.of("words"));
            monitor.start(Duration.ofMillis(1));
            Thread asking = poller.get();

            monitor.close();

            assertFalse(asking.isAlive());
        }
    }

    @Test
    void aMissingClassCostsOnlyTheMonitorAndTheStatusSaysSo() throws Exception {
        var poller = new CompletableFuture<Thread>();
        var monitor = new Monitor(topologyId -> {
            poller.complete(Thread.currentThread());
            throw new NoClassDefFoundError("NimbusClient");
        });
        var nimbus = new FakeNimbus().under(new SlacklineScheduler(conf -> monitor, System::nanoTime));
        nimbus.conf.put("slackline.monitor.interval", "50ms");
        nimbus.supervisors(1, 1, 1024)
                .submit(TestTopologies.chain("t", 2, 1, Map.of()))
                .run();
        poller.get().join();
        nimbus.run().assertPlaced("t").assertStatus("t", "Monitor: stopped by java.lang.NoClassDefFoundError");
    }

    @Test
    void pollsOnceARoundAtMostSoAFormerLeaderAsksNothing() throws Exception {
        var polls = new Semaphore(0);
        try (var monitor = new Monitor(topologyId -> {
            polls.release();
            return List.of();
        })) {
            monitor.start(Duration.ofMillis(1));
            for (int round = 0; round < 2; round++) {
                monitor.watch(List.of("t"));
                polls.acquire();
                assertFalse(polls.tryAcquire(100, TimeUnit.MILLISECONDS));
            }
        }
    }
}
