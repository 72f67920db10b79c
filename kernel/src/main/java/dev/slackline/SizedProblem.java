package dev.slackline;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.search.size.DerivedProblems;
import dev.slackline.internal.search.size.Design;
import dev.slackline.internal.search.size.Prober;
import dev.slackline.internal.search.size.SizeSearch;
import dev.slackline.internal.term.Terms;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.Optional;

/** The answer of {@link Slackline#size}: a problem with the chosen parallelism and nodes, and its placement. Immutable and thread-safe. */
public final class SizedProblem {
    private final SizeSearch.Answer answer;
    private final Result result;

    private SizedProblem(SizeSearch.Answer answer, Result result) {
        this.answer = answer;
        this.result = result;
    }

    static SizedProblem of(Problem problem, Sizing sizing, Options options) {
        Prober prober = options.startProber();
        SizeSearch search = new SizeSearch(
                DerivedProblems.withRatesTimes(problem, sizing.load()),
                options.objective(),
                prober,
                best -> options.report(best.graph(), best.solution(), prober.deadline));
        SizeSearch.Answer answer =
                search.search(SizeSearch.Loss.valueOf(sizing.survives().name()));
        Design design = answer.design();
        if (answer.advice() == null) {
            return new SizedProblem(answer, options.resultOf(design.graph(), design.solution(), prober.deadline));
        }
        // The search counts no node as on unless it holds something, and a result must follow the problem as it is
        // written.
        Graph asWritten = Terms.compile(design.graph().problem, options.objective());
        return new SizedProblem(
                answer,
                options.resultOf(
                        asWritten,
                        new Evaluation(asWritten).reset(design.solution()).solution(),
                        prober.deadline));
    }

    /** Whether an answer was found. If not, {@link #advice()} says what to widen. */
    public boolean found() {
        return answer.advice() == null;
    }

    /**
     * An ordinary problem with the scaled rates, the chosen parallelism and only the chosen nodes, each {@code alwaysOn}. Without
     * an answer it is the least bad attempt, on the whole catalogue.
     */
    public Problem problem() {
        return answer.design().graph().problem;
    }

    /** The placement of {@link #problem()}. Its bound and its proof speak of that problem alone. */
    public Result result() {
        return result;
    }

    /** No parallelism and no set of nodes has less of the objective's first figure; 0 unless that is cost, power or nodesUsed. */
    public double bound() {
        return found() ? Math.min(answer.bound(), result.value(result.boundedFigure())) : answer.bound();
    }

    /** Why there is no answer, and which range, limit or catalogue to widen. */
    public Optional<String> advice() {
        return Optional.ofNullable(answer.advice());
    }

    /**
     * A feasible placement for when a node is lost, or with {@link Sizing.Loss#RACK} its whole rack.
     *
     * @throws InvalidInputException if that is none of the chosen nodes, or no loss was provided for
     */
    public Placement afterLossOf(String node) {
        Design design = answer.afterLoss().get(node);
        if (design == null) {
            throw InvalidInputException.unknown(
                    "sizing",
                    "placement for the loss of node",
                    node,
                    answer.afterLoss().keySet());
        }
        return Placements.named(design.graph(), design.solution());
    }
}
