package dev.slackline.storm;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.scheduler.ExecutorDetails;
import org.apache.storm.scheduler.TopologyDetails;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.SpoutDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;

/** Topologies as Nimbus hands them to a scheduler. */
final class TestTopologies {
    static final Map<String, Object> DEFAULTS = Utils.readDefaultConfig();

    private TestTopologies() {}

    static SpoutDeclarer spout(TopologyBuilder builder, String id, int parallelism) {
        return builder.setSpout(id, new TestWordSpout(), parallelism);
    }

    static BoltDeclarer bolt(TopologyBuilder builder, String id, int parallelism) {
        return builder.setBolt(id, new TestWordCounter(), parallelism);
    }

    static void subscribe(BoltDeclarer bolt, String source, String grouping) {
        switch (grouping) {
            case "fields" -> bolt.fieldsGrouping(source, new Fields("word"));
            case "global" -> bolt.globalGrouping(source);
            case "all" -> bolt.allGrouping(source);
            case "none" -> bolt.noneGrouping(source);
            case "direct" -> bolt.directGrouping(source);
            case "partialKey" -> bolt.partialKeyGrouping(source, new Fields("word"));
            case "localOrShuffle" -> bolt.localOrShuffleGrouping(source);
            case "shuffle" -> bolt.shuffleGrouping(source);
            default -> throw new IllegalArgumentException(grouping);
        }
    }

    /** Components c0, c1, ... in a row, joined by shuffles. */
    static Consumer<TopologyBuilder> row(int length, int parallelism) {
        return builder -> {
            spout(builder, "c0", parallelism);
            for (int i = 1; i < length; i++) {
                bolt(builder, "c" + i, parallelism).shuffleGrouping("c" + (i - 1));
            }
        };
    }

    static TopologyDetails chain(String id, int length, int parallelism, Map<String, ?> settings) {
        return job(id, settings, row(length, parallelism));
    }

    /** Unless it says otherwise, it declares 125 MB and 9% of a core for each executor, and a heap that holds six. */
    static TopologyDetails job(String id, Map<String, ?> settings, Consumer<TopologyBuilder> graph) {
        Map<String, Object> declared = new HashMap<>(Map.of(
                Config.TOPOLOGY_COMPONENT_RESOURCES_ONHEAP_MEMORY_MB, 125.0,
                Config.TOPOLOGY_COMPONENT_CPU_PCORE_PERCENT, 9.0,
                Config.TOPOLOGY_WORKER_MAX_HEAP_SIZE_MB, 750.0));
        declared.putAll(settings);
        return undeclared(id, declared, graph);
    }

    /** Without ackers, and with no limit on workers to speak of, unless the settings say otherwise. */
    static TopologyDetails undeclared(String id, Map<String, ?> settings, Consumer<TopologyBuilder> graph) {
        var builder = new TopologyBuilder();
        graph.accept(builder);
        StormTopology topology = builder.createTopology();
        Map<String, Object> conf = new HashMap<>(DEFAULTS);
        conf.putAll(Map.of(
                Config.TOPOLOGY_NAME,
                id,
                Config.TOPOLOGY_SUBMITTER_USER,
                "user",
                Config.TOPOLOGY_WORKERS,
                100,
                Config.TOPOLOGY_ACKER_EXECUTORS,
                0));
        conf.putAll(settings);
        Map<String, ComponentCommon> components = new TreeMap<>();
        topology.get_spouts().forEach((name, spout) -> components.put(name, spout.get_common()));
        topology.get_bolts().forEach((name, bolt) -> components.put(name, bolt.get_common()));
        List<String> tasks = new ArrayList<>();
        components.forEach((name, common) -> repeat(tasks, name, common.get_parallelism_hint()));
        repeat(tasks, "__acker", (Integer) conf.get(Config.TOPOLOGY_ACKER_EXECUTORS));
        repeat(tasks, "__eventlogger", (Integer) conf.get(Config.TOPOLOGY_EVENTLOGGER_EXECUTORS));
        Map<ExecutorDetails, String> executors = new HashMap<>();
        for (int task = 1; task <= tasks.size(); task++) {
            executors.put(new ExecutorDetails(task, task), tasks.get(task - 1));
        }
        return new TopologyDetails(
                id, conf, topology, (Integer) conf.get(Config.TOPOLOGY_WORKERS), executors, 0, "user");
    }

    private static void repeat(List<String> tasks, String component, int times) {
        tasks.addAll(Collections.nCopies(times, component));
    }
}
