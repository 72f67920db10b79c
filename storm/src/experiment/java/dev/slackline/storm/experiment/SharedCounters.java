package dev.slackline.storm.experiment;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * The settings that the driver sets and the counters that spouts raise, in a memory-mapped file. Storm's own figures are
 * sampled, late and in whole milliseconds, and a socket would add to the bytes being counted.
 */
public final class SharedCounters {
    /** The topology setting that holds the file's path. */
    public static final String FILE = "experiment.counters";

    /** The cells of the file. */
    public enum Cell {
        /** Tuples a second that all spouts together offer. */
        RATE(0),
        /** Which of a spout's streams gets its tuples. */
        STREAM(8),
        ACKED(16),
        FAILED(24),
        /** Sum over acked tuples of the time from emit to ack. */
        LATENCY_NANOS(32);

        private final int offset;

        Cell(int offset) {
            this.offset = offset;
        }
    }

    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final ByteBuffer cells;

    public SharedCounters(Path file) {
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            cells = channel.map(FileChannel.MapMode.READ_WRITE, 0, (long) Long.BYTES * Cell.values().length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public long get(Cell cell) {
        return (long) LONGS.getVolatile(cells, cell.offset);
    }

    public void set(Cell cell, long value) {
        LONGS.setVolatile(cells, cell.offset, value);
    }

    /** Returns once that many more tuples have been acked. */
    public void awaitAcks(int more) throws Exception {
        long enough = get(Cell.ACKED) + more;
        Await.until("tuples to flow", () -> get(Cell.ACKED) >= enough);
    }

    void add(Cell cell, long amount) {
        LONGS.getAndAdd(cells, cell.offset, amount);
    }
}
