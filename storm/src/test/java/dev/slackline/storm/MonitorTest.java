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
}
