package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.slackline.storm.internal.monitor.Monitor;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.ExecutorInfo;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.Nimbus;
import org.apache.storm.generated.NimbusSummary;
import org.apache.storm.generated.TopologyInfo;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.thrift.server.TServer;
import org.apache.storm.thrift.server.TSimpleServer;
import org.apache.storm.thrift.transport.TServerSocket;
import org.apache.storm.thrift.transport.TTransportException;
import org.apache.storm.thrift.transport.layered.TFramedTransport;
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
            monitor.watch(Map.of("words", Map.of()));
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
    void theStatusShowsAFailedPollAndAnOldMeasurementExpires() {
        TopologyDetails line = TestTopologies.chain("t", 2, 1, Map.of());
        var nimbus = new FakeNimbus().supervisors(1, 1, 1024).submit(line).run();
        nimbus.metrics.run(line, Map.of("c0", 100, "c1", 100), 1);
        nimbus.after(Duration.ofMinutes(1)).metrics.failure = new TTransportException("Frame size");
        nimbus.after(Duration.ofMinutes(1))
                .run()
                .assertStatus("t", "nimbus.thrift.max_buffer_size")
                .assertStatus("t", "predicted peak");

        nimbus.metrics.failure = new AuthorizationException("not authorized");
        for (int minute = 0; minute < 4; minute++) {
            nimbus.after(Duration.ofMinutes(1));
        }
        nimbus.run().assertStatus("t", "nimbus.admins");
        assertEquals(Optional.empty(), nimbus.monitor.latest("t"));

        nimbus.metrics.failure = null;
        assertFalse(nimbus.after(Duration.ofMinutes(1)).run().status("t").contains("could not"));
    }

    @Test
    void readsAReplyThatPassesStormsDefaultFrame() throws Exception {
        var executor = new ExecutorSummary(new ExecutorInfo(1, 1), "c".repeat(2 << 20), "host", 6700, 1);
        try (var socket = new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
            int port = socket.getServerSocket().getLocalPort();
            var leader = new NimbusSummary("127.0.0.1", port, 1, true, "");
            var info = new TopologyInfo("t", "t", 1, List.of(executor), "ACTIVE", Map.of());
            var handler = (Nimbus.Iface) Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {Nimbus.Iface.class},
                    (proxy, method, arguments) -> method.getName().equals("getLeader") ? leader : info);
            var server = new TSimpleServer(new TServer.Args(socket)
                    .processor(new Nimbus.Processor<>(handler))
                    .transportFactory(new TFramedTransport.Factory()));
            new Thread(server::serve).start();
            Map<String, Object> conf = new HashMap<>(TestTopologies.DEFAULTS);
            conf.put(Config.NIMBUS_SEEDS, List.of("127.0.0.1"));
            conf.put(Config.NIMBUS_THRIFT_PORT, port);
            try {
                assertEquals(List.of(executor), Monitor.nimbus(conf).executorsOf("t"));
            } finally {
                server.stop();
            }
        }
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
                monitor.watch(Map.of("t", Map.of()));
                polls.acquire();
                assertFalse(polls.tryAcquire(100, TimeUnit.MILLISECONDS));
            }
        }
    }
}
