package dev.slackline.storm.experiment;

import dev.slackline.storm.experiment.SharedCounters.Cell;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits at the rate that the counters asks for, and reports there how long each tuple took to be acked. */
final class PacedSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    /** After a stall a spout catches up this far and no further, so that one phase leaves no debt to the next. */
    private static final long MOST_BACKLOG_NANOS = 50_000_000;

    /** Makes the value of a tuple. */
    interface Source extends Serializable {
        Object next(SplittableRandom random);
    }

    private final Source source;
    private final String[] streams;
    private transient SpoutOutputCollector collector;
    private transient SharedCounters counters;
    private transient SplittableRandom random;
    private int spouts;
    private long due;

    PacedSpout(Source source, String... streams) {
        this.source = source;
        this.streams = streams;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        counters = new SharedCounters(Path.of((String) conf.get(SharedCounters.FILE)));
        random = new SplittableRandom(context.getThisTaskIndex());
        spouts = context.getComponentTasks(context.getThisComponentId()).size();
        due = System.nanoTime();
    }

    @Override
    public void nextTuple() {
        long now = System.nanoTime();
        long rate = counters.get(Cell.RATE);
        if (rate > 0 && now >= due) {
            due = Math.max(due, now - MOST_BACKLOG_NANOS) + spouts * 1_000_000_000L / rate;
            collector.emit(streams[(int) counters.get(Cell.STREAM)], new Values(source.next(random)), now);
        }
    }

    @Override
    public void ack(Object emittedAt) {
        counters.add(Cell.LATENCY_NANOS, System.nanoTime() - (Long) emittedAt);
        counters.add(Cell.ACKED, 1);
    }

    @Override
    public void fail(Object emittedAt) {
        counters.add(Cell.FAILED, 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        for (String stream : streams) {
            declarer.declareStream(stream, new Fields(StepBolt.FIELD));
        }
    }
}
