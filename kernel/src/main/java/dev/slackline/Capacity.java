package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.search.size.CapacitySearch;
import dev.slackline.internal.search.size.Prober;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Optional;

/** How much more load a problem, or one placement of it, will bear. Immutable and thread-safe. */
public final class Capacity {
    private final double factor;
    private final Optional<Violation> limit;
    private final Result result;

    private Capacity(CapacitySearch.Answer answer, Options options, Deadline deadline) {
        factor = answer.factor();
        Evaluation beyond = answer.beyond();
        limit = beyond == null
                ? Optional.empty()
                : Terms.violations(beyond).stream().findFirst().map(found -> new Violation(beyond.graph, found));
        result = options.resultOf(answer.graph(), answer.solution(), deadline);
    }

    static Capacity of(Problem problem, Placement placement) {
        Solution solution = Placements.toSolution(Terms.compile(problem), placement);
        Options options = Options.iterations(0).withHeuristic("evaluate", search -> {});
        return new Capacity(
                new CapacitySearch(problem, placement).stretch(solution, 1, Deadline.never()),
                options,
                Deadline.never());
    }

    static Capacity search(Problem problem, Options options) {
        Prober prober = options.startProber();
        CapacitySearch.Answer best = new CapacitySearch(problem)
                .search(prober, answer -> options.report(answer.graph(), answer.solution(), prober.deadline));
        return new Capacity(best, options.withObjective(Objective.LATENCY), prober.deadline);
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
