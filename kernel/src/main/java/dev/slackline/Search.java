package dev.slackline;

import dev.slackline.internal.construct.RoundRobin;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Goal;

/** What a {@link Heuristic} works with during one call. Not thread-safe. */
public final class Search {
    private final Run run;
    private final Evaluator evaluator;
    private Goal goal;
    private int rank;
    private long iterations;

    private Search(Run run) {
        this.run = run;
        goal = run.goal;
        evaluator = new Evaluator(run.graph, run.start().orElseGet(() -> RoundRobin.place(run.graph)));
    }

    static void run(Heuristic heuristic, Run run) {
        Search search = new Search(run);
        heuristic.place(search);
        search.keep();
    }

    /** The placement being worked on. */
    public Evaluator evaluator() {
        return evaluator;
    }

    /** The caller's seed, for all random choices. */
    public long seed() {
        return run.settings.seed();
    }

    /** Counts one iteration, and says whether to make it: false once time or iterations are spent, or on cancellation. */
    public boolean nextIteration() {
        return run.allowsCycleAfter(iterations++);
    }

    /**
     * Whether the first figures beat the second under the caller's objective. To compare two prices, {@link Figures#copy}
     * the earlier one. A figure has no tolerance before {@link #nextFigure} has left it, so that small gains add up.
     *
     * @throws IllegalArgumentException if both are the same view
     */
    public boolean isBetter(Figures candidate, Figures present) {
        if (candidate.equals(present)) {
            throw new IllegalArgumentException(
                    "both figures are one view, which the later call overwrote; copy() the earlier figures");
        }
        return goal.compare(candidate.score, present.score) < 0;
    }

    /**
     * Keeps the placement and turns to the next figure that the objective names; false if there is none. From then on
     * {@link #isBetter} takes all values of an earlier figure within the tolerance of the least kept as equal. Leading figures
     * that are always 0 are passed over from the start.
     */
    public boolean nextFigure() {
        keep();
        rank = Math.min(rank + 1, goal.named);
        goal = run.goalFor(rank);
        return rank < goal.named;
    }

    /** Remembers the evaluator's placement if the objective may choose it. Takes a few passes over the graph. */
    public void keep() {
        run.offer(evaluator.snapshot());
    }
}
