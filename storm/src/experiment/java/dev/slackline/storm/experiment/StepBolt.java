package dev.slackline.storm.experiment;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** A bolt of one field, given as a function. It anchors what it emits and acks what it gets. */
final class StepBolt extends BaseBasicBolt {
    static final String FIELD = "value";
    private static final long serialVersionUID = 1;

    /** Handles one value. {@code counts} is the task's own state. */
    interface Step extends Serializable {
        void apply(Object value, Map<Object, Long> counts, Consumer<Object> emit);
    }

    private final Step step;
    private transient Map<Object, Long> counts;

    StepBolt(Step step) {
        this.step = step;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        counts = new HashMap<>();
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        step.apply(tuple.getValue(0), counts, value -> collector.emit(new Values(value)));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(FIELD));
    }
}
