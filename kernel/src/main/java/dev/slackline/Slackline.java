package dev.slackline;

import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.localsearch.MigrationBudget;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.replan.Replanner;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.timing.Solution;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;

/**
 * Decides which node runs each operator instance.
 *
 * <pre>{@code
 * Result result = Slackline.place(problem, Options.within(Duration.ofMillis(200)));
 * String node = result.placement().nodeOf("wordcount", "split", 0);
 * }</pre>
 *
 * <p>All methods are thread-safe, and no thread outlives a call. A problem that does not fit is no error: its result is
 * the least bad placement found, with its {@link Result#violations()}.
 */
public final class Slackline {
    private Slackline() {}

    /** Places a problem from scratch, and returns the best placement found before the options say to stop. */
    public static Result place(Problem problem, Options options) {
        Run run = options.startRun(problem);
        options.search().accept(run);
        return new Result(run, options.algorithm(), run.best(), null);
    }

    /**
     * Re-places a running system, and returns the new placement with its {@link Result#moves()}.
     *
     * <p>An instance that is new, or whose node is gone or no longer eligible, has to move, outside the budget. Other
     * moves are made only if they lessen a violation or together reach the budget's least gain. With
     * {@code Options.iterations(0)} the call only places what has to move and repairs violations.
     *
     * @param running what runs now; it may be empty, partial, stale or overloaded
     */
    public static Result replan(Problem problem, Placement running, Options options, Budget budget) {
        Run run = options.startRun(problem);
        RunningPlacement start = new RunningPlacement(run.graph, running);
        MigrationBudget limits =
                new MigrationBudget(budget.maxMoves(), budget.maxMoveBytes(), budget.maxNodesTouched());
        Solution answer = new Replanner(run, start).replan(options.search(), options.role(), limits, budget.minGain());
        return new Result(run, options.algorithm(), answer, Moves.between(run.graph, running, start, answer.nodeOf));
    }

    /**
     * Lists the moves from a running placement to any other, in an order in which no node exceeds its resources.
     *
     * @param running may be empty, partial or stale
     * @throws InvalidInputException if {@link #evaluate} would refuse the target
     */
    public static List<Move> moves(Problem problem, Placement running, Placement target) {
        Graph graph = Terms.compile(problem);
        return Moves.between(
                graph, running, new RunningPlacement(graph, running), Placements.toSolution(graph, target).nodeOf);
    }

    /**
     * Computes every figure of a given placement.
     *
     * @throws InvalidInputException if the placement misses an instance, names something that the problem lacks, or, in
     *     exclusive timing, has an order that contradicts the graph
     */
    public static Result evaluate(Problem problem, Placement placement) {
        Run run = Options.iterations(0).startRun(problem);
        run.offer(Placements.toSolution(run.graph, placement));
        return new Result(run, "evaluate", run.best(), null);
    }

    /**
     * Returns an evaluator that starts from a placement, for heuristics of one's own.
     *
     * @throws InvalidInputException as {@link #evaluate} does
     */
    public static Evaluator evaluator(Problem problem, Placement placement) {
        Graph graph = Terms.compile(problem);
        return new Evaluator(graph, Placements.toSolution(graph, placement));
    }

    /** The names that {@link Options#withAlgorithm} takes, the default first. */
    public static List<String> algorithms() {
        return Algorithms.NAMES;
    }
}
