package dev.slackline.internal.util;

/** The numbers 0 to n - 1 grouped by a key, by counting sort: those of key k are {@code items[first[k]..first[k + 1])}. */
public final class Buckets {
    public final int[] first;
    public final int[] items;

    public Buckets(int[] keyOfItem, int keyCount) {
        first = new int[keyCount + 1];
        items = new int[keyOfItem.length];
        for (int key : keyOfItem) {
            first[key + 1]++;
        }
        for (int key = 0; key < keyCount; key++) {
            first[key + 1] += first[key];
        }
        int[] next = first.clone();
        for (int item = 0; item < items.length; item++) {
            items[next[keyOfItem[item]]++] = item;
        }
    }

    public int size(int key) {
        return first[key + 1] - first[key];
    }
}
