package dev.slackline.internal.util;

/** A set of numbers under a bound that adds, removes and draws a member in constant time. */
public final class IndexedSet {
    private final int[] members;

    /** By number: one more than its index in {@link #members}, or 0. */
    private final int[] position;

    private int size;

    public IndexedSet(int bound) {
        members = new int[bound];
        position = new int[bound];
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public int get(int index) {
        return members[index];
    }

    public int pick(Rng rng) {
        return members[rng.below(size)];
    }

    public boolean contains(int number) {
        return position[number] > 0;
    }

    /** Returns whether the number is new. */
    public boolean add(int number) {
        if (contains(number)) {
            return false;
        }
        members[size++] = number;
        position[number] = size;
        return true;
    }

    public void remove(int number) {
        if (contains(number)) {
            int last = members[--size];
            members[position[number] - 1] = last;
            position[last] = position[number];
            position[number] = 0;
        }
    }

    public void set(int number, boolean member) {
        if (member) {
            add(number);
        } else if (size > 0) {
            remove(number);
        }
    }

    public void clear() {
        while (size > 0) {
            position[members[--size]] = 0;
        }
    }
}
