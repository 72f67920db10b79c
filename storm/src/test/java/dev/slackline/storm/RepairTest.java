package dev.slackline.storm;

import static dev.slackline.storm.TestTopologies.chain;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.scheduler.Cluster;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.IScheduler;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.blacklist.BlacklistScheduler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a running topology when workers and supervisors fail. */
class RepairTest {
    private final FakeNimbus nimbus = new FakeNimbus();

    /** Starts two lanes of four executors, which take a worker each, and returns one of the workers. */
    private WorkerSlot startTwoLanes() {
        nimbus.submit(chain("t", 4, 2, Map.of())).run().assertPlaced("t");
        assertEquals(2, nimbus.workers("t").size());
        return nimbus.workerOf("t", "c0");
    }

    @Test
    void restartsNoSurvivorWhileASlotIsFree() {
        nimbus.supervisors(3, 1, 768);
        WorkerSlot lost = startTwoLanes();
        Map<WorkerSlot, List<String>> survivors = nimbus.workers("t");
        survivors.remove(lost);
        nimbus.lose(lost.getNodeId()).run().assertPlaced("t");
        survivors.forEach((slot, components) ->
                assertEquals(components, nimbus.workers("t").get(slot)));
    }

    @Test
    void fillsUpASurvivorWhenNoSlotIsFree() {
        nimbus.supervisors(2, 1, 768).submit(chain("t", 2, 2, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        nimbus.under(new DefaultScheduler()).run().under(nimbus.slackline());
        nimbus.lose("s0").run().assertPlaced("t");
    }

    @Test
    void keepsTheRestOfATopologyThatNoLongerFitsAndSaysWhatItWaitsFor() {
        nimbus.supervisors(2, 1, 768);
        String lost = startTwoLanes().getNodeId();
        SupervisorDetails supervisor = nimbus.supervisors.get(lost);
        var survivors = nimbus.lose(lost).slots("t");
        nimbus.submit(chain("too large", 4, 2, Map.of()))
                .run()
                .run()
                .assertStatus("t", "it needs 1000 MB of memory")
                .assertStatus("t", "Waiting for more capacity or a rebalance, with 4 of 8 executors running");
        assertEquals(survivors, nimbus.slots("t"));
        nimbus.supervisors.put(lost, supervisor);
        assertTrue(nimbus.run().assertPlaced("t").slots("t").entrySet().containsAll(survivors.entrySet()));
    }

    @Test
    void stopsTheRestOfATopologyOnlyForAHigherPriorityAndAfterAGracePeriod() {
        nimbus.supervisors(2, 1, 768);
        nimbus.lose(startTwoLanes().getNodeId()).submit(chain("equal", 2, 1, Map.of()));
        assertEquals(4, nimbus.run().after(Duration.ofHours(1)).run().slots("t").size());

        nimbus.under(nimbus.slackline()).submit(chain("high", 2, 1, Map.of(Config.TOPOLOGY_PRIORITY, 0)));
        assertEquals(
                4, nimbus.run().after(Duration.ofMinutes(4)).run().slots("t").size());
        nimbus.after(Duration.ofMinutes(1))
                .run()
                .assertPlaced("high")
                .assertRefused("t", "stopped so that high can run");
    }

    @Test
    void aNewLeaderRefreshesAStatusThatAnotherHasOutdated() {
        IScheduler first = nimbus.slackline();
        nimbus.under(first)
                .supervisors(1, 1, 768)
                .submit(chain("t", 4, 2, Map.of()))
                .run()
                .assertRefused("t", "Does not fit");
        Cluster stale = nimbus.cluster;
        nimbus.supervisors(1, 1, 768).under(nimbus.slackline()).run().assertPlaced("t");
        nimbus.under(first).cluster = stale;
        assertEquals(
                "Slackline: Found 8 executors in 2 workers on 2 supervisors.",
                nimbus.run().status("t"));
    }

    @Test
    void isWholeAsSoonAsARebootedHostIsBackThoughStormBlacklistsIt() {
        nimbus.under(new BlacklistScheduler(nimbus.slackline())).supervisors(2, 4, 2048);
        nimbus.submit(chain("t", 4, 6, Map.of(Config.TOPOLOGY_WORKERS, 2)))
                .run()
                .assertPlaced("t");
        SupervisorDetails rebooted = nimbus.supervisors.get("s1");
        var survivors = nimbus.lose("s1").slots("t");
        for (int round = 0; round < 6; round++) {
            assertEquals(survivors, nimbus.run().slots("t"));
        }
        nimbus.supervisors.put("s1", rebooted);
        nimbus.run().assertPlaced("t").assertStatus("t", "uses a blacklisted host");
    }

    @Test
    void aNewTopologyNamesTheBlacklistedHostsThatItWaitsFor() {
        nimbus.supervisors(2, 1, 768).blacklistedHosts.add("h1");
        nimbus.submit(chain("t", 4, 2, Map.of())).run().assertRefused("t", "for Storm to take h1 off its blacklist");
    }

    /** With the larger heap the survivor could take the lost executors, but would restart. */
    @ParameterizedTest
    @ValueSource(ints = {750, 1024})
    void waitsOutTheRoundInWhichNimbusHidesADeadWorkersPort(int heap) {
        var settings = Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, heap);
        nimbus.supervisors(2, 1, heap).submit(chain("t", 4, 2, settings));
        nimbus.under(new DefaultScheduler()).run().under(nimbus.slackline()).run();
        WorkerSlot dead = nimbus.workerOf("t", "c0");
        var before = nimbus.slots("t");
        nimbus.kill(dead).run().assertStatus("t", "Waiting");
        assertEquals(4, nimbus.slots("t").size());
        assertEquals(before, nimbus.run().slots("t"));
    }

    @Test
    void leavesLiveWorkersWhoseSupervisorIsGoneOrBlacklisted() {
        nimbus.supervisors(4, 1, 768).submit(chain("t", 4, 3, Map.of())).run();
        List<String> used = List.copyOf(nimbus.nodes("t"));
        nimbus.supervisors.remove(used.get(0));
        nimbus.blacklistedHosts.add(nimbus.supervisors.get(used.get(1)).getHost());
        var survivors = nimbus.stopWorkers(slot -> !used.subList(0, 2).contains(slot.getNodeId()))
                .slots("t");
        nimbus.run();
        assertEquals(12, nimbus.slots("t").size());
        assertTrue(nimbus.slots("t").entrySet().containsAll(survivors.entrySet()));
        assertFalse(nimbus.under(nimbus.slackline()).run().status("t").contains("beyond"));
    }

    @Test
    void leavesAloneWhatAnotherSchedulerOverfilled() {
        nimbus.supervisors(3, 1, 1024).submit(chain("t", 8, 3, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        var before = nimbus.under(new DefaultScheduler()).run().slots("t");
        assertEquals(before, nimbus.under(nimbus.slackline()).run().slots("t"));
    }

    @Test
    void aDeadWorkerComesBackAsItWasThoughAnotherSchedulerOverfilledIt() {
        nimbus.supervisors(2, 1, 4096).submit(chain("t", 8, 3, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        var before = nimbus.under(new DefaultScheduler()).run().slots("t");
        nimbus.under(nimbus.slackline()).run().assertStatus("t", "It runs beyond what it declares");
        assertEquals(before, nimbus.kill(nimbus.workerOf("t", "c0")).run().run().slots("t"));
    }

    @Test
    void repairsBeforeItAdmitsANewTopology() {
        nimbus.supervisors(3, 1, 768);
        nimbus.lose(startTwoLanes().getNodeId()).submit(chain("new", 2, 1, Map.of(Config.TOPOLOGY_PRIORITY, 0)));
        nimbus.run().assertPlaced("t").assertRefused("new", "free slot");
    }
}
