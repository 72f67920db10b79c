package dev.slackline.simulator.engine;

/** Where the tuples have come from and gone to; {@code TupleCounts} explains each count. */
public record TupleTotals(
        long offered, long emitted, long refused, long processed, long lost, long pending, long delivered) {}
