package dev.slackline.storm;

import static dev.slackline.storm.TestTopologies.bolt;
import static dev.slackline.storm.TestTopologies.chain;
import static dev.slackline.storm.TestTopologies.job;
import static dev.slackline.storm.TestTopologies.spout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.storm.internal.config.Deadline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.topology.SharedOffHeapWithinNode;
import org.apache.storm.topology.SharedOnHeap;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;

/** A topology's first placement. Unless a test says otherwise an executor declares 125 MB, and a worker holds six. */
class PlacingTest {
    private final FakeNimbus nimbus = new FakeNimbus();

    private FakeNimbus place(TopologyDetails topology) {
        return nimbus.submit(topology).run().assertPlaced(topology.getId());
    }

    @Test
    void needsNoSettings() {
        nimbus.conf.remove("slackline.iterations");
        nimbus.supervisors(3, 4, 4096);
        place(chain(
                        "t",
                        3,
                        4,
                        Map.of(
                                Config.TOPOLOGY_WORKERS,
                                1,
                                Config.TOPOLOGY_ACKER_EXECUTORS,
                                1,
                                Config.TOPOLOGY_EVENTLOGGER_EXECUTORS,
                                1)))
                .assertStatus("t", "more than topology.workers");
    }

    @Test
    void givesEachLaneOfAPipelineASupervisor() {
        nimbus.supervisors(4, 1, 512);
        place(chain("t", 4, 4, Map.of()));
        assertEquals(
                Set.of(List.of("c0", "c1", "c2", "c3")),
                Set.copyOf(nimbus.workers("t").values()));
    }

    @Test
    void cutsTheLightestStreamBetweenWorkersOfOneSupervisor() {
        nimbus.supervisors(1, 2, 4096);
        place(job("t", Map.of(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, 384), builder -> {
            spout(builder, "a", 1).addConfiguration("slackline.tuple.bytes", 10);
            bolt(builder, "b", 1).shuffleGrouping("a");
            bolt(builder, "c", 1).shuffleGrouping("b");
            bolt(builder, "d", 1).shuffleGrouping("c");
        }));
        assertEquals(
                Set.of(List.of("a"), List.of("b", "c", "d")),
                Set.copyOf(nimbus.workers("t").values()));
    }

    @Test
    void keepsToTopologyWorkersWhereTheHeapAllows() {
        nimbus.supervisors(4, 4, 4096);
        place(chain("t", 4, 3, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        assertEquals(2, nimbus.workers("t").size());
    }

    @Test
    void passesTopologyWorkersOnlyAsFarAsTheHeapNeeds() {
        nimbus.supervisors(8, 1, 4096);
        place(chain("t", 2, 12, Map.of(Config.TOPOLOGY_WORKERS, 1)));
        place(chain("u", 2, 12, Map.of(Config.TOPOLOGY_WORKERS, 3)));
        assertEquals(
                List.of(4, 4),
                List.of(nimbus.workers("t").size(), nimbus.workers("u").size()));
    }

    @Test
    void stopsASearchThatHoldsUpTheRound() {
        nimbus.nanosPerReading = Duration.ofMillis(100).toNanos();
        nimbus.supervisors(8, 1, 4096);
        place(chain("t", 11, 3, Map.of("slackline.algorithm", "exact", "slackline.iterations", 1000)));
        assertTrue(nimbus.elapsed().compareTo(Deadline.ROUND) > 0, nimbus.elapsed()::toString);
        assertTrue(nimbus.elapsed().toSeconds() < 60, nimbus.elapsed()::toString);
    }

    @Test
    void searchesAgainForWhatDidNotFitOnlyWhenThereIsOtherRoom() {
        nimbus.nanosPerReading = 1;
        List<List<String>> apart = List.of(List.of("c0", "c1"), List.of("c1", "c2"), List.of("c0", "c2"));
        nimbus.supervisors(2, 1, 4096).submit(chain("t", 3, 2, Map.of(Config.TOPOLOGY_RAS_CONSTRAINTS, apart)));
        Duration afterTheSearch =
                nimbus.run().assertRefused("t", "no way was found").elapsed();
        Duration next =
                nimbus.run().assertRefused("t", "no way was found").elapsed().minus(afterTheSearch);
        assertTrue(10 * next.toNanos() < afterTheSearch.toNanos(), "readings of the clock");
        nimbus.supervisors(1, 1, 4096).run().assertPlaced("t");
    }

    @Test
    void aRoundThatRunsOutOfTimeSaysSoAndTriesAgain() {
        nimbus.nanosPerReading = Deadline.ROUND.toNanos();
        List<List<String>> apart = List.of(List.of("c0", "c1"));
        nimbus.supervisors(1, 1, 4096).submit(chain("t", 2, 1, Map.of(Config.TOPOLOGY_RAS_CONSTRAINTS, apart)));
        nimbus.run().assertRefused("t", "the round ran out of time. Trying again");
        nimbus.nanosPerReading = 0;
        nimbus.after(Duration.ofMinutes(1)).run().assertRefused("t", "no way was found");
    }

    @Test
    void allTopologiesShareOneDeadline() {
        nimbus.conf.remove("slackline.iterations");
        nimbus.nanosPerReading = Duration.ofMillis(10).toNanos();
        nimbus.supervisors(20, 4, 4096).conf.put("slackline.time", "10s");
        List<String> ids = IntStream.range(0, 10).mapToObj(i -> "t" + i).toList();
        ids.forEach(id -> nimbus.submit(chain(id, 4, 4, Map.of())));
        ids.forEach(nimbus.run()::assertPlaced);
        assertTrue(nimbus.elapsed().toSeconds() <= Deadline.ROUND.toSeconds(), nimbus.elapsed()::toString);
    }

    @Test
    void triesARefusedTopologyAgainWhenARebalanceCutsItsExecutorsOrResources() {
        nimbus.supervisors(1, 4, 1024).submit(chain("t", 2, 20, Map.of())).run().assertRefused("t", "memory");
        Function<Integer, TopologyDetails> withMemory = megabytes ->
                job("t", Map.of(), builder -> spout(builder, "a", 2).setMemoryLoad(megabytes));
        nimbus.submit(withMemory.apply(700)).run().assertRefused("t", "it needs 1400 MB");
        place(withMemory.apply(300));
    }

    @Test
    void countsSharedMemoryAndTheLeastCpuOfAWorkerInWhatIsShort() {
        Function<Integer, TopologyDetails> sharing = megabytes -> job(
                "t",
                Map.of(),
                builder -> spout(builder, "a", 1)
                        .setMemoryLoad(100)
                        .addSharedMemory(new SharedOffHeapWithinNode(megabytes, "index")));
        nimbus.supervisors(2, 4, 400).submit(sharing.apply(900)).run().assertRefused("t", "it needs 1000 MB of memory");
        nimbus.submit(sharing.apply(400))
                .run()
                .assertRefused("t", "400 MB that they share, and the supervisors have room for 0");
        nimbus.conf.put(DaemonConfig.STORM_WORKER_MIN_CPU_PCORE_PERCENT, 300.0);
        nimbus.submit(chain("t", 3, 1, Map.of(Config.TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER, true)))
                .run()
                .assertRefused("t", "it needs 900% CPU");
    }

    @Test
    void theManualsLinesForTheStrategyLeaveOlderTopologiesRepairable() throws IOException {
        String lines = Stream.of(Files.readString(Path.of("../docs/storm.md")).split("```(yaml)?", -1))
                .filter(block -> block.strip().startsWith(Config.TOPOLOGY_SCHEDULER_STRATEGY))
                .findFirst()
                .orElseThrow();
        nimbus.conf.putAll(new Yaml().<Map<String, Object>>load(lines));
        var resourceAware = new ResourceAwareScheduler();
        try {
            nimbus.under(resourceAware).supervisors(2, 4, 4096);
            place(chain("old", 2, 2, Map.of())).stopWorkers(slot -> true).run().assertPlaced("old");
        } finally {
            resourceAware.cleanup();
        }
    }

    @Test
    void readsSpeedAndPowerFromTheSupervisorsMeta() {
        nimbus.supervisor(1, 4096, Map.of(), Map.of("speed", "1", "idlePower", "20", "maxPower", "40"))
                .supervisor(1, 4096, Map.of(), Map.of("speed", 4, "idlePower", 200, "maxPower", 400));
        place(chain("fast", 2, 1, Map.of()));
        assertEquals(Set.of("s1"), nimbus.nodes("fast"));

        nimbus.stopWorkers(slot -> true);
        place(chain("fast", 2, 1, Map.of("slackline.objective", "power")));
        assertEquals(Set.of("s0"), nimbus.nodes("fast"));
    }

    @Test
    void staysInOneRack() {
        nimbus.supervisors(4, 1, 256).racks.putAll(Map.of("a", List.of("h0", "h2"), "b", List.of("h1", "h3")));
        place(chain("t", 4, 1, Map.of()));
        assertEquals(
                1,
                nimbus.nodes("t").stream()
                        .map(Set.of("s0", "s2")::contains)
                        .distinct()
                        .count());
    }

    @Test
    void putsAGenericResourceWhereItIs() {
        nimbus.supervisors(2, 2, 4096).supervisor(2, 4096, Map.of("gpu", 1.0), null);
        place(job("t", Map.of(), builder -> {
            spout(builder, "a", 2);
            bolt(builder, "b", 1).shuffleGrouping("a").addResource("gpu", 1.0);
        }));
        assertEquals("s2", nimbus.workerOf("t", "b").getNodeId());
    }

    @Test
    void avoidsBlacklistedAndUnfavoredHostsAndPrefersFavoredOnes() {
        nimbus.supervisors(4, 1, 4096).blacklistedHosts.add("h0");
        Map<String, ?> wishes = Map.of(
                Config.TOPOLOGY_SCHEDULER_FAVORED_NODES, List.of("h3"),
                Config.TOPOLOGY_SCHEDULER_UNFAVORED_NODES, List.of("h1"));
        for (String expected : List.of("s3", "s2", "s1")) {
            place(chain(expected, 2, 1, wishes));
            assertEquals(Set.of(expected), nimbus.nodes(expected));
        }
        nimbus.submit(chain("last", 2, 1, wishes)).run().assertRefused("last", "no supervisor has a free slot");
    }

    @Test
    void obeysSpreadAndConstraints() {
        nimbus.supervisors(3, 2, 4096);
        place(chain(
                "t",
                3,
                3,
                Map.of(
                        "topology.spread.components",
                        List.of("c0"),
                        Config.TOPOLOGY_RAS_CONSTRAINTS,
                        Map.of("c1", Map.of("incompatibleComponents", "c2")))));
        nimbus.workers("t").values().forEach(worker -> assertFalse(worker.containsAll(List.of("c1", "c2"))));
        assertEquals(3, nimbus.nodes("t").size());
    }

    @Test
    void obeysTheOneToAWorkerSettings() {
        nimbus.supervisors(3, 4, 4096);
        place(chain("executor", 2, 3, Map.of(Config.TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER, true)));
        assertEquals(6, nimbus.workers("executor").size());
        place(chain("component", 3, 3, Map.of(Config.TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER, true)));
        nimbus.workers("component")
                .values()
                .forEach(worker -> assertEquals(1, Set.copyOf(worker).size()));
    }

    @Test
    void countsSharedMemoryOnceWhereItIsShared() {
        nimbus.supervisors(2, 1, 1024);
        place(job("t", Map.of(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, 756), builder -> {
            spout(builder, "a", 4).addSharedMemory(new SharedOnHeap(256, "cache"));
            bolt(builder, "b", 4).shuffleGrouping("a").addSharedMemory(new SharedOffHeapWithinNode(256, "index"));
        }));
    }

    @Test
    void chargesEachWorkerTheLeastCpu() {
        nimbus.supervisors(2, 4, 4096).conf.put(DaemonConfig.STORM_WORKER_MIN_CPU_PCORE_PERCENT, 200.0);
        place(chain("t", 4, 1, Map.of(Config.TOPOLOGY_RAS_ONE_EXECUTOR_PER_WORKER, true)));
        assertEquals(2, nimbus.nodes("t").size());
    }

    @Test
    void overcommitsNothingEvenWithAnAlgorithmThatIgnoresLimits() {
        nimbus.supervisors(1, 1, 128).supervisors(1, 2, 4096);
        place(chain("t", 4, 2, Map.of("slackline.algorithm", "round-robin")));
    }

    @Test
    void placesWhatCannotKeepUp() {
        nimbus.supervisors(2, 1, 256).conf.put("slackline.max.utilization", 0.01);
        place(chain("t", 4, 1, Map.of()));
    }

    @Test
    void saysWhatIsShort() {
        nimbus.supervisors(2, 1, 1024)
                .submit(chain("memory", 2, 1, Map.of(Config.TOPOLOGY_COMPONENT_RESOURCES_OFFHEAP_MEMORY_MB, 1000)))
                .submit(chain("slots", 7, 2, Map.of()))
                .submit(chain("heap", 1, 1, Map.of(Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, 800)))
                .submit(chain("spread", 1, 3, Map.of("topology.spread.components", List.of("c0"))))
                .submit(chain("rules", 3, 1, Map.of(Config.TOPOLOGY_RAS_ONE_COMPONENT_PER_WORKER, true)))
                .submit(job("gpu", Map.of(), builder -> spout(builder, "a", 1).addResource("gpu", 2.0)))
                .run()
                .assertRefused("memory", "it needs 2250 MB of memory, and the supervisors with a slot for it have 2048")
                .assertRefused("slots", "its heap limit and constraints need 3 slots, and the supervisors have 2")
                .assertRefused("heap", "c0 needs 800 MB of heap, but topology.worker.max.heap.size.mb is 750")
                .assertRefused("spread", "at most 1 to a supervisor, and the supervisors have room for 2")
                .assertRefused("rules", "need 3 slots")
                .assertRefused("gpu", "it needs 2 of gpu");
    }

    @Test
    void givesScarceRoomToTheHigherPriority() {
        nimbus.supervisors(1, 1, 1024).submit(chain("a", 2, 1, Map.of()));
        place(chain("b", 2, 1, Map.of(Config.TOPOLOGY_PRIORITY, 0))).assertRefused("a", "free slot");
    }

    @Test
    void aBrokenTopologyDisturbsNoOther() {
        TopologyDetails broken = chain("a", 2, 1, Map.of());
        broken.getTopology().get_bolts().get("c1").get_common().set_json_conf("{");
        nimbus.supervisors(1, 2, 1024).submit(broken);
        place(chain("b", 2, 1, Map.of())).assertRefused("a", "Slackline failed");
    }

    @Test
    void aBadSettingGetsAStatusAndTheDefault() {
        nimbus.supervisor(1, 1024, Map.of(), Map.of("speed", "fast")).conf.put("slackline.cooldown", "soon");
        place(chain(
                        "t",
                        2,
                        1,
                        Map.of(
                                "slackline.algorithm", "magic",
                                "slackline.objective", "beauty",
                                "slackline.time", "2h",
                                "slackline.min.gain", -1,
                                "slackline.rebalanse", true,
                                "slackline.files.dir", "/etc")))
                .assertStatus("t", "slackline.algorithm = magic in the topology: expected one of abc")
                .assertStatus("t", "slackline.objective = beauty")
                .assertStatus("t", "slackline.time = 2h")
                .assertStatus("t", "slackline.min.gain = -1")
                .assertStatus("t", "slackline.rebalanse in the topology: there is no such setting")
                .assertStatus("t", "slackline.files.dir in the topology")
                .assertStatus("t", "slackline.cooldown = soon in storm.yaml")
                .assertStatus("t", "speed = fast in supervisor.scheduler.meta of h0");
    }

    @Test
    void worksAsAStrategyOfTheResourceAwareSchedulerEvictionIncluded() {
        var resourceAware = new ResourceAwareScheduler();
        String strategy = SlacklineStrategy.class.getName();
        nimbus.conf.put(Config.NIMBUS_SCHEDULER_STRATEGY_CLASS_WHITELIST, List.of(strategy));
        try {
            nimbus.under(resourceAware).supervisors(2, 1, 4096);
            place(chain("low", 4, 2, Map.of(Config.TOPOLOGY_SCHEDULER_STRATEGY, strategy)))
                    .assertStatus("low", "Slackline");
            assertEquals(
                    Set.of(List.of("c0", "c1", "c2", "c3")),
                    Set.copyOf(nimbus.workers("low").values()));

            place(chain(
                    "high", 2, 1, Map.of(Config.TOPOLOGY_SCHEDULER_STRATEGY, strategy, Config.TOPOLOGY_PRIORITY, 0)));
            assertNotEquals(8, nimbus.slots("low").size());
        } finally {
            resourceAware.cleanup();
        }
    }
}
