package dev.slackline.flink;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.api.connector.source.lib.util.IteratorSourceReader;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.NumberSequenceIterator;

/**
 * A job that cannot keep up at its first parallelism. Numbers fall due at a fixed rate, and a fifth of them have one key. They are
 * counted by key, dealt out to be stored, and forwarded to be written. Each step waits as for a call, so few cores can run many.
 */
final class CountingJob {
    static final int KEYS = 1000;

    /** In this JVM: the counts that were not what the number says, and the last number that was counted. */
    static final AtomicLong MISCOUNTED = new AtomicLong();

    static final AtomicLong LATEST = new AtomicLong();

    private static final int HOT_EVERY = 5;

    /** Long records fill Flink's buffers soon, and back pressure then shows within a second. */
    private static final String PADDING = " ".repeat(500);

    private CountingJob() {}

    /** Takes the numbers a second. At any rate the steps have 0.2, 2, 1.6 and 0.8 threads of work. */
    static void addTo(StreamExecutionEnvironment environment, int rate) {
        environment
                .setParallelism(2)
                .enableCheckpointing(1000)
                .getCheckpointConfig()
                .enableUnalignedCheckpoints();
        environment
                .fromSource(
                        new PacedNumbers(System.currentTimeMillis(), rate), WatermarkStrategy.noWatermarks(), "numbers")
                .setParallelism(1)
                .setMaxParallelism(1)
                .map(number -> after(0.2 / rate, number + PADDING), Types.STRING)
                .name("parse")
                .setParallelism(1)
                .setMaxParallelism(1)
                .keyBy(line -> number(line) % HOT_EVERY == 0 ? 0 : number(line) % KEYS, Types.LONG)
                .map(new Count(2.0 / rate))
                .name("count")
                .rebalance()
                .map(waiting(1.6 / rate), Types.STRING)
                .name("store")
                .map(waiting(0.8 / rate), Types.STRING)
                .name("write")
                .startNewChain()
                .sinkTo(new DiscardingSink<>())
                .name("sink");
    }

    private static MapFunction<String, String> waiting(double seconds) {
        return line -> after(seconds, line);
    }

    private static String after(double seconds, String line) {
        long end = System.nanoTime() + Math.round(seconds * 1e9);
        while (System.nanoTime() < end) {
            LockSupport.parkNanos(end - System.nanoTime());
        }
        return line;
    }

    private static long number(String line) {
        return Long.parseLong(line.strip());
    }

    /** A key's numbers come in order, so each says what count it must find, whatever has restarted. */
    private static final class Count extends RichMapFunction<String, String> {
        private static final long serialVersionUID = 1;

        private final double seconds;

        Count(double seconds) {
            this.seconds = seconds;
        }

        @Override
        public String map(String line) throws Exception {
            ValueState<Long> count = getRuntimeContext().getState(new ValueStateDescriptor<>("count", Types.LONG));
            long seen = count.value() == null ? 0 : count.value();
            long number = number(line);
            if (seen != number / (number % HOT_EVERY == 0 ? HOT_EVERY : KEYS)) {
                MISCOUNTED.incrementAndGet();
                throw new IllegalStateException("number " + number + " found a count of " + seen);
            }
            count.update(seen + 1);
            LATEST.set(number);
            return after(seconds, line);
        }
    }

    /** Like a topic that is written to whatever the job does: what is due and not read is its backlog. */
    private static final class PacedNumbers extends NumberSequenceSource {
        private static final long serialVersionUID = 1;

        private final long startMillis;
        private final int rate;

        PacedNumbers(long startMillis, int rate) {
            super(0, Long.MAX_VALUE - 1);
            this.startMillis = startMillis;
            this.rate = rate;
        }

        @Override
        public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
            return new PacedReader(context, startMillis, rate);
        }
    }

    @SuppressWarnings("try") // The close() that it inherits throws any Exception.
    private static final class PacedReader
            extends IteratorSourceReader<Long, NumberSequenceIterator, NumberSequenceSource.NumberSequenceSplit> {
        private final long startMillis;
        private final int rate;
        private volatile long next;

        PacedReader(SourceReaderContext context, long startMillis, int rate) {
            super(context);
            this.startMillis = startMillis;
            this.rate = rate;
            context.metricGroup().setPendingRecordsGauge(this::backlog);
        }

        private long backlog() {
            return Math.max(0, (System.currentTimeMillis() - startMillis) * rate / 1000 - next);
        }

        @Override
        public InputStatus pollNext(ReaderOutput<Long> output) {
            return backlog() > 0 ? super.pollNext(output) : InputStatus.NOTHING_AVAILABLE;
        }

        @Override
        protected Long convert(Long number) {
            next = number + 1;
            return number;
        }

        @Override
        public CompletableFuture<Void> isAvailable() {
            return backlog() > 0
                    ? super.isAvailable()
                    : CompletableFuture.runAsync(
                            () -> {}, CompletableFuture.delayedExecutor(5, TimeUnit.MILLISECONDS, Runnable::run));
        }
    }
}
