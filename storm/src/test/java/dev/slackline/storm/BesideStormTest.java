package dev.slackline.storm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import org.apache.storm.Config;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.SupervisorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.scheduler.WorkerSlot;
import org.apache.storm.scheduler.resource.ResourceAwareScheduler;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.ComponentConfigurationDeclarer;

/**
 * Random clusters through random events. After each, Storm's own scheduler gets every topology as it was before the round,
 * with the slots and resources that the other topologies leave, and Slackline must have done no worse.
 */
class BesideStormTest {
    private static final int EVENTS = 8;
    private static final List<String> GROUPINGS = List.of(
            "shuffle", "shuffle", "shuffle", "localOrShuffle", "fields", "fields", "fields", "all", "global", "none");

    private enum Event {
        DEAD_WORKER,
        SUPERVISOR_AWAY,
        SUPERVISOR_BACK,
        REBALANCE,
        BUSY_MINUTE,
        IDLE_MINUTE,
        NEW_LEADER,
        DEFAULT_SCHEDULER_FOR_A_WHILE,
        SUBMISSION
    }

    private enum Kind {
        UNDECLARED,
        DECLARED,
        /** Only some components declare, and only some figures. */
        MIXED
    }

    /** The logarithm of our messages over the default scheduler's, for each topology that was placed afresh. */
    private final DoubleSummaryStatistics logRatios = new DoubleSummaryStatistics();

    private final Map<String, Kind> kinds = new TreeMap<>();
    private final List<SupervisorDetails> away = new ArrayList<>();
    private final Set<String> waiting = new HashSet<>();
    private FakeNimbus nimbus;
    private Random random;

    @Property(tries = 100, seed = "76", shrinking = ShrinkingMode.OFF)
    void isNeverWorseThanTheSchedulerThatItReplaces(@ForAll long seed) {
        random = new Random(seed);
        nimbus = new FakeNimbus();
        nimbus.conf.put("slackline.iterations", 1);
        kinds.clear();
        away.clear();
        waiting.clear();
        boolean equal = random.nextBoolean();
        for (int left = 2 + random.nextInt(7); left > 0; left--) {
            int size = equal ? 4 : 1 << random.nextInt(4);
            nimbus.supervisor(
                    1 + random.nextInt(4), 1024 * size, Map.of(Config.SUPERVISOR_CPU_CAPACITY, 100.0 * size), null);
        }
        List<Kind> allowed = random.nextBoolean() ? List.of(Kind.UNDECLARED) : List.of(Kind.values());
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
            submit(pick(allowed));
        }
        runAndCompare();
        if (allowed.size() == 1) {
            compareWithTheWholeClusterUnderTheDefaultScheduler();
        }
        for (int i = 0; i < EVENTS; i++) {
            apply(pick(List.of(Event.values())), allowed);
            runAndCompare();
        }
    }

    @AfterProperty
    void sendsAFifthFewerMessagesInTheGeometricMean() {
        double mean = Math.exp(logRatios.getAverage());
        System.out.printf(
                "Messages: %.3f of the default scheduler's, over %d placements%n", mean, logRatios.getCount());
        assertTrue(mean <= 0.8, () -> "geometric mean " + mean);
    }

    private void apply(Event event, List<Kind> allowed) {
        String id = pick(List.copyOf(kinds.keySet()));
        switch (event) {
            case DEAD_WORKER -> {
                if (!nimbus.slots(id).isEmpty()) {
                    nimbus.kill(pick(List.copyOf(nimbus.workers(id).keySet())));
                }
            }
            case SUPERVISOR_AWAY -> {
                if (nimbus.supervisors.size() > 1) {
                    away.add(pick(List.copyOf(nimbus.supervisors.values())));
                    nimbus.lose(away.get(away.size() - 1).getId());
                }
            }
            case SUPERVISOR_BACK -> {
                away.forEach(supervisor -> nimbus.supervisors.put(supervisor.getId(), supervisor));
                away.clear();
            }
            case REBALANCE -> nimbus.rebalance(id);
            case BUSY_MINUTE, IDLE_MINUTE -> {
                double load = event == Event.BUSY_MINUTE ? 5000 : 0;
                kinds.keySet().stream()
                        .filter(nimbus::isWhole)
                        .map(nimbus::topology)
                        .forEach(topology -> {
                            var routing = new NaiveRouting(nimbus, topology);
                            nimbus.metrics.run(topology, (task, source) -> load * routing.rate(task, source), 0.01);
                        });
                nimbus.after(Duration.ofMinutes(1));
            }
            case NEW_LEADER -> nimbus.under(nimbus.slackline());
            case DEFAULT_SCHEDULER_FOR_A_WHILE -> {
                // It throws at a topology that is incomplete and has more workers than it asks for.
                kinds.keySet().stream().filter(other -> !nimbus.isWhole(other)).forEach(nimbus::rebalance);
                nimbus.under(new DefaultScheduler()).rebalance(id).run();
                nimbus.under(nimbus.slackline());
            }
            case SUBMISSION -> submit(pick(allowed));
        }
    }

    private void runAndCompare() {
        // The second round has the port of a dead worker again.
        compareRound();
        compareRound();
        var settled = kinds.keySet().stream().map(nimbus::slots).toList();
        assertEquals(settled, kinds.keySet().stream().map(nimbus.run()::slots).toList(), "a quiet round moves nothing");
    }

    /** Where slots are scarce, that also compares which topologies get them. */
    private void compareWithTheWholeClusterUnderTheDefaultScheduler() {
        FakeNimbus theirs = new FakeNimbus().under(new DefaultScheduler());
        theirs.supervisors.putAll(nimbus.supervisors);
        kinds.keySet().forEach(id -> theirs.submit(nimbus.topology(id)));
        theirs.run();
        kinds.keySet()
                .forEach(id -> assertEquals(
                        theirs.workers(id).size(), nimbus.workers(id).size(), id));
    }

    private void compareRound() {
        Map<String, Map<ExecutorDetails, WorkerSlot>> before = new HashMap<>();
        kinds.keySet().forEach(id -> before.put(id, nimbus.slots(id)));
        nimbus.run();
        kinds.forEach((id, kind) -> {
            assertFalse(nimbus.status(id).contains("failed"), nimbus.status(id));
            if (nimbus.status(id).contains("Waiting one round")) {
                assertTrue(waiting.add(id), "it waits only once");
                return;
            }
            waiting.remove(id);
            FakeNimbus theirs = nimbus.alone(id, before.get(id));
            if (kind == Kind.UNDECLARED) {
                compare(
                        nimbus.topology(id),
                        theirs.under(new DefaultScheduler()).run(),
                        before.get(id).isEmpty());
            } else if (!nimbus.isWhole(id)) {
                var resourceAware = new ResourceAwareScheduler();
                theirs.under(resourceAware).run();
                resourceAware.cleanup();
                assertFalse(theirs.isWhole(id), () -> describe(id, theirs));
            }
        });
    }

    private void compare(TopologyDetails topology, FakeNimbus theirs, boolean afresh) {
        String id = topology.getId();
        assertTrue(nimbus.workers(id).size() <= topology.getNumWorkers(), () -> "workers: " + describe(id, theirs));
        if (!theirs.isWhole(id)) {
            return;
        }
        assertTrue(nimbus.isWhole(id), () -> "down: " + describe(id, theirs));
        assertTrue(nimbus.nodes(id).size() > 1 || theirs.nodes(id).size() == 1, () -> "hosts: " + describe(id, theirs));
        var here = new NaiveRouting(nimbus, topology);
        var there = new NaiveRouting(theirs, topology);
        assertTrue(here.fedTasks().containsAll(there.fedTasks()), () -> "starved: " + describe(id, theirs));
        assertTrue(
                here.messages() <= there.messages() * 1.0001,
                () -> "messages: " + here.messages() + " for " + there.messages() + ", " + describe(id, theirs));
        if (afresh && there.messages() > 0) {
            // A placement without any message would make the mean 0.
            logRatios.accept(Math.log(Math.max(0.25, here.messages() / there.messages())));
        }
    }

    private String describe(String id, FakeNimbus theirs) {
        return nimbus.status(id) + " " + nimbus.workers(id) + " beside " + theirs.workers(id);
    }

    private void submit(Kind kind) {
        String id = "t" + kinds.size();
        int workers = 1 + random.nextInt(6);
        Map<String, Object> settings = new HashMap<>();
        settings.put(Config.TOPOLOGY_WORKERS, workers);
        settings.put(Config.TOPOLOGY_ACKER_EXECUTORS, pick(List.of(workers, workers, workers, 1, 0)));
        settings.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, random.nextInt(8) == 0);
        if (kind == Kind.DECLARED) {
            settings.put(Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, pick(List.of(1000.0, 2048.0)));
        }
        kinds.put(id, kind);
        nimbus.submit(TestTopologies.undeclared(id, settings, builder -> {
            declare(TestTopologies.spout(builder, "c0", 1 + random.nextInt(4)), kind);
            int bolts = 1 + random.nextInt(4);
            for (int i = 1; i <= bolts; i++) {
                BoltDeclarer bolt = TestTopologies.bolt(builder, "c" + i, 1 + random.nextInt(8));
                declare(bolt, kind);
                for (int inputs = 1 + random.nextInt(4) / 3; inputs > 0; inputs--) {
                    int source = random.nextBoolean() ? i - 1 : random.nextInt(i);
                    TestTopologies.subscribe(bolt, "c" + source, pick(GROUPINGS));
                }
            }
        }));
    }

    private void declare(ComponentConfigurationDeclarer<?> component, Kind kind) {
        if (kind == Kind.DECLARED || (kind == Kind.MIXED && random.nextInt(3) == 0)) {
            component.setMemoryLoad(50 * (1 + random.nextInt(10)));
        }
        if (kind == Kind.DECLARED || (kind == Kind.MIXED && random.nextInt(3) == 0)) {
            component.setCPULoad(5 + random.nextInt(50));
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
