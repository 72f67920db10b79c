package dev.slackline.simulator;

import dev.slackline.simulator.engine.TupleTotals;

/**
 * Where every tuple of a run came from and went to: {@code offered + emitted = refused + processed + lost + pending}. In
 * one pass of a task graph, each task counts as one offered tuple. Immutable.
 */
public final class TupleCounts {
    private final TupleTotals tupleTotals;

    TupleCounts(TupleTotals tupleTotals) {
        this.tupleTotals = tupleTotals;
    }

    /** Tuples that came from outside. */
    public long offered() {
        return tupleTotals.offered();
    }

    /** Tuples that one instance sent to another, on any stream but feedback. */
    public long emitted() {
        return tupleTotals.emitted();
    }

    /** Offered tuples that were turned away, because their instance's queue was full or its node was down. */
    public long refused() {
        return tupleTotals.refused();
    }

    /** Tuples that an instance finished. */
    public long processed() {
        return tupleTotals.processed();
    }

    /** Tuples that were on a node when it went down, or reached an instance there afterwards. */
    public long lost() {
        return tupleTotals.lost();
    }

    /** Tuples still in a queue or on the network at the end. */
    public long pending() {
        return tupleTotals.pending();
    }

    /** Those of the processed tuples that left a sink. */
    public long delivered() {
        return tupleTotals.delivered();
    }
}
