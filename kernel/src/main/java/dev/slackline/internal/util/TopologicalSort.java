package dev.slackline.internal.util;

/**
 * Kahn's algorithm over the numbers 0 to n - 1. The caller counts each item's predecessors, starts the items, and releases
 * the successors of each that it takes. Items join {@link #ready} as they become so, which is the breadth-first order; for
 * another order, {@link #pop} them.
 */
public final class TopologicalSort {
    /** By item: the predecessors that are not taken yet. */
    public final int[] waiting;

    public final int[] ready;
    public int readyCount;

    public TopologicalSort(int count) {
        waiting = new int[count];
        ready = new int[count];
    }

    /** Sorts breadth first by some arcs, leaving out those from {@code count}. What waits for a cycle is never ready. */
    public static TopologicalSort of(int count, int[] from, int[] to) {
        TopologicalSort sort = new TopologicalSort(count);
        Buckets arcs = new Buckets(from, count + 1);
        for (int k = 0; k < arcs.first[count]; k++) {
            sort.waiting[to[arcs.items[k]]]++;
        }
        for (int item = 0; item < count; item++) {
            sort.start(item);
        }
        for (int next = 0; next < sort.readyCount; next++) {
            for (int k = arcs.first[sort.ready[next]]; k < arcs.first[sort.ready[next] + 1]; k++) {
                sort.release(to[arcs.items[k]]);
            }
        }
        return sort;
    }

    /** Makes an item ready if it has no predecessors. */
    public void start(int item) {
        if (waiting[item] == 0) {
            ready[readyCount++] = item;
        }
    }

    /** Removes the item that became ready last. */
    public int pop() {
        return ready[--readyCount];
    }

    /** Notes that one of an item's predecessors was taken. */
    public void release(int item) {
        waiting[item]--;
        start(item);
    }
}
