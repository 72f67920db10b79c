package dev.slackline.internal.util;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.function.IntFunction;

/** Sorts the numbers 0 to n - 1 into classes, which are numbered from 0 in the order of their first members. */
public final class EquivalenceClasses {
    public final int[] classOf;

    private int count;

    private record Key(int oldClass, Object trait) {}

    /** Starts with all in one class. */
    public EquivalenceClasses(int size) {
        classOf = new int[size];
        count = Math.min(1, size);
    }

    /** Splits each class by a trait, whose values are compared by equals. */
    public EquivalenceClasses refine(IntFunction<?> trait) {
        Object2IntOpenHashMap<Key> numbers = new Object2IntOpenHashMap<>();
        for (int item = 0; item < classOf.length; item++) {
            classOf[item] =
                    numbers.computeIfAbsent(new Key(classOf[item], trait.apply(item)), (Key key) -> numbers.size());
        }
        count = numbers.size();
        return this;
    }

    public int count() {
        return count;
    }

    /** By class, its last member. */
    public int[] examples() {
        int[] examples = new int[count];
        for (int item = 0; item < classOf.length; item++) {
            examples[classOf[item]] = item;
        }
        return examples;
    }
}
