package dev.slackline.storm;

import static dev.slackline.storm.TestTopologies.bolt;
import static dev.slackline.storm.TestTopologies.chain;
import static dev.slackline.storm.TestTopologies.row;
import static dev.slackline.storm.TestTopologies.spout;
import static dev.slackline.storm.TestTopologies.undeclared;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.Config;
import org.apache.storm.DaemonConfig;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Topologies whose figures are only Storm's defaults, which steer a placement and never keep it from running. */
class UndeclaredTest {
    private final FakeNimbus nimbus = new FakeNimbus();

    private static TopologyDetails pipeline(String id, int length, int parallelism, int workers) {
        return undeclared(id, Map.of(Config.TOPOLOGY_WORKERS, workers), row(length, parallelism));
    }

    private List<Integer> workerSizes(String id) {
        return nimbus.assertWhole(id).workers(id).values().stream()
                .map(List::size)
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {7, 33, 100})
    void oneWorkerStaysOneWhateverItHolds(int executors) {
        nimbus.supervisors(2, 4, 4096).submit(pipeline("t", 1, executors, 1)).run();
        assertEquals(List.of(executors), workerSizes("t"));
    }

    @Test
    void figuresFromStormYamlAreNotTheTopologysOwn() {
        Map<String, Object> yaml = Map.of(
                Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB,
                1000,
                Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB,
                1000);
        nimbus.conf.putAll(yaml);
        nimbus.supervisors(1, 1, 1024)
                .submit(undeclared("t", yaml, row(4, 1)))
                .run()
                .assertWhole("t");
    }

    @Test
    void aDeclaredFigureIsALimitEvenIfItEqualsTheDefault() {
        nimbus.supervisors(1, 1, 1024).submit(undeclared("t", Map.of(), builder -> {
            spout(builder, "a", 9).setMemoryLoad(128);
            bolt(builder, "b", 9).shuffleGrouping("a");
        }));
        nimbus.run().assertRefused("t", "it needs 1152 MB");
    }

    @Test
    void aNeighboursDefaultFiguresKeepNothingFromRunning() {
        nimbus.supervisors(1, 2, 1024).submit(pipeline("old", 4, 4, 1)).run();
        nimbus.submit(chain("new", 2, 2, Map.of())).run().assertWhole("new");
    }

    @Test
    void defaultFiguresSteerAWorkerToASupervisorWithRoom() {
        nimbus.supervisors(1, 4, 256)
                .supervisors(1, 1, 4096)
                .submit(pipeline("t", 4, 1, 1))
                .run();
        assertEquals(Set.of("s1"), nimbus.nodes("t"));
    }

    @Test
    void usesTheWorkersThatItAsksForAcrossHostsAndLeavesNoneWithOneExecutor() {
        nimbus.supervisors(4, 4, 4096).submit(pipeline("t", 7, 1, 3)).run();
        assertEquals(List.of(2, 2, 3), workerSizes("t"));
        assertEquals(3, nimbus.nodes("t").size());
    }

    @Test
    void aStrongerSupervisorGetsALargerWorker() {
        for (double cpu : List.of(100.0, 40.0, 20.0)) {
            nimbus.supervisor(1, 12.8 * cpu, Map.of(Config.SUPERVISOR_CPU_CAPACITY, cpu), null);
        }
        nimbus.submit(pipeline("t", 12, 1, 3)).run();
        assertTrue(nimbus.workers("t").get(new WorkerSlot("s0", 6700)).size() >= 6);
        assertEquals(2, workerSizes("t").get(0));
    }

    @Test
    void doesNotPutAllAckersInAWorkerOfTheirOwn() {
        TopologyDetails topology =
                undeclared("t", Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_ACKER_EXECUTORS, 2), row(3, 2));
        nimbus.supervisors(1, 2, 4096).submit(topology).run();
        assertTrue(new NaiveRouting(nimbus, topology).messages() / 2 <= 2, nimbus.workers("t")::toString);
    }

    /** Ten executors in two workers, of three to seven each. */
    @Property(tries = 20, seed = "78")
    void sendsWithinTwoPercentOfTheFewestMessagesThatKeepTheSpoutsApart(@ForAll long seed) {
        var random = new Random(seed);
        int ackers = random.nextInt(3);
        TopologyDetails topology = undeclared(
                "t", Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_ACKER_EXECUTORS, ackers), builder -> {
                    spout(builder, "c0", 2);
                    for (int i = 1, left = 8 - ackers; left > 0; i++) {
                        int parallelism = 1 + random.nextInt(Math.min(3, left));
                        String grouping =
                                List.of("fields", "fields", "global", "all").get(random.nextInt(4));
                        TestTopologies.subscribe(
                                bolt(builder, "c" + i, parallelism), "c" + random.nextInt(i), grouping);
                        left -= parallelism;
                    }
                });
        FakeNimbus cluster =
                new FakeNimbus().supervisors(2, 1, 4096).submit(topology).run();
        double found = new NaiveRouting(cluster, topology).messages();
        assertEquals(2, workersOf("c0", cluster, topology));
        for (int subset = 0; subset < 1 << 9; subset++) {
            Map<ExecutorDetails, WorkerSlot> slots = new HashMap<>();
            for (ExecutorDetails executor : topology.getExecutors()) {
                slots.put(executor, new WorkerSlot("s" + ((subset >> (executor.getStartTask() - 1)) & 1), 6700));
            }
            cluster.assign("t", slots);
            if (Integer.bitCount(subset) >= 3
                    && Integer.bitCount(subset) <= 7
                    && workersOf("c0", cluster, topology) == 2) {
                assertTrue(found <= 1.02 * new NaiveRouting(cluster, topology).messages(), slots::toString);
            }
        }
    }

    /** The fewest messages cross if both spouts share a worker with the ackers, which then bounds the peak. */
    @Test
    void gathersNoMoreSpoutsOnOneSupervisorThanTheDefaultSchedulerDoes() {
        TopologyDetails topology =
                undeclared("t", Map.of(Config.TOPOLOGY_WORKERS, 3, Config.TOPOLOGY_ACKER_EXECUTORS, 3), builder -> {
                    spout(builder, "words", 2);
                    TestTopologies.subscribe(bolt(builder, "count", 4), "words", "fields");
                    TestTopologies.subscribe(bolt(builder, "rank", 2), "count", "fields");
                    TestTopologies.subscribe(bolt(builder, "merge", 1), "rank", "global");
                });

        FakeNimbus cluster =
                new FakeNimbus().supervisors(3, 1, 4096).submit(topology).run();

        assertEquals(2, workersOf("words", cluster, topology));
    }

    private static long workersOf(String component, FakeNimbus cluster, TopologyDetails topology) {
        return cluster.slots(topology.getId()).entrySet().stream()
                .filter(placed ->
                        topology.getComponentFromExecutor(placed.getKey()).equals(component))
                .map(Map.Entry::getValue)
                .distinct()
                .count();
    }

    @Test
    void keepsAPipelineOfShufflesInsideItsWorkersAtTheCostOfSomeAcks() {
        nimbus.supervisors(3, 1, 640)
                .submit(undeclared(
                        "t", Map.of(Config.TOPOLOGY_WORKERS, 3, Config.TOPOLOGY_ACKER_EXECUTORS, 3), builder -> {
                            row(4, 2).accept(builder);
                            bolt(builder, "tally", 1).globalGrouping("c3");
                        }));
        nimbus.run().workers("t").values().stream()
                .filter(worker -> worker.contains("c0"))
                .forEach(worker -> assertTrue(worker.containsAll(List.of("c1", "c2", "c3")), worker::toString));
    }

    @Test
    void keepsToItsWorkersAndReportsTheSkew() {
        nimbus.supervisors(3, 4, 4096).submit(undeclared("t", Map.of(Config.TOPOLOGY_WORKERS, 2), builder -> {
            spout(builder, "a", 1);
            bolt(builder, "b", 4).localOrShuffleGrouping("a");
        }));
        nimbus.run().assertStatus("t", "in 2 workers").assertStatus("t", "an executor of b gets 2.0 times");
    }

    @Test
    void runsOnFewerWorkersWhileASupervisorIsAwayAndYieldsToNoNewcomer() {
        nimbus.supervisors(2, 1, 4096).submit(pipeline("old", 4, 4, 2)).run();
        SupervisorDetails away = nimbus.supervisors.get("s1");
        nimbus.submit(chain("new", 8, 1, Map.of())).lose("s1").run();
        assertEquals(List.of(16), workerSizes("old"));
        nimbus.supervisors.put("s1", away);
        nimbus.run();
        assertEquals(2, workerSizes("old").size());
    }

    @Test
    void aDeadWorkerComesBackAsItWasThoughThatIsMoreThanItAsksFor() {
        var resourceAware = new ResourceAwareScheduler();
        nimbus.supervisors(1, 3, 4096)
                .submit(pipeline("t", 4, 4, 1))
                .under(resourceAware)
                .run();
        resourceAware.cleanup();
        var before = nimbus.under(nimbus.slackline())
                .run()
                .assertStatus("t", "in 3 workers")
                .slots("t");
        assertEquals(before, nimbus.kill(nimbus.workerOf("t", "c0")).run().run().slots("t"));
    }

    @Test
    void noTopologyPassesTheClustersQuotaOfSlots() {
        nimbus.conf.put(DaemonConfig.NIMBUS_SLOTS_PER_TOPOLOGY, 2);
        nimbus.supervisors(4, 4, 4096)
                .submit(pipeline("undeclared", 6, 8, 2))
                .submit(chain("declared", 6, 8, Map.of(Config.TOPOLOGY_WORKERS, 2)))
                .run()
                .assertRefused("declared", "need 8 slots, and nimbus.slots.perTopology is 2");
        assertEquals(2, workerSizes("undeclared").size());
    }
}
