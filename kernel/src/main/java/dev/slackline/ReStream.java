package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.Consolidation;
import dev.slackline.internal.localsearch.Dvfs;
import dev.slackline.internal.localsearch.MigrationTracker;
import dev.slackline.internal.localsearch.Repair;
import dev.slackline.internal.paper.CriticalMove;
import dev.slackline.internal.paper.LeastSlackFirst;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Problem;

/**
 * The steps of Re-Stream (Sun et al., 2015), one by one; the algorithm {@code re-stream} runs them all.
 *
 * <pre>{@code
 * Evaluator evaluator = ReStream.placeFirst(problem);
 * while (ReStream.moveCriticalVertex(evaluator)) {
 *     evaluator.commit();
 * }
 * ReStream.emptyNodes(evaluator);
 * ReStream.lowerFrequencies(evaluator);
 * }</pre>
 *
 * <p>Each step changes the evaluator that it is given, by moves and changes of state that {@link Evaluator#undo} takes
 * back one at a time. An interrupt of the calling thread cuts it short. The class itself has no state.
 */
public final class ReStream {
    private ReStream() {}

    /** Algorithm 1: places the most critical instances first, each on the node with room where it finishes first. */
    public static Evaluator placeFirst(Problem problem) {
        Graph graph = Terms.compile(problem);
        return new Evaluator(graph, LeastSlackFirst.place(graph, Deadline.never()));
    }

    /**
     * Algorithm 2: repairs violations if there are any, and then makes the one move of a critical instance to the node of
     * a parent or child that shortens the latency most. Never raises the latency of a feasible placement.
     *
     * @return whether it has moved anything
     */
    public static boolean moveCriticalVertex(Evaluator evaluator) {
        MigrationTracker tracker = new MigrationTracker(evaluator.evaluation());
        boolean repaired = Repair.run(tracker, Deadline.never());
        return new CriticalMove(tracker).step() || repaired;
    }

    /**
     * Algorithm 3: empties each node that holds no critical instance onto the nodes of its instances' parents and
     * children, if the latency then holds and the power falls.
     *
     * @return how many nodes it has emptied
     */
    public static int emptyNodes(Evaluator evaluator) {
        return Consolidation.savePower(new MigrationTracker(evaluator.evaluation()), Deadline.never());
    }

    /**
     * DVFS: gives each node the state of least power that raises no latency and breaks no limit.
     *
     * @return whether any state has changed
     */
    public static boolean lowerFrequencies(Evaluator evaluator) {
        return Dvfs.savePower(evaluator.evaluation(), Deadline.never());
    }
}
