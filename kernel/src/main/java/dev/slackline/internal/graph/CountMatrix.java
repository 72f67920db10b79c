package dev.slackline.internal.graph;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Whole numbers by row and column, mostly 0: an array while that is small, and otherwise a hash map sized once. */
public final class CountMatrix {
    private static final int MOST_DENSE_CELLS = 1 << 18;

    private final int columns;
    private final long[] dense;
    private final @Nullable Long2LongOpenHashMap sparse;

    /** Makes room for {@code mostFilled} cells that are not 0 at one time. */
    public CountMatrix(int rows, int columns, long mostFilled) {
        this.columns = columns;
        long cells = (long) rows * columns;
        boolean small = cells <= Math.max(MOST_DENSE_CELLS, 4 * mostFilled);
        dense = new long[small ? (int) cells : 0];
        sparse = small ? null : new Long2LongOpenHashMap((int) mostFilled + 1);
    }

    public long get(int row, int column) {
        return sparse == null ? dense[row * columns + column] : sparse.get((long) row * columns + column);
    }

    /** Adds to a cell, and returns what it held before. */
    public long add(int row, int column, long amount) {
        if (sparse == null) {
            long before = dense[row * columns + column];
            dense[row * columns + column] = before + amount;
            return before;
        }
        long cell = (long) row * columns + column;
        long before = sparse.addTo(cell, amount);
        if (before + amount == 0) {
            sparse.remove(cell);
        }
        return before;
    }

    public void clear() {
        Arrays.fill(dense, 0);
        if (sparse != null) {
            sparse.clear();
        }
    }

    /** A matrix with a row for each bundle, for the masses of its senders or of its receivers. */
    public static CountMatrix perBundle(Graph graph, int columns) {
        long mostFilled = 0;
        for (Bundle bundle : graph.bundles) {
            mostFilled += Math.min(
                    columns,
                    Math.max(bundle.endSender - bundle.firstSender, bundle.endReceiver - bundle.firstReceiver));
        }
        return new CountMatrix(graph.bundles.length, columns, mostFilled);
    }
}
