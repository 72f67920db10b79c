package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.replan.RunningPlacement;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Counters;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.List;
import java.util.stream.Stream;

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

    /**
     * Places a problem from scratch, and returns the best placement found before the options say to stop. Where the applications'
     * priorities differ, those that do not fit are left {@link Result#waiting() waiting}.
     */
    public static Result place(Problem problem, Options options) {
        return Planning.place(problem, options);
    }

    /**
     * Re-places a running system, and returns the new placement with its {@link Result#moves()}.
     *
     * <p>An instance that is new, or whose node is gone or no longer eligible, has to move, outside the budget. Other
     * moves are made only if together they clear a violation, or lessen one or improve a figure by the budget's least gain. With
     * {@code Options.iterations(0)} the call only places what has to move and repairs violations.
     *
     * <p>A new application that would break a rule is left {@link Result#waiting() waiting}. One that runs is stopped only so that
     * one of a higher priority can run within its limits.
     *
     * @param running what runs now; it may be empty, partial, stale or overloaded
     */
    public static Result replan(Problem problem, Placement running, Options options, Budget budget) {
        return Planning.replan(problem, running, options, budget);
    }

    /**
     * Lists the moves from a running placement to any other, in an order that keeps the resources and the rules that count instances.
     *
     * @param running may be empty, partial or stale
     * @throws InvalidInputException if {@link #evaluate} would refuse the target
     */
    public static List<Move> moves(Problem problem, Placement running, Placement target) {
        Graph graph = Terms.compile(problem.without(target.waiting()), Objective.LATENCY, running);
        List<Move> moves = Moves.between(
                running,
                new RunningPlacement(graph, running),
                new Evaluation(graph).reset(Placements.toSolution(graph, target)),
                Objective.LATENCY,
                Deadline.never());
        return Stream.concat(Moves.stops(running, target.waiting()).stream(), moves.stream())
                .toList();
    }

    /**
     * Computes every figure of a given placement, without the applications that {@link Placement#waiting() wait} in it. It is
     * taken to be what runs, so it may use cordoned nodes.
     *
     * @throws InvalidInputException if the placement misses an instance, names something that the problem lacks, or, in
     *     exclusive timing, has an order that contradicts the graph
     */
    public static Result evaluate(Problem problem, Placement placement) {
        Run run = Options.iterations(0).startRun(problem.without(placement.waiting()), placement);
        run.offer(Placements.toSolution(run.graph, placement));
        return new Result(run, "evaluate", Waiting.in(placement, problem));
    }

    /**
     * Explains a given placement: its bottlenecks, its latencies, the limits that bind, and what moving an instance would do.
     *
     * @param objective ranks the other nodes of an instance
     * @throws InvalidInputException as {@link #evaluate} does
     */
    public static Explanation explain(Problem problem, Placement placement, Objective objective) {
        Run run = Options.iterations(0)
                .withObjective(objective)
                .startRun(problem.without(placement.waiting()), placement);
        run.offer(Placements.toSolution(run.graph, placement));
        return new Explanation(run, Waiting.in(placement, problem));
    }

    /**
     * Chooses each operator's parallelism within its range, the nodes to have from the cluster, and a placement, for the least
     * of the options' objective. That is usually {@code cost,nodesUsed}. A limit in iterations holds for each placement tried.
     */
    public static SizedProblem size(Problem problem, Sizing sizing, Options options) {
        return new SizedProblem(problem, sizing, options);
    }

    /**
     * Finds the greatest factor on all rates, to within 1%, at which the search finds a feasible placement. A limit in
     * iterations holds for each factor tried, and the options' objective is not used.
     *
     * @throws InvalidInputException if no operator has a rate
     */
    public static Capacity capacity(Problem problem, Options options) {
        return capacity(problem, Sizing.Loss.NOTHING, options);
    }

    /** As {@link #capacity(Problem, Options)}, with a feasible placement after each loss too. */
    public static Capacity capacity(Problem problem, Sizing.Loss survives, Options options) {
        return new Capacity(problem, null, survives, options);
    }

    /**
     * Finds the greatest factor on all rates, to within 1%, at which a given placement is feasible.
     *
     * @throws InvalidInputException if no operator has a rate, or as {@link #evaluate} does
     */
    public static Capacity capacity(Problem problem, Placement placement) {
        return capacity(
                problem, placement, Sizing.Loss.NOTHING, Options.iterations(0).withHeuristic("evaluate", search -> {}));
    }

    /** As {@link #capacity(Problem, Placement)}, with a feasible placement after each loss too, for which the options hold. */
    public static Capacity capacity(Problem problem, Placement placement, Sizing.Loss survives, Options options) {
        return new Capacity(problem.without(placement.waiting()), placement, survives, options);
    }

    /**
     * Returns an evaluator that starts from a placement, for heuristics of one's own.
     *
     * @throws InvalidInputException as {@link #evaluate} does
     */
    public static Evaluator evaluator(Problem problem, Placement placement) {
        return evaluator(problem, placement, Objective.LATENCY);
    }

    /** As {@link #evaluator(Problem, Placement)}, with all the figures of an objective in its {@link Figures}. */
    public static Evaluator evaluator(Problem problem, Placement placement, Objective objective) {
        Graph graph = Terms.compile(problem.without(placement.waiting()), objective, placement);
        return new Evaluator(graph, Placements.toSolution(graph, placement));
    }

    /**
     * Fills in a problem's rates, costs and skew from a window of its instances' counters. What they do not tell is kept,
     * and named in the notes.
     *
     * @throws InvalidInputException if they name an instance twice, or one or a node that the problem lacks
     */
    public static MeasuredProblem measure(Problem problem, List<Counters> counters) {
        return new MeasuredProblem(problem, counters);
    }

    /** The names that {@link Options#withAlgorithm} takes, the default first. */
    public static List<String> algorithms() {
        return Algorithms.NAMES;
    }
}
