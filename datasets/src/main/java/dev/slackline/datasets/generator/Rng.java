package dev.slackline.datasets.generator;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** Random draws that are the same on every JDK: {@link Random} and {@link StrictMath} specify their algorithms. */
final class Rng {
    private final Random random;

    Rng(long seed) {
        // Neighbouring seeds would otherwise start with nearly the same draw.
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    /** From 0 to {@code bound - 1}. */
    int below(int bound) {
        return random.nextInt(bound);
    }

    double between(double least, double most) {
        return least + (most - least) * random.nextDouble();
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    double logUniform(double least, double most) {
        return least * StrictMath.pow(most / least, random.nextDouble());
    }

    double logNormal(double median, double sigma) {
        return median * StrictMath.exp(sigma * random.nextGaussian());
    }

    <T> T pick(List<T> items) {
        return items.get(below(items.size()));
    }

    /** So that the order of a file gives nothing away. */
    <T> List<T> shuffled(List<T> items) {
        return Arrays.stream(permutation(items.size())).mapToObj(items::get).toList();
    }

    int[] permutation(int size) {
        int[] order = new int[size];
        for (int i = 0; i < size; i++) {
            int j = below(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }
}
