package dev.slackline.internal.search.multilevel;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** Compressed sparse rows, written in order: row r is the entries {@code first[r]} up to {@code first[r + 1]}. */
final class SparseRows {
    int[] first = {0};
    int[] key = {};
    long[] value = {};
    int size;

    /** By key: where it was last written, which is stale unless that entry is in the open row and has this key. */
    private int[] entryOf = {};

    private int rows;

    /** Empties the table and makes room, so that writing allocates nothing. */
    void reset(int mostRows, int mostEntries, int keys) {
        first = IntArrays.ensureCapacity(first, mostRows + 1, 0);
        key = IntArrays.ensureCapacity(key, mostEntries, 0);
        value = LongArrays.ensureCapacity(value, mostEntries, 0);
        entryOf = IntArrays.ensureCapacity(entryOf, mostEntries == 0 ? 0 : keys, 0);
        rows = 0;
        size = 0;
    }

    /** Adds to a key's value in the open row. */
    void add(int ofKey, long amount) {
        int entry = entryOf[ofKey];
        if (entry >= first[rows] && entry < size && key[entry] == ofKey) {
            value[entry] += amount;
        } else {
            entryOf[ofKey] = size;
            key[size] = ofKey;
            value[size++] = amount;
        }
    }

    /** Adds a row of another table to the open row. */
    void addRow(SparseRows other, int row) {
        for (int entry = other.first[row]; entry < other.first[row + 1]; entry++) {
            add(other.key[entry], other.value[entry]);
        }
    }

    void closeRow() {
        first[++rows] = size;
    }

    int length(int row) {
        return first[row + 1] - first[row];
    }
}
