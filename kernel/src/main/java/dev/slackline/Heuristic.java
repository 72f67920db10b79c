package dev.slackline;

/** A placement algorithm of one's own, for {@link Options#withHeuristic}. It is called on the calling thread. */
@FunctionalInterface
public interface Heuristic {
    /**
     * Changes the placement in {@link Search#evaluator()}, which starts as round-robin. The result is the best of the
     * placement that it leaves there and of those that it has kept with {@link Search#keep()}.
     */
    void place(Search search);
}
