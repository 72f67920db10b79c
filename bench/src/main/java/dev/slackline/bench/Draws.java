package dev.slackline.bench;

import java.util.Random;

/** Seeded random numbers drawn beforehand, and too many for a branch predictor to learn by heart. */
final class Draws {
    private static final int COUNT = 1 << 16;

    private final int[] values = new int[COUNT];
    private int next;

    private Draws() {}

    static Draws below(int bound, long seed) {
        Random random = new Random(seed);
        Draws draws = new Draws();
        for (int at = 0; at < COUNT; at++) {
            draws.values[at] = random.nextInt(bound);
        }
        return draws;
    }

    static Draws among(int[] choices, long seed) {
        Draws draws = below(choices.length, seed);
        for (int at = 0; at < COUNT; at++) {
            draws.values[at] = choices[draws.values[at]];
        }
        return draws;
    }

    int next() {
        return values[next++ & (COUNT - 1)];
    }
}
