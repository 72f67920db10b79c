package dev.slackline.storm;

import static dev.slackline.storm.TestTopologies.bolt;
import static dev.slackline.storm.TestTopologies.job;
import static dev.slackline.storm.TestTopologies.spout;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.slackline.datasets.ProblemFiles;
import dev.slackline.model.Stream;
import dev.slackline.storm.internal.cluster.ClusterSnapshot;
import dev.slackline.storm.internal.plan.SchedulingRound;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.apache.storm.Config;
import org.apache.storm.scheduler.DefaultScheduler;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.topology.BoltDeclarer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Placements as Storm's own groupers route through them. */
class RoutingTest {
    private FakeNimbus nimbus = new FakeNimbus();

    @Property(tries = 30, seed = "75")
    void theNaiveRoutingIsStormsOwn(@ForAll long seed) {
        TopologyDetails topology = placeAtRandom(new Random(seed));
        var naive = new NaiveRouting(nimbus, topology);
        var groupers = new StormGroupers(nimbus, topology);
        topology.getExecutorToComponent().forEach((executor, component) -> {
            double rate = naive.rate(executor.getStartTask());
            if (!component.equals("__acker")) {
                assertEquals(rate, groupers.rate(executor.getStartTask()), 0.1 * rate, component);
            }
        });
    }

    @Property(tries = 100, seed = "74")
    void theSearchCountsTheMessagesOfTheNaiveRouting(@ForAll long seed) {
        TopologyDetails topology = placeAtRandom(new Random(seed));
        var round = new SchedulingRound(
                new ClusterSnapshot(nimbus.cluster, nimbus.conf, id -> Optional.empty(), false), topology);
        assertEquals(
                1000 * new NaiveRouting(nimbus, topology).messages(),
                round.forecast(round.running).messages(),
                1e-6);
    }

    @Property(tries = 60, seed = "77")
    void aPackedTopologyIsAsEvenAsTheDefaultSchedulerWouldMakeIt(@ForAll long seed) {
        var random = new Random(seed);
        boolean racks = random.nextBoolean();
        TopologyDetails topology =
                randomTopology(random, racks, Map.of(Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT, 9.0));
        FakeNimbus ours = cluster(8, 4, racks).submit(topology).run().assertWhole("t");
        var placed = new StormGroupers(ours, topology);
        var byDefault = new StormGroupers(
                cluster(8, 4, racks)
                        .under(new DefaultScheduler())
                        .submit(topology)
                        .run(),
                topology);
        Set<String> bolts = topology.getTopology().get_bolts().keySet();
        boolean evenByDefault = bolts.stream().allMatch(bolt -> byDefault.skew(bolt) <= 1.3);
        Statistics.collect(evenByDefault);
        assertTrue(!evenByDefault || bolts.stream().allMatch(bolt -> placed.skew(bolt) <= 1.5), () -> ours.status("t"));
        Statistics.coverage(seen -> seen.check(true).percentage(share -> share > 20));
    }

    @ParameterizedTest
    @CsvSource({"2, 16, 2", "4, 40, 4", "4, 16, 4", "1, 10, 3", "3, 7, 3", "100, 400, 100", "300, 300, 100"})
    void feedsEveryReceiverOfAShuffle(int spouts, int bolts, int workers) {
        TopologyDetails fan = fan(spouts, bolts, Map.of(Config.TOPOLOGY_WORKERS, workers, "slackline.iterations", 0));
        nimbus.supervisors(Math.max(4, workers / 2), 4, 4096).submit(fan).run().assertPlaced("t");
        assertTrue(new StormGroupers(nimbus, fan).skew("b") <= 1.5, nimbus.status("t"));
    }

    @Test
    void saysSoWhereNoEvenPlacementFits() {
        TopologyDetails fan = fan(1, 11, Map.of());
        nimbus.supervisors(2, 1, 768)
                .submit(fan)
                .run()
                .assertPlaced("t")
                .assertStatus("t", "an executor of b gets 2.2 times its even share");
        assertEquals(2.2, new StormGroupers(nimbus, fan).skew("b"), 0.01);
    }

    @ParameterizedTest
    @ValueSource(strings = {"shuffle", "localOrShuffle", "none", "direct", "partialKey", "fields"})
    void seesMeasuredSkewUnderEveryGrouping(String grouping, @TempDir Path folder) {
        TopologyDetails pair = job("t", Map.of(), builder -> {
            spout(builder, "a", 1);
            TestTopologies.subscribe(bolt(builder, "b", 4), "a", grouping);
        });
        nimbus.conf.put("slackline.files.dir", folder.toString());
        nimbus.supervisors(1, 1, 1024).submit(pair).run();
        nimbus.metrics.run(pair, task -> task <= 2 ? 100 : 0, 1);
        nimbus.after(Duration.ofMinutes(1))
                .run()
                .assertStatus("t", "Monitor: an executor of b gets 4.0 times its even share");
        Stream stream = ProblemFiles.read(folder.resolve("t.problem.json"))
                .applications()
                .get(0)
                .streams()
                .get(0);
        assertEquals(List.of(100.0, 0.0, 0.0, 0.0), stream.weights());

        nimbus.metrics.run(pair, task -> 100, 1);
        assertFalse(nimbus.after(Duration.ofMinutes(1)).run().status("t").contains("even share"));
    }

    @Test
    void evensOutMeasuredSkewThatThePlacementCauses() {
        TopologyDetails fan = fan(1, 4, Map.of(Config.TOPOLOGY_WORKERS, 2, "slackline.rebalance", true));
        nimbus.supervisors(2, 1, 1024).submit(fan).under(new DefaultScheduler()).run();
        var before = new StormGroupers(nimbus, fan);
        assertEquals(2, before.skew("b"), 0.01);
        nimbus.under(nimbus.slackline()).run().metrics.run(fan, task -> (int) (100 * before.rate(task)), 1);
        nimbus.after(Duration.ofMinutes(11)).run().assertPlaced("t").assertStatus("t", "Re-placed");
        assertTrue(new StormGroupers(nimbus, fan).skew("b") <= 1.5);
    }

    @Test
    void keepsPipelinesWholeBesideACheckpointStream() {
        nimbus.supervisors(4, 1, 640).submit(job("t", Map.of(), builder -> {
            spout(builder, "$checkpointspout", 1);
            spout(builder, "c0", 4);
            for (int i = 1; i < 4; i++) {
                bolt(builder, "c" + i, 4)
                        .shuffleGrouping("c" + (i - 1))
                        .allGrouping(i == 1 ? "$checkpointspout" : "c" + (i - 1), "$checkpoint");
            }
        }));
        nimbus.run()
                .assertPlaced("t")
                .workers("t")
                .values()
                .forEach(worker -> assertTrue(worker.containsAll(List.of("c0", "c1", "c2", "c3")), worker::toString));
    }

    @Test
    void takesATridentSpoutForASourceThoughItRunsAsABolt(@TempDir Path folder) {
        nimbus.conf.put("slackline.files.dir", folder.toString());
        nimbus.supervisors(1, 1, 1024)
                .submit(job("t", Map.of(), builder -> {
                    spout(builder, "$mastercoord-bg0", 1);
                    bolt(builder, "$spoutcoord-in", 1).globalGrouping("$mastercoord-bg0", "$batch");
                    bolt(builder, "spout-in", 2).allGrouping("$spoutcoord-in", "$batch");
                }))
                .run();
        Map<String, Double> offered = new HashMap<>();
        ProblemFiles.read(folder.resolve("t.problem.json"))
                .applications()
                .get(0)
                .operators()
                .forEach(operator -> offered.put(operator.id(), operator.rate()));
        assertEquals(Map.of("$mastercoord-bg0", 1.0, "$spoutcoord-in", 0.0, "spout-in", 2000.0), offered);
    }

    /** Under either scheduler, for layouts of both kinds. */
    private TopologyDetails placeAtRandom(Random random) {
        boolean racks = random.nextBoolean();
        TopologyDetails topology = randomTopology(random, racks, Map.of());
        nimbus = cluster(2 + random.nextInt(5), 3, racks);
        nimbus.conf.put("slackline.iterations", 0);
        (random.nextBoolean() ? nimbus : nimbus.under(new DefaultScheduler()))
                .submit(topology)
                .run();
        return topology;
    }

    private static TopologyDetails fan(int spouts, int bolts, Map<String, ?> settings) {
        return job("t", settings, builder -> {
            spout(builder, "a", spouts);
            bolt(builder, "b", bolts).localOrShuffleGrouping("a");
        });
    }

    private static FakeNimbus cluster(int supervisors, int ports, boolean racks) {
        FakeNimbus nimbus = new FakeNimbus().supervisors(supervisors, ports, 4096);
        if (racks) {
            List<String> hosts = nimbus.supervisors.values().stream()
                    .map(supervisor -> supervisor.getHost())
                    .toList();
            new StormGroupers.TwoRacks()
                    .resolve(hosts)
                    .forEach((host, rack) -> nimbus.racks
                            .computeIfAbsent(rack, key -> new ArrayList<>())
                            .add(host));
        }
        return nimbus;
    }

    private static TopologyDetails randomTopology(Random random, boolean racks, Map<String, ?> declared) {
        Map<String, Object> settings = new HashMap<>(declared);
        settings.put(Config.TOPOLOGY_WORKERS, 1 + random.nextInt(8));
        settings.put(Config.TOPOLOGY_ACKER_EXECUTORS, random.nextInt(4));
        settings.put(Config.TOPOLOGY_DISABLE_LOADAWARE_MESSAGING, random.nextInt(4) == 0);
        if (racks) {
            settings.put(Config.STORM_NETWORK_TOPOGRAPHY_PLUGIN, StormGroupers.TwoRacks.class.getName());
        }
        List<String> groupings = List.of(
                "shuffle",
                "shuffle",
                "shuffle",
                "localOrShuffle",
                "localOrShuffle",
                "localOrShuffle",
                "fields",
                "all",
                "global");
        return TestTopologies.undeclared("t", settings, builder -> {
            spout(builder, "c0", 1 + random.nextInt(6));
            int bolts = 1 + random.nextInt(4);
            for (int i = 1; i <= bolts; i++) {
                BoltDeclarer bolt = bolt(builder, "c" + i, 1 + random.nextInt(16));
                for (int inputs = 1 + random.nextInt(4) / 3; inputs > 0; inputs--) {
                    TestTopologies.subscribe(
                            bolt, "c" + random.nextInt(i), groupings.get(random.nextInt(groupings.size())));
                }
            }
        });
    }
}
