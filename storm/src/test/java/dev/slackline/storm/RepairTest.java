package dev.slackline.storm;

import static dev.slackline.storm.Jobs.chain;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to a running topology when workers and supervisors fail. */
class RepairTest {
    private final Rounds rounds = new Rounds();

    /** Starts two lanes of four executors, which take a worker each, and returns one of the workers. */
    private WorkerSlot startTwoLanes() {
        rounds.submit(chain("t", 4, 2, Map.of())).run().assertPlaced("t");
        assertEquals(2, rounds.workers("t").size());
        return rounds.workerOf("t", "c0");
    }

    @Test
    void restartsNoSurvivorWhileASlotIsFree() {
        rounds.supervisors(3, 1, 768);
        WorkerSlot lost = startTwoLanes();
        Map<WorkerSlot, List<String>> survivors = rounds.workers("t");
        survivors.remove(lost);
        rounds.lose(lost.getNodeId()).run().assertPlaced("t");
        survivors.forEach((slot, components) ->
                assertEquals(components, rounds.workers("t").get(slot)));
    }

    @Test
    void fillsUpASurvivorWhenNoSlotIsFree() {
        rounds.supervisors(2, 1, 768).submit(chain("t", 2, 2, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        rounds.under(new DefaultScheduler()).run().under(rounds.slackline());
        rounds.lose("s0").run().assertPlaced("t");
    }

    @Test
    void releasesTheRestOfATopologyThatNoLongerFitsUntilItDoes() {
        rounds.supervisors(2, 1, 768);
        String lost = startTwoLanes().getNodeId();
        SupervisorDetails supervisor = rounds.supervisors.get(lost);
        rounds.lose(lost).run().assertRefused("t", "it needs 1024 MB of memory");
        rounds.supervisors.put(lost, supervisor);
        rounds.run().assertPlaced("t");
    }

    /** With the larger heap the survivor could take the lost executors, but would restart. */
    @ParameterizedTest
    @ValueSource(ints = {768, 1024})
    void waitsOutTheRoundInWhichNimbusHidesADeadWorkersPort(int heap) {
        var settings = Map.of(Config.TOPOLOGY_WORKERS, 2, Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, heap);
        rounds.supervisors(2, 1, heap).submit(chain("t", 4, 2, settings));
        rounds.under(new DefaultScheduler()).run().under(rounds.slackline()).run();
        WorkerSlot dead = rounds.workerOf("t", "c0");
        var before = rounds.slots("t");
        SupervisorDetails whole = rounds.supervisors.get(dead.getNodeId());
        rounds.supervisors.put(whole.getId(), new SupervisorDetails(whole.getId(), whole.getHost(), null, List.of()));
        rounds.stopWorkers(dead::equals).run().assertStatus("t", "Waiting");
        assertEquals(4, rounds.slots("t").size());

        rounds.supervisors.put(whole.getId(), whole);
        assertEquals(before, rounds.run().slots("t"));
    }

    @Test
    void leavesLiveWorkersWhoseSupervisorIsGoneOrBlacklisted() {
        rounds.supervisors(4, 1, 768).submit(chain("t", 4, 3, Map.of())).run();
        List<String> used = List.copyOf(rounds.nodes("t"));
        rounds.supervisors.remove(used.get(0));
        rounds.blacklistedHosts.add(rounds.supervisors.get(used.get(1)).getHost());
        var survivors = rounds.stopWorkers(slot -> !used.subList(0, 2).contains(slot.getNodeId()))
                .slots("t");
        rounds.run();
        assertEquals(12, rounds.slots("t").size());
        assertTrue(rounds.slots("t").entrySet().containsAll(survivors.entrySet()));
    }

    @Test
    void leavesAloneWhatAnotherSchedulerOverfilled() {
        rounds.supervisors(3, 1, 1024).submit(chain("t", 8, 3, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        var before = rounds.under(new DefaultScheduler()).run().slots("t");
        assertEquals(before, rounds.under(rounds.slackline()).run().slots("t"));
    }

    @Test
    void warnsOfAFoundTopologyThatItCouldNotPlaceAgain() {
        rounds.supervisors(2, 1, 4096).submit(chain("t", 8, 3, Map.of(Config.TOPOLOGY_WORKERS, 2)));
        rounds.under(new DefaultScheduler()).run().under(rounds.slackline()).run();
        rounds.assertStatus("t", "Found").assertStatus("t", "may have to stop, since it needs 4 slots");
    }

    @Test
    void repairsBeforeItAdmitsANewTopology() {
        rounds.supervisors(3, 1, 768);
        rounds.lose(startTwoLanes().getNodeId()).submit(chain("new", 2, 1, Map.of(Config.TOPOLOGY_PRIORITY, 0)));
        rounds.run().assertPlaced("t").assertRefused("new", "free slot");
    }
}
