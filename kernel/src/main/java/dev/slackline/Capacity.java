package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.size.CapacitySearch;
import dev.slackline.internal.search.size.Prober;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How much more load a problem, or one placement of it, will bear. Immutable and thread-safe. */
public final class Capacity {
    private static final double PRECISION = 1.01;

    private final double factor;
    private final double bound;
    private final Optional<Violation> limit;
    private final Optional<String> loss;
    private final Result result;

    /** Takes the placement to keep, if any. */
    Capacity(Problem problem, @Nullable Placement kept, Sizing.Loss survives, Options options) {
        Prober prober = options.startProber();
        Graph graph = kept == null ? Terms.compile(problem) : Terms.compile(problem, Objective.LATENCY, kept);
        Solution solution = kept == null ? null : Placements.toSolution(graph, kept);
        CapacitySearch search = new CapacitySearch(graph, prober);
        CapacitySearch.Answer answer = search.search(
                solution,
                survives.internal(),
                better -> options.report(better.held().graph, better.held().solution(), prober.deadline));
        factor = answer.factor();
        bound = Math.max(factor, search.bound());
        loss = search.loss();
        Evaluation beyond = answer.beyond();
        limit = beyond == null
                ? Optional.empty()
                : Terms.violations(beyond).stream().findFirst().map(found -> new Violation(beyond.graph, found));
        boolean done = bound <= factor * PRECISION || (kept != null && loss.isEmpty() && !prober.deadline.passed());
        result = options.withObjective(Objective.LATENCY).resultOf(answer.held(), null, done, prober.deadline);
    }

    /** A factor that no placement can pass; infinite if none is known. */
    public double bound() {
        return bound;
    }

    /** Why the search ended. Unless that is {@link Stop#DONE}, the problem may bear more than the factor, up to the bound. */
    public Stop stop() {
        return result.stop();
    }

    /** The id of the node or rack whose loss sets the factor, if one does; an empty id for the nodes that have no rack. */
    public Optional<String> loss() {
        return loss;
    }

    /**
     * The greatest factor on all rates at which every rule and service level was found to hold. It is 0 if they hold at no load,
     * and infinite if they hold at any.
     */
    public double factor() {
        return factor;
    }

    /** The gravest violation just above that factor; at a factor of 0, one at the given rates. Absent if none was reached. */
    public Optional<Violation> limit() {
        return limit;
    }

    /** The placement, with its figures at that factor. At a factor of 0 or an infinite one, they are for the given rates. */
    public Result result() {
        return result;
    }
}
