package dev.slackline;

/** A placement algorithm of one's own, for {@link Options#withHeuristic}. It is called on the calling thread. */
@FunctionalInterface
public interface Heuristic {
    /**
     * Changes the placement in {@link Search#evaluator()}, which starts as round-robin, or in
     * {@link Slackline#replan} as the running placement with its forced moves and repairs made. The result is the best of the
     * placement that it leaves there and of those that it has kept with {@link Search#keep()}. A re-placement keeps
     * that answer as it is, unless {@link Result#overruled()} says why not.
     */
    void place(Search search);
}
