package dev.slackline.storm.proof;

import dev.slackline.storm.proof.Dashboard.Cell;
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

/** Emits at the rate that the dashboard asks for, and reports there how long each tuple took to be acked. */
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
    private transient Dashboard dashboard;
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
        dashboard = new Dashboard(Path.of((String) conf.get(Dashboard.FILE)));
        random = new SplittableRandom(context.getThisTaskIndex());
        spouts = context.getComponentTasks(context.getThisComponentId()).size();
        due = System.nanoTime();
    }

    @Override
    public void nextTuple() {
        long now = System.nanoTime();
        long rate = dashboard.get(Cell.RATE);
        if (rate > 0 && now >= due) {
            due = Math.max(due, now - MOST_BACKLOG_NANOS) + spouts * 1_000_000_000L / rate;
            collector.emit(streams[(int) dashboard.get(Cell.STREAM)], new Values(source.next(random)), now);
        }
    }

    @Override
    public void ack(Object emittedAt) {
        dashboard.add(Cell.LATENCY_NANOS, System.nanoTime() - (Long) emittedAt);
        dashboard.add(Cell.ACKED, 1);
    }

    @Override
    public void fail(Object emittedAt) {
        dashboard.add(Cell.FAILED, 1);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        for (String stream : streams) {
            declarer.declareStream(stream, new Fields(StepBolt.FIELD));
        }
    }
}
