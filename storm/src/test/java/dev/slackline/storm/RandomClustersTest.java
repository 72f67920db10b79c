package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.apache.storm.Config;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.SharedOffHeapWithinNode;
import org.apache.storm.topology.SharedOnHeap;

/** Random topologies, cycles and constraints included, on random clusters that are often too small. */
class RandomClustersTest {
    private static final List<String> IDS = List.of("a", "b", "c");

    @Property(tries = 120, seed = "71")
    void eachTopologyIsWholeOrAbsentAndASecondRoundMovesNothing(@ForAll long seed) {
        FakeNimbus nimbus = crowded(new Random(seed)).run().assertSound();
        var first = IDS.stream().map(nimbus::slots).toList();
        for (String id : IDS) {
            boolean placed = !nimbus.slots(id).isEmpty();
            nimbus.assertStatus(id, placed ? "Placed" : "Does not fit");
            assertFalse(nimbus.nodes(id).contains("s0"), "blacklisted");
            Statistics.collect(placed);
        }
        Statistics.coverage(seen ->
                List.of(true, false).forEach(placed -> seen.check(placed).percentage(share -> share > 15)));
        nimbus.run().assertSound();
        for (int i = 0; i < IDS.size(); i++) {
            assertTrue(first.get(i).isEmpty() || first.get(i).equals(nimbus.slots(IDS.get(i))));
        }
    }

    @Property(tries = 40, seed = "72")
    void lossesInACrowdedClusterLeaveItSound(@ForAll long seed) {
        FakeNimbus nimbus = crowded(new Random(seed)).run();
        for (String supervisor : List.copyOf(nimbus.supervisors.keySet())) {
            nimbus.lose(supervisor).run().assertSound();
            IDS.forEach(id -> assertFalse(nimbus.status(id).contains("failed"), nimbus.status(id)));
        }
    }

    @Property(tries = 60, seed = "73")
    void aLostSupervisorMovesOnlyWhatItHeld(@ForAll long seed) {
        var random = new Random(seed);
        var nimbus = new FakeNimbus();
        for (int i = 0; i < 16; i++) {
            nimbus.supervisor(6, 3072, Map.of("gpu", 4.0), null);
        }
        IDS.forEach(id -> nimbus.submit(topology(id, random)));
        String lost = nimbus.run().workerOf("a", "c0").getNodeId();
        Map<String, Map<ExecutorDetails, WorkerSlot>> survivors = new HashMap<>();
        nimbus.lose(lost);
        IDS.forEach(id -> survivors.put(id, nimbus.slots(id)));
        nimbus.run();
        survivors.forEach((id, slots) -> {
            nimbus.assertPlaced(id);
            slots.forEach(
                    (executor, slot) -> assertEquals(slot, nimbus.slots(id).get(executor)));
        });
    }

    private static FakeNimbus crowded(Random random) {
        var nimbus = new FakeNimbus();
        for (int left = 2 + random.nextInt(7); left > 0; left--) {
            Map<String, Double> more = Map.of(
                    "gpu", (double) random.nextInt(4), Config.SUPERVISOR_CPU_CAPACITY, 100.0 * (1 + random.nextInt(4)));
            nimbus.supervisor(
                    1 + random.nextInt(4), 512 * (1 + random.nextInt(8)), more, Map.of("speed", 1 + random.nextInt(3)));
        }
        nimbus.blacklistedHosts.add("h0");
        IDS.forEach(id -> nimbus.submit(topology(id, random)));
        return nimbus;
    }

    private static TopologyDetails topology(String id, Random random) {
        int components = 2 + random.nextInt(4);
        Map<String, Object> settings = new HashMap<>();
        settings.put(Config.TOPOLOGY_WORKERS, 1 + random.nextInt(6));
        settings.put(Config.TOPOLOGY_ACKER_EXECUTORS, random.nextInt(3));
        settings.put("slackline.iterations", random.nextInt(4) / 3);
        switch (random.nextInt(8)) {
            case 0 -> settings.put("topology.spread.components", List.of("c1"));
            case 1 -> settings.put(Config.TOPOLOGY_RAS_CONSTRAINTS, List.of(List.of("c0", "c1")));
            case 2 -> settings.put(Config.TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER, true);
            case 3 -> settings.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, true);
            default -> settings.put("slackline.objective", "latency");
        }
        return TestTopologies.job(id, settings, builder -> {
            TestTopologies.spout(builder, "c0", 1 + random.nextInt(3));
            for (int i = 1; i < components; i++) {
                BoltDeclarer bolt = TestTopologies.bolt(builder, "c" + i, 1 + random.nextInt(4));
                bolt.setMemoryLoad(50 * (1 + random.nextInt(8)), 100 * random.nextInt(2))
                        .setCPULoad(random.nextInt(50));
                subscribe(bolt, "c" + random.nextInt(i), random);
                switch (random.nextInt(12)) {
                    case 0 -> bolt.addResource("gpu", 1.0);
                    case 1 -> bolt.addSharedMemory(new SharedOnHeap(200, "cache"));
                    case 2 -> bolt.addSharedMemory(new SharedOffHeapWithinNode(300, "index"));
                    case 3 -> bolt.allGrouping("__system", "__tick");
                    default -> subscribe(bolt, "c" + random.nextInt(components), random);
                }
            }
        });
    }

    private static void subscribe(BoltDeclarer bolt, String source, Random random) {
        List<String> groupings =
                List.of("fields", "global", "all", "none", "direct", "partialKey", "localOrShuffle", "shuffle");
        TestTopologies.subscribe(bolt, source, groupings.get(random.nextInt(groupings.size())));
    }
}
