package dev.slackline.storm.experiment;

import static org.apache.storm.utils.Utils.DEFAULT_STREAM_ID;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.tuple.Fields;

/**
 * A topology to run. None carries a hint for any scheduler.
 *
 * @param fixedRate tuples a second at which latency is taken: about a third of what the slowest scheduler sustains on two fast cores
 */
public record Workload(String name, StormTopology topology, int ackers, int fixedRate) {
    static final List<String> BRANCHES = List.of("east", "west");
    static final int BRANCH_LENGTH = 3;

    private static final Fields BY_VALUE = new Fields(StepBolt.FIELD);
    private static final int WORDS_IN_SENTENCE = 8;
    private static final int VOCABULARY = 1000;
    private static final int TOP = 10;
    private static final int REPORT_EVERY = 10;
    private static final int FRAME_BYTES = 64 * 1024;

    /** Sentences are split into words, which are counted by key. */
    public static Workload wordCount() {
        var builder = new TopologyBuilder();
        builder.setSpout("sentences", new PacedSpout(Workload::sentence, DEFAULT_STREAM_ID), 2);
        builder.setBolt("split", new StepBolt(Workload::split), 4).shuffleGrouping("sentences");
        builder.setBolt("count", new StepBolt(Workload::count), 3).fieldsGrouping("split", BY_VALUE);
        return new Workload("wordcount", builder.createTopology(), 3, 10_000);
    }

    /** Words are counted by key; the counts are ranked in parts, then as a whole. */
    static Workload topN() {
        var builder = new TopologyBuilder();
        builder.setSpout("words", new PacedSpout(Workload::word, DEFAULT_STREAM_ID), 2);
        builder.setBolt("count", new StepBolt(Workload::count), 4).fieldsGrouping("words", BY_VALUE);
        builder.setBolt("rank", new StepBolt(Workload::rank), 2).fieldsGrouping("count", BY_VALUE);
        builder.setBolt("merge", new StepBolt(Workload::rank), 1).globalGrouping("rank");
        return new Workload("topn", builder.createTopology(), 3, 30_000);
    }

    /** Frames of 64 KiB pass two filters and are reduced to a checksum, which is tallied. */
    static Workload heavyPipeline() {
        var builder = new TopologyBuilder();
        builder.setSpout("camera", new PacedSpout(Workload::frame, DEFAULT_STREAM_ID), 2);
        builder.setBolt("decode", new StepBolt(Workload::filter), 2).shuffleGrouping("camera");
        builder.setBolt("enhance", new StepBolt(Workload::filter), 2).shuffleGrouping("decode");
        builder.setBolt("inspect", new StepBolt(Workload::checksum), 2).shuffleGrouping("enhance");
        builder.setBolt("tally", new StepBolt(Workload::count), 1).globalGrouping("inspect");
        return new Workload("pipeline", builder.createTopology(), 3, 2500);
    }

    /** A spout and a bolt that does nothing. Without ackers, the spout counts a tuple when back pressure lets it go. */
    static Workload relay(int bytes) {
        var builder = new TopologyBuilder();
        builder.setSpout("source", new PacedSpout(random -> new byte[bytes], DEFAULT_STREAM_ID), 1);
        builder.setBolt("sink", new StepBolt((value, counts, emit) -> {}), 1).globalGrouping("source");
        return new Workload("relay", builder.createTopology(), 0, 0);
    }

    /** Two equal branches of which one gets all the frames. Only a measurement can tell which. */
    static Workload fork() {
        var builder = new TopologyBuilder();
        builder.setSpout("camera", new PacedSpout(Workload::frame, BRANCHES.toArray(String[]::new)), 1);
        for (String branch : BRANCHES) {
            builder.setBolt(branch + 1, new StepBolt(Workload::filter), 1).shuffleGrouping("camera", branch);
            for (int stage = 2; stage <= BRANCH_LENGTH; stage++) {
                StepBolt.Step step = stage < BRANCH_LENGTH ? Workload::filter : Workload::checksum;
                builder.setBolt(branch + stage, new StepBolt(step), 1).shuffleGrouping(branch + (stage - 1));
            }
        }
        return new Workload("fork", builder.createTopology(), 1, 500);
    }

    /** Low numbers are the commoner words. */
    private static String word(SplittableRandom random) {
        return "word" + random.nextInt(1 + random.nextInt(VOCABULARY));
    }

    private static String sentence(SplittableRandom random) {
        var sentence = new StringJoiner(" ");
        for (int i = 0; i < WORDS_IN_SENTENCE; i++) {
            sentence.add(word(random));
        }
        return sentence.toString();
    }

    private static byte[] frame(SplittableRandom random) {
        byte[] frame = new byte[FRAME_BYTES];
        frame[random.nextInt(FRAME_BYTES)] = 1;
        return frame;
    }

    private static void split(Object sentence, Map<Object, Long> counts, Consumer<Object> emit) {
        List.of(((String) sentence).split(" ", -1)).forEach(emit);
    }

    private static void count(Object key, Map<Object, Long> counts, Consumer<Object> emit) {
        if (counts.merge(key, 1L, Long::sum) % REPORT_EVERY == 0) {
            emit.accept(key);
        }
    }

    /** Keeps the most frequent keys, and passes a key on while it is among them. */
    private static void rank(Object key, Map<Object, Long> counts, Consumer<Object> emit) {
        counts.merge(key, 1L, Long::sum);
        if (counts.size() > TOP) {
            counts.remove(Collections.min(counts.entrySet(), Map.Entry.comparingByValue())
                    .getKey());
        }
        if (counts.containsKey(key)) {
            emit.accept(key);
        }
    }

    private static void filter(Object frame, Map<Object, Long> counts, Consumer<Object> emit) {
        byte[] filtered = ((byte[]) frame).clone();
        filtered[0]++;
        emit.accept(filtered);
    }

    private static void checksum(Object frame, Map<Object, Long> counts, Consumer<Object> emit) {
        var crc = new CRC32();
        crc.update((byte[]) frame);
        emit.accept(crc.getValue() % VOCABULARY);
    }
}
