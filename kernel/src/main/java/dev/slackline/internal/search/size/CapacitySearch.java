package dev.slackline.internal.search.size;

import dev.slackline.internal.bound.BestCase;
import dev.slackline.internal.evaluation.Evaluation;
import dev.slackline.internal.evaluation.Solution;
import dev.slackline.internal.graph.Dimension;
import dev.slackline.internal.graph.Graph;
import dev.slackline.internal.graph.Rule;
import dev.slackline.internal.run.Run;
import dev.slackline.internal.search.Strategy;
import dev.slackline.internal.state.Goal;
import dev.slackline.internal.state.Score;
import dev.slackline.internal.util.Tolerance;
import dev.slackline.model.InvalidInputException;
import dev.slackline.model.Objective;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the greatest factor on all rates that can be run, by bisection from a bound. Each placement that is found is itself
 * stretched to its own greatest factor, which takes only evaluations, so few searches are needed.
 */
public final class CapacitySearch {
    /** Bisection ends when the factor that failed is at most this multiple of the one that held. */
    private static final double PRECISION = 1.004;

    /** On a large fleet a probe that fails takes many times as long as one that holds, so the steps start small, and are squared. */
    private static final double FIRST_STEP = 1.04;

    private static final double GREATEST_STEP = 4;

    /** Factors outside of these count as none, and as unlimited. */
    private static final double LEAST = 1e-9;

    private static final double GREATEST = 1e12;

    /** The first placement is for at most this share of the usable cores, since one that is overloaded is slow and poor. */
    private static final double LIKELY_FILL = 0.7;

    private final double likely;
    private final boolean large;
    private final Graph given;
    private final Prober prober;

    /** No placement bears more. */
    private double bound;

    private Optional<String> loss = Optional.empty();

    /**
     * A placement and the factor that it bears.
     *
     * @param factor 0 if it bears none, and infinite if it bears all
     * @param held at that factor, or at 1
     * @param beyond the placement at a factor that it does not bear, or null
     */
    public record Answer(
            double factor, Evaluation held, @Nullable Evaluation beyond) {}

    public CapacitySearch(Graph given, Prober prober) {
        if (!given.flows) {
            throw new InvalidInputException("problem", "no operator has a rate, so there is no load to scale");
        }
        this.given = given;
        this.prober = prober;
        large = new Strategy(given, new Goal(Objective.LATENCY, given)).repairsByLnsAlone();
        BestCase best = new BestCase(given);
        double room = Arrays.stream(best.usableNodes).mapToDouble(best::room).sum();
        double demand = best.demand(0, given.vertexCount);
        double forThreads = threadHeadroom(given, best.service);
        double forCores = demand > 0 ? room / demand : Double.POSITIVE_INFINITY;
        bound = Math.min(forThreads, forCores);
        likely = Math.min(forThreads, LIKELY_FILL * forCores);
    }

    public double bound() {
        return bound;
    }

    /** The id of the node or rack whose loss sets the factor, if one does. */
    public Optional<String> loss() {
        return loss;
    }

    /** Keeps a placement if there is one, and searches for the placement after each loss. Tells a listener of better answers. */
    public Answer search(@Nullable Solution kept, Loss survived, Consumer<Answer> listener) {
        List<int[]> cases = survived.cases(given);
        prober.endPhaseAt(0.95 / (1 + cases.size()));
        Answer best = kept != null
                ? stretch(new Evaluation(given).reset(kept), 1)
                : search(Double.POSITIVE_INFINITY, cases.isEmpty() ? listener : answer -> {});
        for (int k = 0; k < cases.size() && best.factor > 0; k++) {
            prober.endPhaseAt(prober.shareSpent() + (0.95 - prober.shareSpent()) / (cases.size() - k));
            CapacitySearch without =
                    new CapacitySearch(DerivedProblems.draining(given, cases.get(k), given.running), prober);
            Answer after = without.search(best.factor, answer -> {});
            bound = Math.min(bound, without.bound);
            if (after.factor < best.factor) {
                double shown = after.factor > 0 ? after.factor : 1;
                Evaluation held = at(shown, best.held);
                best = new Answer(
                        after.factor, isFeasible(held) || kept != null ? held : at(shown, after.held), after.beyond);
                loss = Optional.of(survived.id(given, cases.get(k)[0]));
            }
        }
        return best;
    }

    /** Ends early at a factor that is enough. */
    private Answer search(double enough, Consumer<Answer> listener) {
        double top = Math.min(likely, enough);
        double guess = top > LEAST && top < GREATEST ? top : 1;
        Answer best = probe(guess, null, 0);
        for (double factor : new double[] {guess / 4, 1e-6, 1, 4}) {
            if (best.factor == 0 && bound > 0 && (factor == guess / 4 || !prober.isSpent())) {
                best = probe(factor, null, 8);
            }
        }
        listener.accept(best);
        // A probe that fails proves nothing unless it says so, and time that is left goes into longer ones.
        for (long cycles = 0;
                best.factor > 0 && isOpen(best, Math.min(bound, enough));
                cycles = Math.max(1, 4 * cycles)) {
            double step = large ? FIRST_STEP : GREATEST_STEP;
            for (double high = Math.min(bound, enough * PRECISION); isOpen(best, high); ) {
                double factor = Math.min(step * best.factor, Math.sqrt(best.factor * high));
                Answer tried = probe(factor, best, cycles);
                high = tried.factor < factor ? factor : tried.factor < high ? high : Math.min(bound, enough);
                if (tried.factor > best.factor) {
                    step = Math.min(GREATEST_STEP, step * step);
                    best = tried;
                    listener.accept(best);
                }
            }
            if (cycles >= Math.min(prober.settings.cycles(), Integer.MAX_VALUE)) {
                break;
            }
        }
        return best;
    }

    private boolean isOpen(Answer best, double high) {
        return high > best.factor * PRECISION && !prober.isSpent();
    }

    /** Searches for a feasible placement at a factor, from the best so far. */
    private Answer probe(double factor, @Nullable Answer best, long cycles) {
        Graph graph = compile(factor);
        // Higher rates overload most nodes of a large fleet at once, and a new placement is then quicker than a repair.
        Solution start = best == null || large
                ? null
                : new Evaluation(graph).reset(best.held.solution()).solution();
        Run run = prober.probe(graph, Objective.LATENCY, start, cycles, true);

        Evaluation placed = new Evaluation(graph).reset(run.best());
        if (isFeasible(placed)) {
            return stretch(placed, factor);
        }
        // Below a factor that holds, a minThroughput may fail because the load is too low.
        if ((best != null || Arrays.stream(graph.minThroughput).allMatch(floor -> floor == 0))
                && !prober.isSpent()
                && run.isProved(run.best().score)) {
            bound = factor > 1e-6
                            || (dependsOnLoad(placed) && given.problem.rules().isEmpty())
                    ? Math.min(bound, factor)
                    : 0;
        }
        return best != null && factor * headroom(placed) < best.factor
                ? best
                : best != null && prober.isSpent() ? best : stretch(placed, factor);
    }

    /** The greatest factor for one placement. When the time is spent it only goes on until it knows one that holds and one that fails. */
    private Answer stretch(Evaluation placed, double placedAt) {
        double linear = placedAt * headroom(placed);
        boolean jumps = linear > LEAST && linear < GREATEST && Tolerance.compare(linear, placedAt) != 0;
        double low = jumps ? linear : placedAt;
        Evaluation held = jumps ? at(low, placed) : placed;
        Evaluation failed = null;
        double high = Double.POSITIVE_INFINITY;
        if (!isFeasible(held) && isFeasible(placed)) {
            failed = held;
            high = low;
            held = placed;
            low = placedAt;
        }
        // Against background load, minThroughput is the one rule that a higher rate can mend.
        double step = onlyMissesThroughput(held) ? 2 : 0.9;
        for (boolean turned = false; !isFeasible(held) && low > LEAST && low < GREATEST && dependsOnLoad(held); ) {
            if (step < 1) {
                failed = held;
                high = low;
            }
            low *= step;
            held = at(low, placed);
            if (!isFeasible(held) && (step < 1) == onlyMissesThroughput(held)) {
                // It has stepped over the factors that hold, if there are any, so it turns round with half the step.
                if (Math.max(step, 1 / step) < PRECISION) {
                    break;
                }
                step = 1 / Math.sqrt(step);
                turned = true;
            } else if (!turned) {
                step = Math.max(1e-2, Math.min(1e2, step * step));
            }
        }
        if (!isFeasible(held)) {
            Evaluation asGiven = at(1, placed);
            return new Answer(0, asGiven, asGiven);
        }
        for (double growth = 1.003;
                high > low * PRECISION && low < GREATEST && (failed == null || !prober.isSpent());
                growth = Math.min(1e3, Math.pow(growth, 8))) {
            double factor = failed == null ? low * growth : Math.sqrt(low * high);
            Evaluation tried = at(factor, placed);
            if (isFeasible(tried)) {
                low = factor;
                held = tried;
            } else {
                high = factor;
                failed = tried;
            }
        }
        return low < GREATEST
                ? new Answer(low, held, failed)
                : new Answer(Double.POSITIVE_INFINITY, at(1, placed), null);
    }

    /** By what factor the rates can grow, or must shrink, until a thread or a node is full. */
    private static double headroom(Evaluation placed) {
        Graph graph = placed.graph;
        double least = threadHeadroom(graph, placed.loads.service);
        for (Dimension row : graph.dimensions.onNodes) {
            for (int node = 0; node < graph.nodes.count && row.source != Dimension.Source.DEMAND; node++) {
                double fixed = row.source == Dimension.Source.BUSY ? graph.nodes.background[node] : 0;
                double used = placed.loads.used(row, node) - fixed;
                least = used > 0 && placed.loads.residents.count(node) > 0
                        ? Math.min(least, (row.capacity[node] - fixed) / used)
                        : least;
            }
        }
        return least;
    }

    private static double threadHeadroom(Graph graph, double[] service) {
        return Arrays.stream(graph.vertices)
                .mapToDouble(vertex -> graph.threadLimit(vertex) / graph.fill(vertex, service[vertex]))
                .min()
                .orElseThrow();
    }

    private Graph compile(double factor) {
        return factor == 1 ? given : DerivedProblems.compile(given, given.problem.withRatesTimes(factor));
    }

    private Evaluation at(double factor, Evaluation placed) {
        return new Evaluation(compile(factor)).reset(placed.solution());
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
