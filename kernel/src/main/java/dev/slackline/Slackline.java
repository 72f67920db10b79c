package dev.slackline;

import dev.slackline.graph.Graph;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import dev.slackline.search.Run;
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
        Graph graph = new Graph(problem);
        return new Evaluator(graph, Placements.toSolution(graph, placement));
    }

    /** The names that {@link Options#withAlgorithm} takes, the default first. */
    public static List<String> algorithms() {
        return Algorithms.NAMES;
    }
}
