package dev.slackline.internal.search.size;

import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.term.Terms;
import dev.slackline.internal.util.Deadline;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import dev.slackline.model.Placement;
import dev.slackline.model.Problem;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the greatest factor on all rates that can be run, by bisection. Each placement that is found is itself stretched to
 * its own greatest factor, which takes only evaluations, so few searches are needed.
 */
public final class CapacitySearch {
    /** Bisection ends when the factor that failed is at most this multiple of the one that held. */
    private static final double PRECISION = 1.004;

    /** Factors outside of these count as none, and as unlimited. */
    private static final double LEAST = 1e-9;

    private static final double GREATEST = 1e12;

    private static final Objective THROUGHPUT = Objective.parse("throughput");

    /** Shares of the time: for the first placement, and for each probe of the first bisection. */
    private static final double FIRST = 0.2;

    private static final double PROBE = 0.05;

    private final Problem problem;
    private final Placement running;

    /**
     * A placement and the factor that it bears.
     *
     * @param factor 0 if it bears none, and infinite if it bears all
     * @param graph of the problem at that factor, or at 1
     * @param beyond the placement at a factor that it does not bear, or null
     */
    public record Answer(
            double factor,
            Graph graph,
            Solution solution,
            @Nullable Evaluation beyond) {}

    public CapacitySearch(Problem problem) {
        this(problem, Placement.builder().build());
    }

    /** What runs on a cordoned node is eligible there. */
    public CapacitySearch(Problem problem, Placement running) {
        this.running = running;
        this.problem = problem;
        if (problem.applications().stream()
                .flatMap(application -> application.operators().stream())
                .allMatch(operator -> operator.rate() == 0)) {
            throw new InvalidInputException("problem", "no operator has a rate, so there is no load to scale");
        }
    }

    /** The greatest factor for one placement, searched from a guess. Takes some dozens of evaluations. Past the deadline
     * it only goes on to the first factor that fails, so that the answer has a limit. */
    public Answer stretch(Solution placement, double guess, Deadline deadline) {
        Evaluation held = at(guess, placement);
        double low = guess;
        Evaluation failed = null;
        double high = Double.POSITIVE_INFINITY;
        // Against background load, minThroughput is the one rule that a higher rate can mend.
        double step = onlyMissesThroughput(held) ? 2 : 0.5;
        while (!isFeasible(held) && low > LEAST && low < GREATEST && !deadline.passed() && dependsOnLoad(held)) {
            if (step < 1) {
                failed = held;
                high = low;
            }
            low *= step;
            held = at(low, placement);
            if (!isFeasible(held) && (step < 1) == onlyMissesThroughput(held)) {
                // It has stepped over the factors that hold, if there are any, so it turns round with half the step.
                if (Math.max(step, 1 / step) < PRECISION) {
                    break;
                }
                step = 1 / Math.sqrt(step);
            }
        }
        if (!isFeasible(held)) {
            Evaluation asGiven = at(1, placement);
            return new Answer(0, asGiven.graph, asGiven.solution(), asGiven);
        }
        for (double growth = 1.05;
                high > low * PRECISION && low < GREATEST && (failed == null || !deadline.passed());
                growth = Math.min(1e3, growth * growth)) {
            double factor = failed == null ? low * growth : Math.sqrt(low * high);
            Evaluation tried = at(factor, placement);
            if (isFeasible(tried)) {
                low = factor;
                held = tried;
            } else {
                high = factor;
                failed = tried;
            }
        }
        Evaluation shown = low < GREATEST ? held : at(1, placement);
        return new Answer(low < GREATEST ? low : Double.POSITIVE_INFINITY, shown.graph, shown.solution(), failed);
    }

    /** Tells a listener of each better answer. */
    public Answer search(Prober prober, Consumer<Answer> listener) {
        Answer best = first(prober);
        if (best.factor == 0 || Double.isInfinite(best.factor)) {
            return best;
        }
        listener.accept(best);
        // A probe that fails proves nothing unless it says so, and time that is left goes into longer ones.
        double ruledOut = Double.POSITIVE_INFINITY;
        for (double share = PROBE; ruledOut > best.factor * PRECISION && !prober.deadline.passed(); share *= 2) {
            double high = ruledOut;
            for (double growth = 1.1; high > best.factor * PRECISION && !prober.deadline.passed(); ) {
                double factor = Math.min(best.factor * growth, Math.sqrt(best.factor * high));
                Graph graph = compile(factor);
                Run run = prober.findFeasible(
                        graph,
                        Objective.LATENCY,
                        share,
                        new Evaluation(graph).reset(best.solution).solution());
                if (run.best().score.feasible()) {
                    best = stretch(run.best(), factor, prober.deadline);
                    listener.accept(best);
                    if (Double.isInfinite(best.factor)) {
                        return best;
                    }
                    high = high > best.factor ? high : ruledOut;
                    growth = Math.min(1e3, growth * growth);
                } else {
                    high = factor;
                    ruledOut = run.isProved(run.best().score) ? factor : ruledOut;
                }
            }
            if (!prober.deadline.isTimed()) {
                break;
            }
        }
        return best;
    }

    /** The placement of least strain at the given rates, or at lower ones until one bears any load. */
    private Answer first(Prober prober) {
        Graph graph = Terms.compile(problem, THROUGHPUT);
        Answer answer = stretch(prober.place(graph, THROUGHPUT, FIRST, null).best(), 1, Deadline.never());
        for (double factor : new double[] {0.25, 0.03, 1e-6, 4}) {
            if (answer.factor == 0 && !prober.deadline.passed()) {
                Run run = prober.findFeasible(compile(factor), Objective.LATENCY, FIRST, null);
                answer = run.best().score.feasible() ? stretch(run.best(), factor, prober.deadline) : answer;
            }
        }
        return answer;
    }

    private Graph compile(double factor) {
        return Terms.compile(DerivedProblems.withRatesTimes(problem, factor), Objective.LATENCY, running);
    }

    private Evaluation at(double factor, Solution placement) {
        return new Evaluation(compile(factor)).reset(placement);
    }

    private static boolean isFeasible(Evaluation evaluation) {
        return evaluation.score(new Score()).feasible();
    }

    /** No rate mends a broken rule on eligibility, resources or counts. */
    private static boolean dependsOnLoad(Evaluation evaluation) {
        Score score = evaluation.score(new Score());
        return evaluation.graph.dimensions.rules.stream()
                .noneMatch(rule -> score.excess[rule.rank] > 0
                        && rule.rank < Rule.BUILT_IN
                        && (rule == Rule.ELIGIBILITY || rule == Rule.RESOURCE || rule.kind == Rule.Kind.COUNT));
    }

    private static boolean onlyMissesThroughput(Evaluation evaluation) {
        Score score = evaluation.score(new Score());
        return !score.feasible() && score.totalExcess() == score.excess[Rule.MIN_THROUGHPUT.rank];
    }
}
