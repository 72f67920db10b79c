package dev.slackline.internal.search.fleet;

import dev.slackline.internal.util.Rng;

/** A set of numbers under a bound that adds, removes, clears and draws a member in constant time. */
final class IndexedSet {
    private final int[] members;
    private final int[] position;
    private int size;

    IndexedSet(int bound) {
        members = new int[bound];
        position = new int[bound];
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    int get(int index) {
        return members[index];
    }

    int pick(Rng rng) {
        return members[rng.below(size)];
    }

    boolean contains(int number) {
        return position[number] < size && members[position[number]] == number;
    }

    /** Returns whether the number is new. */
    boolean add(int number) {
        if (contains(number)) {
            return false;
        }
        position[number] = size;
        members[size++] = number;
        return true;
    }

    void remove(int number) {
        if (contains(number)) {
            int last = members[--size];
            members[position[number]] = last;
            position[last] = position[number];
        }
    }

    void set(int number, boolean member) {
        if (member) {
            add(number);
        } else if (size > 0) {
            remove(number);
        }
    }

    void clear() {
        size = 0;
    }
}
